"""A step hidden in a line of talk. Passing over it would play half a turn, and perhaps end it."""

import re
from collections.abc import Sequence

from pbem.games.position import Position
from pbem.parsing.normalize import plain, unpunctuated

_SENTENCE = re.compile(r"(?<=[.!?]) ")
_ABOUT_THEIRS = re.compile(r"\byour (?!turn|move|go)")


def stray_step(position: Position, seat: int, steps: Sequence[str], talk: Sequence[str]) -> str | None:
    """The first sentence of `talk` that hints at a step, unless it only speaks of one of `steps`."""
    known = [re.split("[ -]", step) for step in steps]
    for sentence in (each for line in talk for each in _SENTENCE.split(line)):
        text = unpunctuated(plain(sentence).replace("?", " "))
        hints = () if _ABOUT_THEIRS.search(text) else position.rules.hints(position.state, seat, text)
        if hints and not any(all(_is_among(hint, words) for hint in hints) for words in known):
            return sentence
    return None


def _is_among(hint: str, words: list[str]) -> bool:
    """A name may lack the number that it has in the step."""
    return any(hint in (word, word.rstrip("0123456789")) for word in words)
