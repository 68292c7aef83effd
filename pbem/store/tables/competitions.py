"""Define the tables of competitions, which players and operators know as events."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, false
from sqlmodel import Field

from pbem.store.tables.rows import RowWithId, sparse_index


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    LADDER = "ladder"


class CompetitionStatus(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Competition(RowWithId, table=True):
    """A round robin, a Swiss tournament or a ladder. Its table is never stored, but computed."""

    __table_args__ = (sparse_index("due_at"),)

    name: str
    name_key: str = Field(unique=True)
    rules: str
    format: str
    seats: int
    rounds: int | None
    """The rounds of a Swiss tournament, or how many times a round robin goes round. None is the default."""
    at_once: int
    options: dict[str, Any] = Field(sa_type=JSON)
    status: str = Field(default=CompetitionStatus.OPEN, index=True)
    due_at: datetime | None = None
    """When the tick is next to look at it."""
    reviewed_at: datetime | None = None
    """When a ladder began, or its idle players last sank."""
    overtakings: list[Any] = Field(default_factory=list, sa_type=JSON)
    """Each is a timestamp, a competitor who rose on the ladder, and the idle one whom they passed."""
    announced: list[int] | None = Field(default=None, sa_type=JSON)
    """The competitors whom the closing mail has named as champions."""
    created_at: datetime
    started_at: datetime | None = None


class Competitor(RowWithId, table=True):
    """A player's part in a competition. Whoever enters a ladder again becomes a new competitor."""

    competition_id: int = Field(foreign_key="competition.id", index=True)
    player_id: int = Field(foreign_key="player.id", index=True)
    entered_at: datetime
    withdrawn_at: datetime | None = None
    has_vanished: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """They were withdrawn for their losses on time."""
    reinstated_at: datetime | None = None
    """When such a withdrawal was taken back. Earlier losses on time cause no other."""


class Fixture(RowWithId, table=True):
    """Competitors who are to play each other. With only one, it is a bye."""

    __table_args__ = (sparse_index("game_id"),)

    competition_id: int = Field(foreign_key="competition.id", index=True)
    round: int | None
    competitors: list[int] = Field(sa_type=JSON)
    """Their ids, in the order of their seats."""
    game_id: int | None = Field(default=None, foreign_key="game.id")
    """None until the game has started, and for good after a bye or a walkover."""
    walkover_for: list[int] | None = Field(default=None, sa_type=JSON)
    """If it was settled without a game, these competitors have won it."""

    @property
    def is_waiting(self) -> bool:
        return self.game_id is None and self.walkover_for is None
