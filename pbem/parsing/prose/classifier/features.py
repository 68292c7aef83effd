"""Find the features of a sentence, which are the same when the classifier is trained and when it is used."""

import re
from itertools import pairwise

from pbem.parsing.language_files import unaccented
from pbem.parsing.normalize import plain

WORD = "w "
"""A feature that is a whole word begins with this."""

_TOKEN = re.compile(r"[^\W_]+|\?|\.\.\.|:$")
_NUMBER = re.compile(r"\d+")
_CELL = re.compile(r"\b[a-z]0\b")
_DRAWN_OUT = re.compile(r"(\w)\1{2,}")
_SHORT_WORD = 4


def words_of(sentence: str) -> list[str]:
    """Return the words without case and accents. All numbers become one word, and so do all cells."""
    text = unaccented(plain(sentence)).replace("'", "")
    return _TOKEN.findall(_DRAWN_OUT.sub(r"\1\1", _CELL.sub("a0", _NUMBER.sub("0", text))))


def features_of(sentence: str) -> dict[str, float]:
    """Return the sentence's words and pairs of words, the runs of letters in its words, and its frame.

    Each of these three groups has the length 1 as a vector, so that long and short sentences score alike.
    """
    words = words_of(sentence)
    pairs = {f"p {one} {other}" for one, other in pairwise(["<", *words, ">"])}
    groups = ({*(WORD + word for word in words), *pairs}, _runs_of_letters(words), _frame(words))
    return {feature: len(group) ** -0.5 for group in groups for feature in sorted(group)}


def _runs_of_letters(words: list[str]) -> set[str]:
    return {
        f"c {padded[at : at + size]}"
        for padded in (f"<{word}>" for word in words)
        for size in (3, 4, 5)
        for at in range(len(padded) - size + 1)
    }


def _frame(words: list[str]) -> set[str]:
    """Return how the short words stand to each other. "Don't _ that" is alike whatever fills the gap."""
    frame = ["<", *(word if len(word) <= _SHORT_WORD else "_" for word in words), ">"]
    runs = {"f " + " ".join(frame[at : at + size]) for size in (2, 3) for at in range(len(frame) - size + 1)}
    apart = ((one, other) for at, one in enumerate(words) for other in words[at + 2 : at + 5])
    return runs | {f"g {one} {other}" for one, other in apart if max(len(one), len(other)) <= _SHORT_WORD}
