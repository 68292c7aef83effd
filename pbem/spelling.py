"""Handle single words as people write them: near misses, lists, and on or off."""

import difflib
import re
from collections.abc import Iterable
from typing import Literal

from babel.lists import format_list

from pbem.i18n import current_locale

QUOTATION = re.compile('["“][^"“”]+["”]|„[^„“]+“|«[^«»]+»')
"""This matches words with their quotation marks, as English, German or French sets them."""

_LIST_STYLES: dict[str, Literal["standard", "or"]] = {"and": "standard", "or": "or"}
_ON, _OFF = ("on", "yes", "true", "1"), ("off", "no", "false", "0", "none")


def swapped(typed: str, word: str) -> bool:
    """Return whether `typed` is `word` with two neighbouring letters exchanged."""
    return (
        len(typed) == len(word)
        and typed != word
        and any(typed == word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1))
    )


def one_slip(typed: str, word: str) -> bool:
    """Return whether `typed` is `word`, of three letters or more, with one wrong, missing, added or moved."""
    if typed == word or (typed[:1] != word[0] and typed[-1:] != word[-1]) or abs(len(typed) - len(word)) > 1:
        return False
    pairs = enumerate(zip(typed, word, strict=False))
    at = next((i for i, (a, b) in pairs if a != b), min(len(typed), len(word)))
    mine, theirs = typed[at:], word[at:]
    return mine[1:] in (theirs, theirs[1:]) or mine == theirs[1:] or swapped(typed, word)


def listed(words: Iterable[object], joint: str = "and") -> str:
    """Join words like `a, b and c` in the current language. The joint is "and" or "or"."""
    return format_list([str(word) for word in words], _LIST_STYLES[joint], current_locale())


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Return the end of a sentence about an unknown word, naming the nearest known one or all of them."""
    choices = list(known)
    if near := nearest(typed, choices):
        return f"did you mean {near[0]}?"
    return f"choose {listed(choices, 'or')}."


def nearest(typed: str, known: Iterable[str], likeness: float = 0.6) -> list[str]:
    """Return up to three of the known words, in their own case, the most alike first."""
    choices = {word.casefold(): word for word in known}
    return [choices[each] for each in difflib.get_close_matches(typed.casefold(), choices, 3, likeness)]


def switched_on(text: str) -> bool | None:
    """Return True for a word like `on`, False for one like `off`, and None for any other."""
    word = text.lower()
    return word in _ON if word in _ON + _OFF else None
