"""Scraps of our own mail that have lost their quote marks, known by comparing with what we sent.

A client that wraps a quote can leave the end of a line, such as a tile's name, on a line of its own.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from pbem.mail.html_text import text_of_our_html

_WORD = re.compile(r"[^\s>*\w]{0,3}\w[^\s*]*")
_CONTEXT = 2
_REACH = 4
_MOST_COMPARED = 5000


def wording(text: str, html: str) -> str:
    """The words of a mail that we send, to be kept for `Echoes`."""
    return f" {_our_words(text)} | {_our_words(text_of_our_html(html))} "


def _our_words(text: str) -> str:
    return " ".join(filter(None, map(_words_in_run, text.split())))


@lru_cache(maxsize=4096)  # most are the same in every mail
def _words_in_run(run: str) -> str:
    return " ".join(_words(run))


class Echoes:
    def __init__(self, lines: Sequence[str], sent: str, quote_mark: re.Pattern[str]) -> None:
        self._lines, self._sent, self._quote_mark = lines, sent, quote_mark
        self._vocabulary = frozenset(sent.split())
        # What we put in quotation marks is there to be copied, perhaps a word to a line.
        self._samples = " | ".join(f' "{each}" ' for each in re.findall(r'"([^"]*)"', sent))
        self._last = next((at for at in reversed(range(len(lines))) if lines[at]), None)
        self._compared = 0

    def has(self, at: int) -> bool:
        """Whether a line and the words next to it run on just as they did in our mail.

        A marked quote on one side alone proves nothing: a player may type "a1" under "> Reply with".
        """
        own = _words(self._lines[at])
        may_be_cut = at == self._last  # in mid-word, where the mail ends
        if not own or not (may_be_cut or self._vocabulary.issuperset(own)):
            return False
        self._compared += 1
        # Nobody types that many lines in our words alone.
        if self._compared > _MOST_COMPARED and not may_be_cut:
            return True
        above = [line for line in self._lines[max(at - _REACH, 0) : at] if line]
        below = [line for line in self._lines[at + 1 : at + 1 + _REACH] if line]
        before = [word for line in above for word in _words(line[-80:])][-_CONTEXT:]
        after = [word for line in below for word in _words(line[:80])][:_CONTEXT]
        runs = [before + own + after] if before and after else []
        if len(before) == _CONTEXT and not self._quote_mark.match(above[-1]):
            runs.append(before + own)
        if len(after) == _CONTEXT and not self._quote_mark.match(below[0]):
            runs.append(own + after)
        texts = (f" {' '.join(run)}{'' if may_be_cut else ' '}" for run in runs)
        return any(text in self._sent and text not in self._samples for text in texts)


def _words(text: str) -> list[str]:
    """With their case and punctuation, so that steps which a player copies from our list do not match."""
    return _WORD.findall(text)
