"""Declare the news of a corrected result, and of a seat that is offered to a substitute."""

from datetime import datetime
from typing import Literal

from pbem.games import Frozen

SeatEvent = Literal["asked", "in_lobby", "withdrawn", "declined", "taken"]


class Ruling(Frozen):
    item: Literal["reopened", "voided"]
    seat: int | None = None
    """This seat's timeout or resignation is taken back. Without one, a cancellation is."""
    on_time: bool = False
    reason: str = ""
    was_rated: bool = False
    """The result had changed ratings."""
    is_revealed: bool = False
    """The result has shown secrets that matter for the rest of the game."""
    replay: bool = False


class SeatNews(Frozen):
    """The substitute is asked with `seat_offered`, and all else is `seat_news`."""

    item: Literal["seat_offered", "seat_news"]
    event: SeatEvent
    game: str
    """This is the game's title and number, for a reader who may no longer see it."""
    seat: int
    holder: str
    substitute: str
    until: datetime | None
    is_rated: bool
    """Leaving costs the holder a rated loss."""
    is_in_event: bool
