"""Describe what comes of a request. Nothing here is stored until the rate limits have let it through."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pbem import codes
from pbem.notices import Cause, Doubt, Item, Refused, Why
from pbem.parsing.verbs import Order
from pbem.store.tables import Confirmation

_MOST_ECHOED = 12
_MOST_DOUBTED = 2
_LONGEST_ECHO = 48


class Reply(NamedTuple):
    """One thing to tell the player who made the request, in the mail about this game."""

    item: Item
    game_id: int | None = None


class Question(NamedTuple):
    """A confirmation to ask the player for."""

    confirmation: Confirmation
    why: Why = "unproven"

    @property
    def game_id(self) -> int | None:
        return self.confirmation.game_id


@dataclass(frozen=True)
class Result:
    replies: Sequence[Reply | Question] = ()
    changed: bool = False
    unconfirmed: Sequence[tuple[Order, Why]] = ()
    """The orders that lacked authority, and have yet to be put into a question."""

    @property
    def has_refusal(self) -> bool:
        return any(isinstance(each, Reply) and isinstance(each.item, Refused) for each in self.replies)

    def __add__(self, other: "Result") -> "Result":
        replies, unconfirmed = [*self.replies, *other.replies], [*self.unconfirmed, *other.unconfirmed]
        return Result(replies, self.changed or other.changed, unconfirmed)


def refusal(
    cause: Cause, game_id: int | None, *words: str, unplayed: Sequence[str] = (), **fields: Any
) -> Reply:
    """Return the reply that refuses `words`, which it repeats in short."""
    return Reply(Refused(cause=cause, words=_echoes(words), unplayed=_echoes(unplayed), **fields), game_id)


def as_preview(result: Result) -> Result:
    """Have each refusal say that only a preview was asked for."""
    replies = [
        each._replace(item=each.item.changed(is_preview=True))
        if isinstance(each, Reply) and isinstance(each.item, Refused)
        else each
        for each in result.replies
    ]
    return replace(result, replies=replies)


def doubt_about(lines: Sequence[str]) -> Doubt:
    """Return a doubt that repeats the first of the player's lines in short."""
    return Doubt(words=tuple(codes.masked(text) for text in _echoes(lines[:_MOST_DOUBTED])))


def _echoes(texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(_echo(text) for text in texts[:_MOST_ECHOED] if text)


def _echo(text: str) -> str:
    text = " ".join("".join(c if c.isprintable() else " " for c in text[:400]).split())
    return text if len(text) <= _LONGEST_ECHO else text[: _LONGEST_ECHO - 3].rstrip() + "..."
