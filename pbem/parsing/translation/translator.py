"""Translate one language's orders and steps into English ones, and back.

A translation is only a candidate. The English grammar then decides whether it is an order.
"""

import re
from collections.abc import Collection, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from pbem.games.missing import rules_or_stand_in
from pbem.games.registry import rules_names
from pbem.games.rules import AnyRules
from pbem.parsing.language_files import either, language_files, read_words, spellings
from pbem.parsing.translation.glossary import Glossary, Translated, forms_of, without_accents
from pbem.parsing.translation.slots import SLOT, Arguments

_NUMBER_LAST = re.compile(rf"(.+?)(?: {either('games')})?( (?:# ?)?[0-9]{{1,9}})")
_BETWEEN_ORDERS = re.compile(r"(^#[0-9]+ |; |, )")


class _Form(NamedTuple):
    """A way to write an order with slots, like "urlaub {time}"."""

    spelling: str
    english: str
    words: tuple[str, ...]

    def rank(self) -> tuple[int, bool, str]:
        """The forms with the most words of their own come first, and then those that begin with one."""
        return -len(self.words), self.spelling.startswith("{"), self.spelling


class Translator:
    def __init__(self, language: str, words: Mapping[str, Any]) -> None:
        self.language, self._words = language, words
        self._arguments = Arguments(language, words, self._options_for)
        self._steps: dict[str, Glossary] = {}
        self._lookalikes = frozenset(words.get("lookalikes", "").split())
        self._last_verbs = frozenset(words.get("last_verbs", "").split())
        self.speech = Glossary(words.get("speech", {}))

    def is_telling(self, words: Collection[str]) -> bool:
        """Return whether any of these words could only be of this language, and no name or English word."""
        return not self._lookalikes.issuperset(words)

    def order_meant(self, text: str) -> Translated | None:
        """Return the English order that normalized text most likely is, if it has the form of one."""
        key = without_accents(text)
        if english := self._without_slots.get(key):
            return Translated(english, tuple(key.split()))
        if (match := _NUMBER_LAST.fullmatch(key)) and (english := self._without_slots.get(match[1])):
            return Translated(english + match[2], tuple(match[1].split()))
        present = set(re.findall(r"[^\W\d]+", key))
        forms = (each for word in present for each in self._with_slots.get(word, ()))
        for form in sorted((each for each in forms if present.issuperset(each.words)), key=_Form.rank):
            if match := _pattern(form.spelling).fullmatch(key):
                slots = {slot: text[slice(*match.span(slot))] for slot in match.groupdict()}
                meant = {slot: self._arguments.to_english(slot, each) for slot, each in slots.items()}
                return Translated(form.english.format_map(meant), form.words)
        return None

    def step_meant(self, text: str, rules: AnyRules) -> Translated:
        """Put normalized text into the English words of a game."""
        meant = self.steps_of(rules).to_english(text)
        rest, _, verb = meant.text.rpartition(" ")
        is_last = rest and verb in self._last_verbs and not text.endswith(verb)
        is_turned = is_last and rest.split()[0] not in self._last_verbs
        return meant._replace(text=f"{verb} {rest}") if is_turned else meant

    def time_meant(self, text: str) -> str:
        return self._arguments.to_english("time", text)

    def written(self, english: str, kinds: Collection[AnyRules]) -> str:
        """Return an order or step in this language. What would not read back the same is left as it is."""
        verb, space, rest = english.partition(" ")
        if verb in self.speech.meanings() and not self._order_written(english):
            return self.speech.from_english(verb).text + space + rest
        parts = _BETWEEN_ORDERS.split(bare := english.rstrip())
        for at in (at for at in range(0, len(parts), 2) if parts[at]):
            if (written := self._order_written(parts[at]) or self._step_written(parts[at], kinds)) is None:
                return english
            parts[at] = written
        return "".join(parts) + english[len(bare) :]

    def steps_of(self, rules: AnyRules) -> Glossary:
        if rules.name not in self._steps:
            tables = (each.get("steps", {}).get(rules.name, {}) for each in (self._own(rules), self._words))
            self._steps[rules.name] = Glossary(*tables, self._words.get("turn", {}), has_cells=True)
        return self._steps[rules.name]

    def _order_written(self, english: str) -> str | None:
        orders, numbered = self._words["orders"], _NUMBER_LAST.fullmatch(english)
        if english in orders:
            return forms_of(orders[english])[0]
        for template in sorted(orders, key=lambda each: -len(SLOT.sub("", each))):
            if template[0] == english[0] and (match := _pattern(template).fullmatch(english)):
                slots = {slot: self._arguments.from_english(slot, t) for slot, t in match.groupdict().items()}
                written = forms_of(orders[template])[0].format_map(slots)
                back = self.order_meant(written.lower())
                return written if back and back.text == english.lower() else None
        return forms_of(orders[numbered[1]])[0] + numbered[2] if numbered and numbered[1] in orders else None

    def _step_written(self, english: str, kinds: Collection[AnyRules]) -> str | None:
        for rules in kinds:
            written = self.steps_of(rules).from_english(english)
            if written.is_whole and self.step_meant(written.text.lower(), rules).text == english:
                return written.text
        return None

    def _options_for(self, text: str) -> Glossary:
        named = (rules_or_stand_in(name) for name in rules_names() if "=" in text and name in text.split())
        files = [*map(self._own, named), self._words]
        return Glossary(*(each.get("options", {}) for each in files))

    def _own(self, rules: AnyRules) -> Mapping[str, Any]:
        """Return the words that a plug-in brings."""
        file = rules.templates / "languages" / f"{self.language}.toml" if rules.templates else None
        return read_words(file) if file and file.is_file() else {}

    @cached_property
    def _forms(self) -> list[tuple[str, str]]:
        forms = ((form, english) for english, e in self._words["orders"].items() for form in forms_of(e))
        return [(spelling, english) for form, english in forms for spelling in spellings(form.lower())]

    @cached_property
    def _without_slots(self) -> dict[str, str]:
        return {spelling: english for spelling, english in self._forms if "{" not in spelling}

    @cached_property
    def _with_slots(self) -> dict[str, list[_Form]]:
        """Each form stands under its longest word."""
        forms: dict[str, list[_Form]] = {}
        for spelling, english in (each for each in self._forms if "{" in each[0]):
            words = tuple(re.findall(r"[^\W\d]+", SLOT.sub("", spelling)))
            forms.setdefault(max(words, key=len), []).append(_Form(spelling, english, words))
        return forms


@cache
def translators() -> dict[str, Translator]:
    """Return a translator for each language whose file has orders."""
    return {code: Translator(code, words) for code, words in language_files().items() if "orders" in words}


def in_language(english: str, language: str, kinds: Collection[AnyRules]) -> str:
    """Return lines of orders, or of steps of these games, as a speaker of the language would write them."""
    if (translator := translators().get(language)) is None:
        return english
    return re.sub(r"[^\r\n]+", lambda line: translator.written(line[0], kinds), english)


def example_in(language: str, english: str) -> str:
    """Return an example of `help` with its free text translated too, as in "say Good luck!"."""
    return str(language_files().get(language, {}).get("examples", {}).get(english, english))


@lru_cache(maxsize=1024)
def _pattern(template: str) -> re.Pattern[str]:
    """Return the pattern for a form with slots. A colon may stand before one, and {word} holds no space."""
    parts = SLOT.split(template)
    pieces = (
        f"(?P<{p}>{'[^ ]' if p == 'word' else '.'}+?)" if at % 2 else re.escape(p)
        for at, p in enumerate(parts)
    )
    return re.compile("".join(pieces).replace(r"\ (?P", r"(?: ?: ?| )(?P", 1))
