"""Declare what a mail shows of one game, which is only what its reader may know."""

from datetime import datetime, timedelta
from typing import Any, Literal

from pbem.games import Event, Frozen, Outcome
from pbem.notices.competitions import InCompetition

OfferKind = Literal["draw", "undo"]
Standstill = Literal["pause", "vacation", "fault"]


class Timing(Frozen):
    """This is the reader's clock. It is not stored, since each attempt to send reads it anew."""

    left: timedelta | None = None
    """This much of the turn's time is left. It is negative once the deadline has passed."""
    deadline: datetime | None = None
    reserve: timedelta = timedelta(0)
    cutoff: datetime | None = None
    """No timeout can come before this."""
    standstill: Standstill | None = None


class Told(Event):
    bot_for: int | None = None
    """A bot chose the step for this seat, which is still a player's."""


class Ending(Frozen):
    outcome: Outcome
    scores: tuple[int, ...]
    ended_by: str
    seed: str
    is_cancelled: bool = False
    ratings: tuple[tuple[int, int, int], ...] = ()
    """Each entry is a rated seat, its old rating and its new one."""


class Seen(Frozen):
    """A step that an undo would take back has shown a draw or a roll. This never says what that was."""

    seat: int
    step: str
    """This is empty if the step itself is a secret."""
    is_private: bool
    """This is True if the step showed something to its own seat alone."""


class Offered(Frozen):
    kind: OfferKind
    seat: int
    waiting_for: tuple[int, ...]
    taken_back: tuple[Told, ...] = ()
    seen: tuple[Seen, ...] = ()


class Board(Frozen):
    """This is a game as one seat, or a spectator, may know it."""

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
    wishes: tuple[str, ...] = ()
    timed_out: tuple[int, ...] = ()
    kept: tuple[int, ...] = ()
    """A bot plays these seats at once, since their players missed three turns in a row."""
    away: tuple[tuple[int, datetime], ...] = ()
    daily: tuple[int, ...] = ()
    """The players of these seats get one mail a day."""
    has_played: bool = False
    auto: str | None = None
    news: tuple[Told, ...] = ()
    """This is what the others have done since the reader last played."""
    history: tuple[Told, ...] = ()
    history_is_whole: bool = True
    is_newcomer: bool = True
    """The reader wants everything explained. Anybody else is told only of `new_topics`."""
    new_topics: tuple[str, ...] = ()
    competition: InCompetition | None = None
    has_rules: bool = True
    """If the game's plug-in was missing, the view is empty and the scores are unknown."""
