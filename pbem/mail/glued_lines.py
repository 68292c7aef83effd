"""Notice and mend a text part that has lost its line breaks, as those of Samsung Email have."""

import re
from collections.abc import Iterable
from itertools import islice, pairwise, takewhile

_MOST_COMPARED = 100
_AROUND_A_BREAK = 20
_SPACES = re.compile(r"[^\S\r\n]+")
_SIGNATURE = (
    r"(?:Sent|Von|Envoyé|Enviado|Inviato|Verzonden|Skickat) "
    r"(?:from|meinem|de|depuis|desde|do|da|vanaf|från)\b[^\n]{0,40}?(?:Galaxy|Samsung)"
)
_GLUED_ENDING = re.compile(
    rf"(?={_SIGNATURE})|(?<=\S)(?=Sent from my )|(?<=[^\s-])(?=-{{8}} \w[^-\n]{{3,30}} -{{8}})"
)
_GLUED_ORDER = re.compile(r"(?=note[ :])|(?<=\d)(?=say[ :])", re.IGNORECASE)


def has_glued_lines(text: str, page_lines: Iterable[str]) -> bool:
    """Return whether two lines that stand apart above the quote in the HTML are one line in the text."""
    above_quote = takewhile(lambda line: not line.startswith(">") and "===" not in line, page_lines)
    lines = [_SPACES.sub("", line) for line in islice(filter(None, above_quote), _MOST_COMPARED)]
    squeezed = _SPACES.sub("", text)
    return any(a[-_AROUND_A_BREAK:] + b[:_AROUND_A_BREAK] in squeezed for a, b in pairwise(lines))


def unglued(lines: Iterable[str]) -> list[str]:
    """Break the lines before a glued signature or quote.

    Such a line may have lost other breaks too, so whatever could be a private note gets a line of its own.
    """
    mended: list[str] = []
    for line in lines:
        words, *ending = [line] if line.lstrip().startswith(">") else _GLUED_ENDING.split(line, maxsplit=2)
        if not ending:
            mended.append(line)
            continue
        for piece in filter(None, (*_GLUED_ORDER.split(words), *ending)):
            mended += [piece, ""]  # Without the blank line, a long piece would seem to be wrapped.
    return mended
