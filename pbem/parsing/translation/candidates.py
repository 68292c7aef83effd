"""Decide which languages are read for whom.

A player's own language is read as surely as English. Another counts only if the line has a word that could be
no name and no English word, and it is not taken on trust where one word would end a turn or a game.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pbem.parsing import normalize
from pbem.parsing.language_files import pattern, spellings
from pbem.parsing.translation.glossary import Translated, without_accents
from pbem.parsing.translation.translator import Translator, translators
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Vocabulary

_LONGEST_IDIOM = 40


class Candidate(NamedTuple):
    """The English words that a line may mean."""

    text: str
    is_own: bool
    """The line is in the sender's language."""
    is_of_game: bool = False
    """It was translated word by word, as a step."""

    def vouches_for(self, order: Order) -> bool:
        is_one_word = order.verb is Verb.STEP and order.text.isalpha()
        return self.is_own or not (is_one_word or order.verb in (Verb.RESIGN, Verb.UNDO))


def orders_meant(text: str, vocabulary: Vocabulary) -> Iterator[Candidate]:
    """Yield the English for normalized text, read as an order of each language."""
    asked = text.rstrip("? ")
    bare = normalize.without_lead_in(asked, to_step=False)
    for translator, is_own in _read_for(vocabulary):
        # The "i" keeps "I will stop" from being about the mail, in any language.
        for lead_in, words in {asked: ("", asked), bare: ("i " * (bare != asked), bare)}.values():
            if (meant := translator.order_meant(words)) and _counts(meant, translator, is_own, vocabulary):
                yield Candidate(lead_in + meant.text + text[len(asked) :], is_own)


def steps_meant(text: str, vocabulary: Vocabulary) -> list[Candidate]:
    """Return the English for normalized text, read as a step. The fullest translation comes first."""
    found = [
        (len(meant.words), Candidate(meant.text, is_own, is_of_game=True))
        for words in dict.fromkeys((normalize.without_lead_in(text, to_step=True), text))
        for translator, is_own in _read_for(vocabulary)
        for rules in vocabulary.kinds
        if _counts(meant := translator.step_meant(words, rules), translator, is_own, vocabulary)
        # Without a number, a word that is left over is likelier to be talk than a typo.
        and (any(map(str.isdigit, words)) or translator.steps_of(rules).covers(meant.text))
    ]
    return list(dict.fromkeys(candidate for _, candidate in sorted(found, key=lambda each: -each[0])))


def may_open_speech(line: str) -> bool:
    """Return whether a normalized line has a word like "Notiz" in it, in any language."""
    return bool(_opens_speech().search(line))


def with_speech_in_english(line: str, end: int, vocabulary: Vocabulary) -> str:
    """Translate the word that opens speech in a line as it was written, if it stands before `end`."""
    match = _opens_speech().search(line, 0, end)
    if match is None:
        return line
    word, text = match[1].lower(), line[match.end() :]
    if not match[2] and pattern("not_speech").match(f"{word} {text[:_LONGEST_IDIOM]}"):
        return line
    for translator, is_own in _read_for(vocabulary):
        english = translator.speech.meaning_of(word)
        if english and (is_own or match[2] or translator.is_telling([word])):
            bare = normalize.unpunctuated(f"{word} {text[:_LONGEST_IDIOM]}".lower())
            whole = translator.order_meant(bare)  # "Notiz löschen" is no note.
            speech = whole.text if whole and whole.text.startswith(f"{english} ") else f"{english} {text}"
            return line[: match.start(1)] + speech
    return line


@cache
def _opens_speech() -> re.Pattern[str]:
    forms = (form for each in translators().values() for form in each.speech.forms)
    words = "|".join(sorted({spelling for form in forms for spelling in (form, *spellings(form))}))
    return re.compile(
        rf"(?:^(?:[\"“„«] ?)?|; ?|[,.!] )(?:# ?[0-9]{{1,9}}:? )?({words})(?:( ?:) ?| )(?=\S)", re.IGNORECASE
    )


def _counts(meant: Translated, translator: Translator, is_own: bool, vocabulary: Vocabulary) -> bool:
    """A line of nothing but the sender's name is a signature, whatever else that name means."""
    names = {without_accents(name) for name in vocabulary.names}
    is_signature = " " not in meant.text and names.issuperset(meant.words)
    return bool(meant.words) and not is_signature and (is_own or translator.is_telling(meant.words))


def _read_for(vocabulary: Vocabulary) -> list[tuple[Translator, bool]]:
    known = ((each, code in vocabulary.languages) for code, each in translators().items())
    return sorted(known, key=lambda each: not each[1])
