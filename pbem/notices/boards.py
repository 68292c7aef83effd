"""One game as its reader may know it."""

from datetime import datetime, timedelta
from typing import Any, Literal

from pbem.games import Event, Frozen, Outcome

OfferKind = Literal["draw", "undo"]
Standstill = Literal["pause", "vacation", "fault"]


class Timing(Frozen):
    """The reader's clock. It is never sealed, since each attempt to send reads it anew."""

    left: timedelta | None = None
    """Of the pace; less than nothing once the deadline has passed."""
    deadline: datetime | None = None
    reserve: timedelta = timedelta(0)
    cutoff: datetime | None = None
    """The earliest that a timeout could come."""
    standstill: Standstill | None = None


class Told(Event):
    bot_for: int | None = None
    """The seat, still a player's, in which a bot chose the step."""


class Ending(Frozen):
    outcome: Outcome
    scores: tuple[int, ...]
    ended_by: str
    seed: str
    is_cancelled: bool = False
    ratings: tuple[tuple[int, int, int], ...] = ()
    """Each rated seat, with its rating before and after."""


class Offered(Frozen):
    kind: OfferKind
    seat: int
    waiting_for: tuple[int, ...]
    taken_back: tuple[Told, ...] = ()


class Board(Frozen):
    """One game as one seat, or a spectator, may know it."""

    game: int
    rules: str
    rules_version: int
    players: tuple[str, ...]
    seat: int | None
    view: dict[str, Any]
    turn: int
    to_move: tuple[int, ...]
    legal: tuple[str, ...]
    resigned: tuple[int, ...]
    pace_seconds: int | None
    seed_hash: str | None
    ending: Ending | None
    timeout: str = "wait"
    is_paused: bool = False
    is_rated: bool = False
    is_public: bool = False
    offer: Offered | None = None
    notes: tuple[str, ...] = ()
    lines: tuple[tuple[str, ...], ...] = ()
    timed_out: tuple[int, ...] = ()
    kept: tuple[int, ...] = ()
    """The seats that a caretaker plays without waiting."""
    away: tuple[tuple[int, datetime], ...] = ()
    has_played: bool = False
    auto: str | None = None
    news: tuple[Told, ...] = ()
    """What others have done since the reader last played."""
    history: tuple[Told, ...] = ()
    history_is_whole: bool = True
