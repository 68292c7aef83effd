"""What pbem knows of people's languages, from the files in `languages/`. A message may mix them.

Each of these keys holds a list of regular expressions, and a file may leave any of them out.

    thanks, greetings, openers, closings   Courtesy that may stand on one line with an order
    salutes, praise                        Courtesy that is a sentence of its own
    pet_names                              What a salute calls people, like "dear" and "all", and kisses
    no_names                               Words whose endings show that they are no first names
    devices, footers                       "Sent from my phone"; words that mark a legal footer
    own_moves, alternatives                Words that no legal footer has; "or"
    addresses, units                       Words before and after a number that is no place on the board
    axes                                   Words like "column", after which "a" is a letter
    step_lead_ins, order_lead_ins          "I'll take" before a step, and "show me" before another order
    yes, no, reservations                  Whole answers, and words that make one less than plain
    retractions, corrections, additions    Words that withdraw a move, replace it, or go on with it
    conjunctions                           Words like "so" and "but", which begin a new clause
    negations, hedges                      Words before a place that is not meant; words that only suppose
    dangling, open_ended, plans            Ends of a line that runs on into the next, and whole such lines
    commitments                            A line that runs on into a move and means it
    keep_open, past_previews               A request to hold the turn; talk of a preview that asks for none
    until, introductions, bots             Words before a day, before a name, and for a computer opponent

These keys hold tables, from a meaning to the expression for it.

    numbers, days, levels   Number words, units of time by their length in days, and the strength of bots
    letters                 The names of letters, as dictation writes them
    phrases                 Other ways to write the orders yes, no, accept, hold and signup
    requests                Whole sentences that are clear enough to act on without asking
    words.GAME              What people call the things of a game, by the word that its notation has
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")


def unaccented(text: str) -> str:
    """Remove the accents from Latin letters."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


@cache
def either(*keys: str) -> str:
    """Return one expression for all that any language has under these keys."""
    return _joined([entry for language in _languages() for key in keys for entry in language.get(key, ())])


@cache
def pattern(*keys: str) -> re.Pattern[str]:
    """Return a pattern that finds the entries under these keys as whole words."""
    return _as_words(either(*keys))


@cache
def table(*path: str) -> dict[str, re.Pattern[str]]:
    """Return a table of all languages together, with a pattern for each meaning."""
    merged: dict[str, list[str]] = {}
    for meaning, entry in _rows(path):
        merged.setdefault(meaning, []).extend([entry] if isinstance(entry, str) else entry)
    return {meaning: _as_words(_joined(entries)) for meaning, entries in merged.items()}


def meaning_of(text: str, *path: str) -> str | None:
    """Return the first meaning in a table whose expression fits all of the text."""
    return next((meaning for meaning, each in table(*path).items() if each.fullmatch(text)), None)


def _rows(path: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    for found in _languages():
        for key in path:
            found = found.get(key, {})
        yield from found.items()


def _joined(entries: list[str]) -> str:
    forms = dict.fromkeys(form for entry in entries for form in (entry, unaccented(entry)))
    return f"(?:{'|'.join(forms)})"


def _as_words(expression: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){expression}(?!\w)")


@cache
def _languages() -> list[dict[str, Any]]:
    files = sorted((Path(__file__).parent / "languages").glob("*.toml"))
    return [tomllib.loads(file.read_text(encoding="utf-8")) for file in files]
