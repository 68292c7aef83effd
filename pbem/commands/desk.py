"""One player's mail while it is being dealt with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from pbem.club.club import Club
from pbem.club.games import seat_of
from pbem.commands.sender import Sender
from pbem.notices import Cause, Item, Refused
from pbem.store.tables import News, Seat

_MOST_ECHOED = 12
_LONGEST_ECHO = 48


@dataclass
class Desk:
    club: Club
    sender: Sender
    in_reply_to: str | None
    game_id: int | None
    """The game that the mail is about, unless an order names another."""
    vacation_allowance: timedelta
    prompts: dict[int, int] = field(default_factory=dict)
    """For each game, the prompt that the mail is proven to answer."""
    has_authority: bool = False
    """Whether the mail is proven to be the player's."""
    changed: bool = False
    is_held: bool = False
    answers: list[News] = field(default_factory=list)

    def seat_in(self, game_id: int | None) -> Seat | None:
        return seat_of(self.club, game_id, self.sender.player.id)

    def tell(self, item: Item, game_id: int | None) -> None:
        self.answers.append(self.club.tell(self.sender.player.id, item, game_id, self.in_reply_to))

    def refuse(
        self, cause: Cause, game_id: int | None, *words: str, detail: str = "", unplayed: Sequence[str] = ()
    ) -> None:
        refused = Refused(cause=cause, words=_echoes(words), detail=detail, unplayed=_echoes(unplayed))
        self.tell(refused, game_id)


def _echoes(many: Sequence[str]) -> tuple[str, ...]:
    return tuple(_echo(words) for words in many[:_MOST_ECHOED] if words)


def _echo(words: str) -> str:
    words = " ".join("".join(c if c.isprintable() else " " for c in words[:400]).split())
    return words if len(words) <= _LONGEST_ECHO else words[: _LONGEST_ECHO - 3].rstrip() + "..."
