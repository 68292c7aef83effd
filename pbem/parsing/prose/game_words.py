"""Find in a sentence the words that name something of a game, in any language and despite a typo."""

import difflib
import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from pbem.games.position import Position
from pbem.parsing.language_files import meaning_of, pattern, table, unaccented
from pbem.parsing.normalize import plain
from pbem.parsing.prose import classifier
from pbem.parsing.translation.translator import translators
from pbem.spelling import one_slip

_CELL = re.compile(r"[a-z][0-9]{1,2}")
_WORD = re.compile(
    r"(?<![a-z])[a-z][0-9]+|(?<=[0-9])[a-z][0-9]+|[a-z]+(?:'(?:t|s|m|d|ll|ve|re)\b|')?|[0-9]+|[^\W\da-z_]+"
)
_NO_PLACES = re.compile(
    r"\S+@\S+\.\w+|https?://\S+|# ?[0-9]+|[0-9]+(?:[:.,/][0-9]{2,})+|[0-9]+(?:st|nd|rd|th|%)"
)
_LOOKALIKES = (("i", "l"), ("l", "i"), ("1", "l"), ("1", "i"), ("0", "o"))
_WORDS_OF_ONE_LETTER = "aeioy"
_TWENTY = "20"
_LONGEST_PHRASE = 4
_END = "end"  # This step is never guessed, since a turn that needs it gets it by itself.


class Token(NamedTuple):
    forms: tuple[str, ...]
    """The words of the game's notation that it may stand for, the likeliest first."""
    written: str
    at: int
    is_weak: bool = False
    """It can be part of a step, but is too common a word to suggest one."""
    is_mended: bool = False
    is_negated: bool = False

    @property
    def is_place(self) -> bool:
        return not self.is_weak and is_place(self.forms[0])


def is_place(word: str) -> bool:
    return bool(word.isdigit() or _CELL.fullmatch(word))


def words_in(text: str) -> list[str]:
    """Split text into plain words. Where there are only emoji, each counts as its name."""
    if not any(map(str.isalnum, text)):
        text = " ".join(unicodedata.name(each, "") for each in text if unicodedata.category(each) == "So")
    return _WORD.findall(_NO_PLACES.sub(" ", unaccented(plain(text))))


def words_of_step(step: str) -> set[str]:
    """Return the words of a step, and the name and the strength in a word like "ship2"."""
    words = set(re.split("[ -]", step))
    return words | {part for w in words if not is_place(w) for part in re.findall("[a-z]+|[0-9]+", w)}


