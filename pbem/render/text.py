"""Wrapping our text so that no client's rewrapping can set an order free on a line of its own."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import zip_longest

from pbem.parsing.lines import TABLE_BAR

WIDTH = 72
"""Two levels of quote marks still fit in 76 columns."""

_WIDEST_TABLE, _WIDEST_WORD = 76, 26

HOLD = "\ue000"
"""After a word, keeps the next word on the same line."""
GLUE = "\ue001"
"""A space at which no line breaks."""
_HELD = re.compile(f"{HOLD}([^ {HOLD}]*) ")


def _is_ascii(text: str) -> bool:
    return text.replace(GLUE, " ").isascii()


def columns(text: str) -> int:
    if _is_ascii(text):
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def wrap(text: str, first: str = "", later: str = "", *, is_order: Callable[[str], bool]) -> str:
    """One paragraph. `first` and `later` begin its first and its other lines."""
    text = _HELD.sub(lambda held: held[1] + GLUE, " ".join(text.split())).replace(HOLD, "")
    lines = _lines(text, first, later, WIDTH)
    for at in reversed(range(1, len(lines))):
        lines[at - 1], lines[at] = _disarmed(lines[at - 1], lines[at].removeprefix(later), later, is_order)
    return "\n".join(lines).replace(GLUE, " ")


def spoken(text: str, speaker: str, *, is_order: Callable[[str], bool]) -> str:
    """A player's words. Each line begins with its speaker, so that none passes for an order, or for ours."""
    lines = _lines(text, f"  {speaker} ", f"  {speaker} ", WIDTH)
    return "\n".join(f"~{line[1:]}" if is_order(line) else line for line in lines)


def _lines(text: str, first: str, later: str, width: int) -> list[str]:
    if columns(first + text) <= width and columns(later + text) <= width:
        return [first + text]
    measure: Callable[[str], int] = len if _is_ascii(text) else columns
    room, words = width - columns(later), text.split(" ")
    if max(map(measure, words)) > room:
        words = [piece for whole in words for piece in _fitted(whole, room)]
    lines, line, used = [], first + words[0], columns(first) + measure(words[0])
    for word in words[1:]:
        if (used := used + 1 + measure(word)) > width:
            lines.append(line)
            line, used = later + word, width - room + measure(word)
        else:
            line += f" {word}"
    return [*lines, line]


def _disarmed(above: str, line: str, indent: str, is_order: Callable[[str], bool]) -> tuple[str, str]:
    """Brings words down from the line above until a line that happens to be an order is none."""
    while is_order(line.replace(GLUE, " ")):
        rest, _, word = above.rpartition(" ")
        if not rest.strip() or columns(f"{indent}{word} {line}") > WIDTH:
            return above, f"{indent}~ {line}"
        above, line = rest, f"{word} {line}"
    return above, indent + line


def _fitted(word: str, room: int) -> list[str]:
    if columns(word) <= room:
        return [word]
    if GLUE in word:
        return [piece for each in word.split(GLUE) for piece in _fitted(each, room)]
    size = room if word.isascii() else room // 2
    return [word[at : at + size] for at in range(0, len(word), size)]


def tabulated(rows: Sequence[Sequence[str | Sequence[str]]], *, is_order: Callable[[str], bool]) -> str:
    """In aligned columns. If they do not fit, the widest one that has spaces to break at wraps."""
    cells = [[[cell] if isinstance(cell, str) else list(cell) for cell in row] for row in rows]
    texts = [[line for cell in column for line in cell] for column in zip(*cells, strict=True)]
    widths = [max(map(columns, column)) for column in texts]
    narrowest = [
        max((columns(word) for line in column for word in line.split()), default=0) for column in texts
    ]
    narrowest = [min(width, _WIDEST_WORD) for width in narrowest]
    while sum(widths) + len(TABLE_BAR) * len(widths) - 1 > _WIDEST_TABLE and widths != narrowest:
        widths[max(range(len(widths)), key=lambda at: widths[at] - narrowest[at])] -= 1
    lines = []
    for row in cells:
        wrapped = [
            [part for line in cell for part in _lines(line, "", "", width)]
            for cell, width in zip(row, widths, strict=True)
        ]
        for parts in zip_longest(*wrapped, fillvalue=""):
            padded = (part + " " * (width - columns(part)) for part, width in zip(parts, widths, strict=True))
            line = f"  {TABLE_BAR.join(padded)}".replace(GLUE, " ").rstrip()
            lines.append(f"~{line[1:]}" if is_order(line) else line)
    return "\n".join(lines)


def with_orders_held(sentence: str) -> str:
    """For a rule's refusal, which gives its sample steps in quotation marks."""
    return re.sub(r'"[^"]+"', lambda match: match[0].replace(" ", GLUE) + HOLD, sentence)


def tidy(text: str) -> str:
    """Without trailing spaces or runs of blank lines."""
    text = text.replace(HOLD, "").replace(GLUE, " ")
    return (
        re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in text.splitlines())).strip("\n") + "\n"
    )
