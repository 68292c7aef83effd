"""Translate what fills the slots of an order, like the {time} in "vacation {time}"."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from babel import Locale

from pbem.parsing.dates import MONTHS, WEEKDAYS
from pbem.parsing.translation.glossary import Glossary, Translated, forms_of

SLOT = re.compile(r"\{(\w+)\}")

_OPTION = re.compile(r"(?<![^ ,])([\w-]+ ?= ?(?:[0-9]+ [^\W\d]+\b(?! ?=)|[^ ,@]+))(?![^ ,])")
_NUMERIC_DAY = re.compile(r"(?<![-./0-9])([0-9]{1,2})[./](1[0-2]|0?[1-9])(?:[./](20)?([0-9]{2}))?\b\.?")
_CLOCK_TIME = re.compile(r"(?<=[0-9]) ?[h.] ?(?=[0-5][0-9]\b)")
_MONTHS = [month[:3] for month in MONTHS]

_Way = Callable[[Glossary, str], Translated]


class Arguments:
    """A slot that is not named here, like {name}, keeps its words as they are."""

    def __init__(
        self, language: str, words: Mapping[str, Any], options_for: Callable[[str], Glossary]
    ) -> None:
        self._language, self._words, self._options_for = language, words, options_for

    def to_english(self, slot: str, text: str) -> str:
        if slot == "time" and self._puts_day_first:
            text = _NUMERIC_DAY.sub(_with_month_named, text)
        if slot == "setting":
            text = _CLOCK_TIME.sub(":", text)
        text = self._translated(slot, text, Glossary.to_english)
        return re.sub(r"(?<=[0-9]) (?=[dhw]\b)", "", text) if slot in ("time", "players") else text

    def from_english(self, slot: str, text: str) -> str:
        if slot in ("time", "players"):
            text = re.sub(r"(?:^|(?<=[ =]))([0-9]+)([dhw])\b", r"\1 \2", text)
        return self._translated(slot, text.lower() if slot == "time" else text, Glossary.from_english)

    def _translated(self, slot: str, text: str, way: _Way) -> str:
        if slot == "players":
            return self._players(text, way)
        if slot in ("time", "setting", "topic"):
            return way(getattr(self, f"_{slot}"), text).text
        return text

    def _players(self, text: str, way: _Way) -> str:
        """Translate the options and the small words of a challenge. No part of a name is touched."""
        options, parts = self._options_for(text), []
        for at, part in enumerate(_OPTION.split(text)):
            if at % 2:
                parts.append(way(self._time, way(options, part).text).text)
            else:
                tried = ((word, way(self._small_words, word)) for word in part.split())
                parts += [new.text if new.is_whole else word for word, new in tried]
        return " ".join(filter(None, parts))

    @cached_property
    def _time(self) -> Glossary:
        locale = Locale.parse(self._language)
        months = {
            name: "|".join(
                locale.months["format"][width][at].rstrip(".") for width in ("wide", "abbreviated")
            )
            for at, name in enumerate(_MONTHS, 1)
        }
        weekdays = {name: locale.days["format"]["wide"][at] for at, name in enumerate(WEEKDAYS)}
        numbers = {count: f"{count}|{word}" for count, word in self._words.get("numbers", {}).items()}
        return Glossary(self._words.get("time", {}), months, weekdays, numbers)

    @cached_property
    def _puts_day_first(self) -> bool:
        return str(Locale.parse(self._language).date_formats["short"]).startswith("d")

    @cached_property
    def _setting(self) -> Glossary:
        return Glossary(self._words.get("settings", {}))

    @cached_property
    def _small_words(self) -> Glossary:
        return Glossary(self._words.get("players", {}))

    @cached_property
    def _topic(self) -> Glossary:
        """Besides the listed topics, `help` takes any order's words."""
        orders = [
            {english.split()[0]: "|".join(SLOT.sub("", form) for form in forms_of(entry))}
            for english, entry in (self._words["orders"] | self._words.get("speech", {})).items()
        ]
        return Glossary(self._words.get("topics", {}), *orders, self._words.get("settings", {}))


def _with_month_named(day: re.Match[str]) -> str:
    return f"{day[1]} {_MONTHS[int(day[2]) - 1]} {'20' + day[4] if day[4] else ''}"
