"""Read what pbem knows of people's languages from the files in `languages/`. A message may mix them.

Each of these keys holds a list of regular expressions, and a file may leave any of them out.

    thanks, greetings, openers, closings   Courtesy that may stand on one line with an order
    interjections, laughs                  "Well" before a step and "haha" after it, but beside no other order
    salutes, praise                        Courtesy that is a sentence of its own
    pet_names                              What a salute calls people, like "dear" and "all", and kisses
    dears                                  What stands before a name at the top of a letter
    no_names                               Words whose endings show that they are no first names
    devices, footers                       "Sent from my phone"; words that mark a legal footer
    own_moves, alternatives                Words that no legal footer has; "or"
    addresses, units                       Words before and after a number that is no place on the board
    everyday_words                         Names for the things of a game that chat uses too, like "card"
    axes                                   Words like "column", after which "a" is a letter
    step_lead_ins, order_lead_ins          "I'll take" before a step, and "show me" before another order
    yes, no, reservations                  Whole answers, and words that make one less than plain
    retractions, corrections, additions    Words that withdraw a move, replace it, or go on with it
    conjunctions                           Words like "so" and "but", which begin a new clause
    negations, hedges                      Words before a place that is not meant; words that only suppose
    dangling, open_ended, plans            Ends of a line that runs on into the next, and whole such lines
    continuations                          Words that make the order above the subject of a sentence
    commitments                            A line that runs on into a move and means it
    keep_open, past_previews               A request to hold the turn; talk of a preview that asks for none
    until, introductions, bots             Words before a day, before a name, and for a computer opponent
    softeners                              Words like "just" between "call me" and the name
    joints, games, previews                "And then" between steps; "game" before its number; "preview"
    not_speech, not_notes                  Idioms that begin like `say`; footers that begin like `note`
    against                                Words before an opponent

These keys hold tables, from a meaning to the expression for it.

    numbers, days, levels   Number words, units of time by their length in days, and the strength of bots
    letters                 The names of letters, as dictation writes them
    phrases                 Other ways to write the orders yes, no, accept, hold and signup
    requests                Whole sentences that are clear enough to act on without asking
    words.GAME              What people call the things of a game, by the word that its notation has

A language in which orders can be written has these too. `translation/glossary.py` explains their entries.

    orders                  Each English order, with slots like {time} for its arguments
    speech                  The verbs of the orders whose text stays as it is written
    examples                The examples of those orders in `help`
    time, settings, topics  The words for the slots {time}, {setting} and {topic}
    players, options        The small words and the options of a challenge, for the slot {players}
    steps.GAME, turn        The words of a game's steps, and those that go with any game's
    lookalikes              The words that are English too, or names. Alone, they count only for speakers
    last_verbs              The English verbs of steps that the language may put last
    function_words          Common words that no other language has
"""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "œ": "oe"})
_WORD = re.compile(r"[^\W\d_]{2,}")
_MOST_CHARACTERS = 2000


def unaccented(text: str) -> str:
    """Remove the accents from Latin letters."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


def spellings(text: str) -> set[str]:
    """Return the ways to type some words without accents: "Gärtner" has two."""
    if text.isascii():
        return {text}
    bare = unaccented(text)
    return {bare, bare.translate(_SPELT_OUT), unaccented(text.translate(_SPELT_OUT))}


@cache
def either(*keys: str) -> str:
    """Return one expression for all that any language has under these keys."""
    return _joined(
        [entry for language in language_files().values() for key in keys for entry in language.get(key, ())]
    )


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


def language_of(lines: Iterable[str]) -> str | None:
    """Return the language that a player's own lines are plainly in. English orders alone show none."""
    points = Counter[str]()
    for line in "\n".join(lines)[:_MOST_CHARACTERS].lower().splitlines():
        words = set(_WORD.findall(unaccented(line)))
        for code, (common, of_orders, lookalikes) in _known_words().items():
            is_order = words <= common | of_orders and bool(words & of_orders - lookalikes)
            points[code] += len(words & common) + 2 * is_order
    (first, most), (_, fewer) = [*points.most_common(2), ("", 0), ("", 0)][:2]
    return first if most >= max(2, 2 * fewer) else None


@cache
def _known_words() -> dict[str, tuple[set[str], set[str], set[str]]]:
    """Return each language's function words, the words of its orders, and those that are English too."""

    def words_in(*texts: str) -> set[str]:
        return {word for each in spellings(" ".join(texts).lower()) for word in _WORD.findall(each)}

    known = {}
    for code, file in language_files().items():
        tables = [*(file.get(key, {}) for key in ("orders", "time", "turn")), *file.get("steps", {}).values()]
        known[code] = (
            words_in(file.get("function_words", "")),
            words_in(*(entry for each in tables for entry in each.values())),
            words_in(file.get("lookalikes", ""), *(english for each in tables for english in each)),
        )
    return known


def _rows(path: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    for found in language_files().values():
        for key in path:
            found = found.get(key, {})
        yield from found.items()


def _joined(entries: list[str]) -> str:
    forms = dict.fromkeys(form for entry in entries for form in (entry, *sorted(spellings(entry))))
    return f"(?:{'|'.join(forms)})"


def _as_words(expression: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){expression}(?!\w)")


@cache
def language_files() -> dict[str, dict[str, Any]]:
    """Return the contents of each file by its name, which is the language's code."""
    return {file.stem: read_words(file) for file in sorted(Path(__file__).parent.glob("languages/*.toml"))}


@cache
def read_words(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))
