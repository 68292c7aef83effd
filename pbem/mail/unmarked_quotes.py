"""Recognise lines of our own mail that have lost their quote marks, by comparing with what we sent.

A client that wraps a quote can leave the end of a line, such as a tile's name, on a line of its own.
"""

import re
from collections.abc import Sequence

from pbem.mail.html_text import html_lines
from pbem.spelling import QUOTATION

# Words keep their case and punctuation, so that steps which a player copies from our list do not match.
# French quotation marks stand apart, so they count as words.
_WORD = re.compile(r"[^\s>*\w]{0,3}\w[^\s*]*|[«»][^\s*]*")
_CONTEXT_WORDS = 2
_CONTEXT_LINES = 4
_MOST_COMPARED = 5000


def wording(text: str, html: str) -> str:
    """Return the words of an outgoing mail, which are stored for comparison with its replies."""
    text_words, html_words = _WORD.findall(text), _WORD.findall(" ".join(html_lines(html)))
    return f" {' '.join(text_words)} | {' '.join(html_words)} "


class UnmarkedQuotes:
    def __init__(self, lines: Sequence[str], sent: str, quote_mark: re.Pattern[str]) -> None:
        self._lines, self._sent, self._quote_mark = lines, sent, quote_mark
        self._vocabulary = frozenset(sent.split())
        # What we put in quotation marks is there to be copied, perhaps a word to a line.
        self._samples = " | ".join(f" {each} " for each in QUOTATION.findall(sent))
        self._last = next((at for at in reversed(range(len(lines))) if lines[at]), None)
        self._compared = 0

    def has(self, at: int) -> bool:
        """Return whether line `at` and the words next to it run on just as they did in our mail.

        A marked quote on one side alone proves nothing: a player may type "a1" under "> Reply with".
        """
        own = _WORD.findall(self._lines[at])
        may_be_cut = at == self._last  # The last line may end in the middle of a word.
        if not own or not (may_be_cut or self._vocabulary.issuperset(own)):
            return False
        self._compared += 1
        # Nobody types that many lines in our words alone.
        if self._compared > _MOST_COMPARED and not may_be_cut:
            return True
        above = [line for line in self._lines[max(at - _CONTEXT_LINES, 0) : at] if line]
        below = [line for line in self._lines[at + 1 : at + 1 + _CONTEXT_LINES] if line]
        before = [word for line in above for word in _WORD.findall(line[-80:])][-_CONTEXT_WORDS:]
        after = [word for line in below for word in _WORD.findall(line[:80])][:_CONTEXT_WORDS]
        runs = [before + own + after] if before and after else []
        if len(before) == _CONTEXT_WORDS and not self._quote_mark.match(above[-1]):
            runs.append(before + own)
        if len(after) == _CONTEXT_WORDS and not self._quote_mark.match(below[0]):
            runs.append(own + after)
        texts = (f" {' '.join(run)}{'' if may_be_cut else ' '}" for run in runs)
        return any(text in self._sent and text not in self._samples for text in texts)
