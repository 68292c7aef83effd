"""What the grammar is given, and what it finds."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal

from pbem.parsing.verbs import Order


@dataclass(frozen=True)
class Vocabulary:
    """What the grammar needs to know of the games and of the sender."""

    is_step: Callable[[str], bool]
    rules: Collection[str] = ()
    names: Collection[str] = ()
    """The words of the sender's names, in lower case."""
    setup_parts: Collection[str] = ()


@dataclass(frozen=True)
class Fault:
    """A reason to do nothing at all that the mail says."""

    cause: Literal["typo", "doubt", "runs_on", "too_many_orders", "too_much_talk"]
    words: str = ""
    guess: str = ""


Found = Order | Fault | int
"""A bare number is a `#12` with no order, which names the game of the lines below it."""
