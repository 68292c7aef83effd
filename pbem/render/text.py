"""Lay out a mail's plain text: paragraphs, players' words and tables.

A reply can quote our text without quote marks, or wrap it anew. So no line may read as an order, and
an order that a sentence mentions must stay on one line with the word after it.
"""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

import wcwidth
from tabulate import simple_separated_format, tabulate

from pbem.parsing.lines import TABLE_BAR
from pbem.spelling import QUOTATION

WIDTH = 72
"""A paragraph of this width still fits in 76 columns under two levels of quote marks."""
KEEP_WITH_NEXT = "\ue000"
"""This mark after a word keeps the next word on the same line."""
GLUE = "\ue001"
"""This mark is a space at which no line breaks."""

_TABLE_WIDTH = 76
_LONGEST_WHOLE_WORD = 26
_NO_BREAK_SPACE = re.compile("[\u00a0\u202f]")  # French has these before some marks, and inside its quotes.
_DEEPEST_INDENT = 16
_LINK = re.compile(r"https?://[!-~]{1,500}")
_SPACE_AFTER_MARK = re.compile(f"{KEEP_WITH_NEXT}([^ {KEEP_WITH_NEXT}]*) ")

OrderTest = Callable[[str], bool]


def columns(text: str) -> int:
    """Return the width of the text in a monospaced font."""
    return wcwidth.width(text, control_codes="ignore")


def wrap(text: str, first: str = "", later: str = "", *, is_order: OrderTest) -> str:
    """Wrap one paragraph so that no line is an order. `first` and `later` begin its first and other lines."""
    text = " ".join(_NO_BREAK_SPACE.sub(GLUE, text).split())
    text = _SPACE_AFTER_MARK.sub(rf"\1{GLUE}", text).replace(KEEP_WITH_NEXT, "")
    # A line that began with this word would be a letter to the organiser.
    lines = _break_lines(text.replace(" organiser", f"{GLUE}organiser"), WIDTH, first, later)
    for at in reversed(range(1, len(lines))):
        line = lines[at].removeprefix(later)
        lines[at - 1], lines[at] = _move_words_down(lines[at - 1], line, later, is_order)
    return "\n".join(lines).replace(GLUE, " ")


def spoken(text: str, speaker: str, *, is_order: OrderTest) -> str:
    """Wrap a player's words. Each line begins with the speaker, so none passes for an order or for ours."""
    return _indent(_break_lines(text, WIDTH - 2, f"{speaker} ", f"{speaker} "), is_order)


def verbatim(text: str, *, is_order: OrderTest) -> str:
    """Indent somebody's own text, and wrap only those of its lines that are too long."""
    lines = []
    for line in text.split("\n"):
        indent = " " * min(len(line) - len(line.lstrip()), _DEEPEST_INDENT)
        lines += _break_lines(line.strip(), WIDTH + 2, indent, indent, keeps_links=True)
    return _indent(lines, is_order)


def tabulated(rows: Sequence[Sequence[str | Sequence[str]]], *, is_order: OrderTest) -> str:
    """Lay rows out in columns with bars between them. A cell is a string, or a list of lines."""
    cells = [[[cell] if isinstance(cell, str) else cell for cell in row] for row in rows]
    widths = _column_widths(
        [[line for cell in column for line in cell] for column in zip(*cells, strict=True)]
    )
    lines: list[Sequence[str]] = []
    for row in cells:
        # Tabulate's own wrapping converts a cell that looks like a value, so that "False" becomes "True".
        wrapped = [
            [part for line in cell for part in _break_lines(line, width)]
            for cell, width in zip(row, widths, strict=True)
        ]
        lines += zip_longest(*wrapped, fillvalue="")
    table = tabulate(lines, tablefmt=simple_separated_format(TABLE_BAR), disable_numparse=True)
    return _indent(table.replace(GLUE, " ").split("\n"), is_order)


def with_orders_held(sentence: str) -> str:
    """Keep each quoted step in a rule's refusal on one line, together with the word after it."""
    return QUOTATION.sub(lambda match: match[0].replace(" ", GLUE) + KEEP_WITH_NEXT, sentence)


def tidy(text: str) -> str:
    """Remove this module's marks, trailing spaces, and runs of blank lines."""
    lines = text.replace(KEEP_WITH_NEXT, "").replace(GLUE, " ").split("\n")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip("\n") + "\n"


def _break_lines(
    text: str, width: int, first: str = "", later: str = "", *, keeps_links: bool = False
) -> list[str]:
    if columns(first + text) <= width:
        return [first + text]
    room = width - columns(later)
    words: list[str] = []
    for word in text.split(" "):
        words += [word] if keeps_links and _LINK.fullmatch(word) else _split_long_word(word, room)
    lines = [first + words[0]]
    for word in words[1:]:
        if columns(longer := f"{lines[-1]} {word}") <= width:
            lines[-1] = longer
        else:
            lines.append(later + word)
    return lines


def _split_long_word(word: str, room: int) -> list[str]:
    if columns(word) <= room:
        return [word]
    if GLUE in word:
        return [piece for each in word.split(GLUE) for piece in _split_long_word(each, room)]
    size = room if word.isascii() else room // 2
    return [word[at : at + size] for at in range(0, len(word), size)]


def _move_words_down(above: str, line: str, indent: str, is_order: OrderTest) -> tuple[str, str]:
    """Move words from the line above until `line` is no order. If they do not fit, begin it with a tilde."""
    while is_order(line.replace(GLUE, " ")):
        rest, _, word = above.rpartition(" ")
        if not rest.strip() or columns(f"{indent}{word} {line}") > WIDTH:
            return above, f"{indent}~ {line}"
        above, line = rest, f"{word} {line}"
    return above, indent + line


def _indent(lines: Sequence[str], is_order: OrderTest) -> str:
    """Indent lines by two columns, with a tilde before any that would read as an order."""
    return "\n".join(f"~ {line}" if is_order(f"  {line}") else f"  {line}" for line in lines)


def _column_widths(texts: Sequence[Sequence[str]]) -> list[int]:
    """Narrow the columns, the one with the most to spare first, until the table fits."""
    widths = [max(map(columns, column)) for column in texts]
    longest_words = [max(map(columns, " ".join(column).split()), default=0) for column in texts]
    least = [min(width, _LONGEST_WHOLE_WORD) for width in longest_words]
    while sum(widths) + len(TABLE_BAR) * len(widths) - 1 > _TABLE_WIDTH and widths != least:
        widths[max(range(len(widths)), key=lambda at: widths[at] - least[at])] -= 1
    return widths