class GameWords:
    """The words that mean something to the seat that is to move in a position."""

    def __init__(self, position: Position, seat: int) -> None:
        self.position, self.seat = position, seat
        self._things = table("words", position.rules.name)
        self.glossaries = [each.steps_of(position.rules) for each in translators().values()]

    @cached_property
    def legal(self) -> list[str]:
        return self.position.legal(self.seat)

    @cached_property
    def legal_words(self) -> set[str]:
        return {word for step in self.legal for word in words_of_step(step)}

    @cached_property
    def _has_cells(self) -> bool:
        return any(map(_CELL.fullmatch, (*self.legal_words, *self._things)))

    def is_letter_of_cell(self, letter: str) -> bool:
        return any(word[0] == letter for word in self.legal_words if _CELL.fullmatch(word))

    def tokens_in(self, text: str) -> list[Token]:
        words = words_in(text)
        tokens = [
            token._replace(is_negated=_ends_in("negations", words[max(token.at - 3, 0) : token.at]))
            for token in self._tokens(words)
            if not _ends_in("addresses", words[max(token.at - 3, 0) : token.at])
            or not is_place(token.forms[0])
        ]
        # In "the yellow one on 2", the word "one" is no number.
        if any(is_place(each.forms[0]) and each.written != "one" for each in tokens):
            return [each for each in tokens if each.written != "one"]
        return tokens

    def _tokens(self, words: list[str]) -> Iterator[Token]:
        at = 0
        while at < len(words):
            size, token = self._thing_at(words, at)
            if token := token or self._place_at(words, at) or self._other_word(words[at], at):
                yield token
            at += size

    def _thing_at(self, words: list[str], at: int) -> tuple[int, Token | None]:
        for size in range(min(_LONGEST_PHRASE, len(words) - at), 0, -1):
            written = " ".join(words[at : at + size]).removesuffix("'s")
            said = {written, self._meaning_of(written)}
            if forms := tuple(word for word, each in self._things.items() if any(map(each.fullmatch, said))):
                return size, Token(forms, written, at)
        return 1, None

    def _meaning_of(self, words: str) -> str:
        return next(filter(None, (each.meaning_of(words) for each in self.glossaries)), words)

    def _place_at(self, words: list[str], at: int) -> Token | None:
        word = words[at]
        if self._has_cells and word not in self.legal_words and (meant := self._lookalike(word)):
            return Token((word, meant) if _CELL.fullmatch(word) else (meant,), word, at)
        if _CELL.fullmatch(word):
            return Token((word,), word, at) if self._has_cells else None
        number = _number_at(words, at)
        if not number or len(number) > 2 or pattern("units").fullmatch("".join(words[at + 1 : at + 2])):
            return None
        cells = (letter + number for letter in _letters_for(words, at))
        if self._has_cells and (cell := next((each for each in cells if each in self.legal_words), None)):
            return Token((cell,), cell, at, is_mended=True)
        return Token((number,), word, at, is_weak=self._has_cells or not word.isdigit())

    def _lookalike(self, word: str) -> str | None:
        """Return the legal cell of which this is a misreading, like l19 for I19, or c3 for c33."""
        forms = [right + word[1:] for wrong, right in _LOOKALIKES if word[0] == wrong and len(word) > 2]
        forms += [word[:-1]] if len(word) > 2 and word[-1] == word[-2] else []
        return next((form for form in forms if _CELL.fullmatch(form) and form in self.legal_words), None)

    def _other_word(self, word: str, at: int) -> Token | None:
        meant = word if word in self.legal_words else self._meaning_of(word)
        if meant in self.legal_words and meant != _END:
            return Token((meant,), word, at, is_weak=bool(self._things) or len(word) < 4)
        known = [each for each in self._things or self.legal_words if each.isalpha() and len(each) > 2]
        near = [each for each in known if len(word) > 2 and one_slip(word, each)]
        near = near or [each for each in self._meanings_near(word) if each in known]
        near = near or (difflib.get_close_matches(word, known, 1, 0.72) if 5 < len(word) < 15 else [])
        return Token(tuple(near[:2]), word, at, is_mended=True) if near else None

    def _meanings_near(self, word: str) -> list[str]:
        """Return what a word may mean if it is a typo in another language, like "Kifer"."""
        near = (meaning for each in self.glossaries if len(word) > 3 for meaning in each.meanings_near(word))
        meanings = list(dict.fromkeys(near))
        return [] if meanings and classifier.is_known(word) else meanings


def _number_at(words: list[str], at: int) -> str | None:
    """Return the number that begins at this word, in digits. It may be spelt out, like "twenty one"."""
    if words[at].isdigit():
        return words[at].lstrip("0") or "0"
    before, number, after = (
        meaning_of("".join(words[each : each + 1]), "numbers") for each in (at - 1, at, at + 1)
    )
    if number == _TWENTY and after and len(after) == 1:
        return number[0] + after
    return None if before == _TWENTY and number and len(number) == 1 else number


def _letters_for(words: list[str], at: int) -> Iterator[str]:
    """Yield the letters that could make a cell with the number at this word, the likeliest first.

    They are written as in "m, number 18", "row 4, column a" or "bee three". "A tough one" is no cell.
    """
    near = words[max(at - 3, 0) : at + 4]
    named = (word for axis, word in pairwise(near) if len(word) == 1 and pattern("axes").fullmatch(axis))
    yield from filter(str.isalpha, named)
    for gap, word in enumerate(reversed(words[max(at - 2, 0) : at])):
        is_plain = gap == 0 and (len(words) <= 2 or words[at].isdigit())
        if len(word) == 1 and (is_plain or word not in _WORDS_OF_ONE_LETTER):
            yield word
        elif gap == 0 and (letter := meaning_of(word, "letters")) and at + 1 == len(words):
            yield letter


def _ends_in(key: str, words: list[str]) -> bool:
    return any(pattern(key).fullmatch(" ".join(words[-count:])) for count in (1, 2, 3))
