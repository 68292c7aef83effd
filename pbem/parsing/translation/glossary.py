"""Look up English words and what a language has for them, in both directions.

An entry lists its forms, like "grün(e/es) | [Ziel/Auftrag]karte". Round brackets hold parts that may be left
out, and square brackets a choice. We write the first form, in its shortest way, and read all of them.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from pbem.parsing.language_files import spellings, unaccented
from pbem.spelling import one_slip

_BRACKETS = re.compile(r"(\([^)]*\)|\[[^]]*\])")
_WORD = re.compile(r"[^\W\d_]+'?|[0-9]+")  # An elided word ends in its apostrophe.
_TOKEN = re.compile(rf"(?P<kept>(?<!\S)[^\s@]*@\S*)|{_WORD.pattern}")
# A cell is written "a3" or "a 3", and its letter is no word.
_TOKEN_OF_STEP = re.compile(rf"(?P<kept>(?<![^\W_])[a-z] ?[0-9]+)|{_WORD.pattern}")
_LONGEST_PHRASE = 5
_SHORT_WORD = 3


class Translated(NamedTuple):
    text: str
    words: tuple[str, ...] = ()
    """The words that were replaced by others, without their accents."""
    is_whole: bool = True
    """The glossary had every word."""


def forms_of(entry: str) -> list[str]:
    """Return each way to write an entry, beginning with ours."""
    forms = []
    for alternative in entry.split("|"):
        choices = [_choices(part) for part in _BRACKETS.split(alternative)]
        forms += [" ".join("".join(parts).split()).replace("' ", "'") for parts in product(*choices)]
    return forms


def without_accents(text: str) -> str:
    """Remove the accents, and leave each letter in its place."""
    return text if text.isascii() else "".join(unaccented(letter)[:1] for letter in text)


def _choices(part: str) -> list[str]:
    if not _BRACKETS.fullmatch(part):
        return [part]
    return [""] * part.startswith("(") + part[1:-1].split("/")


class _Phrases:
    """One direction of a glossary."""

    def __init__(self, table: Mapping[str, str], token: re.Pattern[str]) -> None:
        self.table, self._token = table, token
        self._starts = {match[0] for match in map(_WORD.match, table) if match}

    def replaced(self, text: str, key: str) -> Translated:
        """Replace the longest known phrase at each place. `key` is the text as the table would spell it."""
        tokens = list(self._token.finditer(key))
        pieces, words, done, is_whole = [], list[str](), 0, True
        for at, token in enumerate(tokens):
            if token.start() < done or token["kept"]:
                continue
            phrase = self._longest(key, tokens[at : at + _LONGEST_PHRASE]) if token[0] in self._starts else ""
            if not phrase:
                is_whole &= token[0].isdigit()
                continue
            pieces += [text[done : token.start()], self.table[phrase], " " * phrase.endswith("'")]
            done = token.start() + len(phrase)
            words += phrase.split() if self.table[phrase] != text[token.start() : done] else []
        return Translated(" ".join("".join([*pieces, text[done:]]).split()), tuple(words), is_whole)

    def may_occur_in(self, key: str) -> bool:
        return not self._starts.isdisjoint(_WORD.findall(key))

    def _longest(self, key: str, tokens: Sequence[re.Match[str]]) -> str:
        phrases = (key[tokens[0].start() : last.end()] for last in reversed(tokens))
        return next((each for each in phrases if each in self.table), "")


class Glossary:
    def __init__(self, *tables: Mapping[str, str], has_cells: bool = False) -> None:
        """Where several entries have the same form or meaning, the first counts."""
        english: dict[str, str] = {}
        written: dict[str, str] = {}
        self.forms: list[str] = []
        for meaning, entry in (row for table in tables for row in table.items()):
            forms = forms_of(entry)
            self.forms += map(str.lower, forms)
            written.setdefault(meaning, forms[0])
            for spelling in (each for form in forms for each in spellings(form.lower())):
                english.setdefault(spelling, meaning)
        self._english_words = set(_WORD.findall(" ".join(written)))
        token = _TOKEN_OF_STEP if has_cells else _TOKEN
        self._english, self._written = _Phrases(english, token), _Phrases(written, token)

    def meaning_of(self, words: str) -> str | None:
        return self._english.table.get(without_accents(words))

    def meanings_near(self, word: str) -> list[str]:
        """Return the meanings of the longer words that this one is a slip from, after its first letter."""
        rows = ((form, each) for form, each in self._english.table.items() if len(form) > _SHORT_WORD)
        return [meaning for form, meaning in rows if form[0] == word[0] and one_slip(word, form)]

    def to_english(self, text: str) -> Translated:
        key = without_accents(text)
        return (
            self._english.replaced(text, key)
            if self._english.may_occur_in(key)
            else Translated(text, (), False)
        )

    def from_english(self, text: str) -> Translated:
        return self._written.replaced(text, text)

    def covers(self, english: str) -> bool:
        """Return whether each of these English words is one of the glossary's."""
        return self._english_words.issuperset(_WORD.findall(english))

    def meanings(self) -> Iterable[str]:
        return self._written.table.keys()
