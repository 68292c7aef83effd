"""Describe what the parser is given, and what it finds."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from pbem.games.rules import AnyRules
from pbem.notices import Cause
from pbem.parsing.verbs import Order, Verb

Named = Literal["event", "player"]


class Phrase(NamedTuple):
    """A way to write an order in several words."""

    pattern: str
    """A regular expression for the line in lower case, without its punctuation and courtesy."""
    text: str = ""
    """The order's text, unless the pattern's first group gives it."""
    is_sure: bool = True
    names: Named | None = None
    """The text must begin with the name of one of these, so that "table tennis" stays talk."""


class Syntax(NamedTuple):
    """How an order is written. Arguments that may hold punctuation are read by `arguments` and `chat`."""

    synonyms: Collection[str] = ()
    endings: Collection[str] = ()
    """Words that may follow the verb, and add nothing to it."""
    phrases: Collection[Phrase] = ()
    stands_alone: bool = True
    """The verb by itself is the order. Otherwise it is talk."""
    takes_number: bool = False
    is_literal: bool = False
    """Nothing may lead up to the verb: "I'll stop" is about the game, and not about the mail."""
    only_asks: bool = False
    """The order changes nothing, so it may end in a question mark."""
    is_common_word: bool = False
    """The verb alone is talk if it is the sender's name, or if it may be a line of their signature."""


@dataclass(frozen=True)
class Vocabulary:
    """What the parser needs to know about the orders, the games and the sender."""

    syntax: Mapping[Verb, Syntax]
    is_step: Callable[[str], bool]
    rules: Collection[str] = ()
    names: Collection[str] = ()
    """The words of the sender's names, in lower case."""
    setup_parts: Collection[str] = ()
    knows: Callable[[Named, str], bool] = lambda _kind, _name: True
    """Tells whether the club has an event or a player of this name, or of nearly this name."""
    kinds: Collection[AnyRules] = ()
    """The games whose steps `is_step` knows."""
    languages: Collection[str] = ()
    """The sender's own languages. Others are read with more care, and English always."""

    @cached_property
    def spellings(self) -> dict[str, Verb]:
        """The words that are an order by themselves."""
        alone = {
            verb: each.synonyms
            for verb, each in self.syntax.items()
            if each.stands_alone and not (each.is_common_word and verb in self.names)
        }
        return {word: verb for verb, synonyms in alone.items() for word in (verb.value, *synonyms)}

    @cached_property
    def phrases(self) -> list[tuple[re.Pattern[str], Order, Named | None]]:
        found = ((verb, phrase) for verb, each in self.syntax.items() for phrase in each.phrases)
        return [(re.compile(p.pattern), Order(verb, p.text, is_sure=p.is_sure), p.names) for verb, p in found]


@dataclass(frozen=True)
class Fault:
    """A reason to do nothing that the message says."""

    cause: Cause
    words: str = ""
    guess: str = ""


Found = Order | Fault | int
"""A number is a `#12` without an order, which names the game of the lines below it."""
