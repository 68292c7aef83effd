"""Define the tables of games, and of all that belongs to a game."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Index
from sqlmodel import Field, Relationship

from pbem.store.tables.players import Player
from pbem.store.tables.rows import BIG_ID, WITHOUT_ROWID, Row, RowWithId, sparse_index


class GameStatus(StrEnum):
    WAITING = "waiting"
    """The game waits for its players. It has entrants, and gets its seats when it begins."""
    ACTIVE = "active"
    PAUSED = "paused"
    FINISHED = "finished"
    CANCELLED = "cancelled"


RUNNING = (GameStatus.ACTIVE, GameStatus.PAUSED)
UNFINISHED = (GameStatus.WAITING, *RUNNING)


class Game(RowWithId, table=True):
    __table_args__ = (
        Index("ix_game_open", "status", "is_open", "id"),
        Index("ix_game_public", "status", "is_public", "id"),
        Index("ix_game_rules", "status", "rules", "rules_version"),
        *map(sparse_index, ("expires_at", "rematch_of", "idle_at", "rules_missed_at")),
    )

    rules: str
    rules_version: int
    options: dict[str, Any] = Field(sa_type=JSON)
    pace_seconds: int | None
    timeout: str
    seed: str
    chance_chosen: bool
    """Somebody chose the seed or the deal, so its hash would prove nothing."""
    seats: int
    state: str
    """The rules' state as JSON. It is only a cache: the seed and the steps give it again."""
    steps: int = 0
    turn: int = 1
    """The number of the current turn. Seats that move at the same time share a turn."""
    resigned: list[int] = Field(default_factory=list, sa_type=JSON)
    timed_out: list[int] = Field(default_factory=list, sa_type=JSON)
    status: str = GameStatus.WAITING
    is_open: bool = False
    """Anybody may join it while it waits."""
    expires_at: datetime | None = None
    rematch_of: int | None = None
    competition_id: int | None = None
    is_rated: bool = False
    is_public: bool = False
    draw_agreed: bool = False
    cancelled_by: str | None = None
    idle_at: datetime | None = None
    """When its players will be warned of inactivity or, once `is_idle` is set, when it will be cancelled."""
    is_idle: bool = False
    rules_missed_at: datetime | None = None
    """When it was paused because its rules could not be loaded."""
    winners: list[int] = Field(default_factory=list, sa_type=JSON)
    created_at: datetime
    started_at: datetime | None = None
    ended_at: datetime | None = None

    seat_rows: list["Seat"] = Relationship(
        sa_relationship_kwargs={"viewonly": True, "order_by": "Seat.number"}
    )

    @property
    def rating_changes(self) -> tuple[tuple[int, int, int], ...]:
        """Return each rated seat with its old rating and its new one."""
        return tuple(
            (seat.number, seat.rating_before, seat.rating_after)
            for seat in self.seat_rows
            if seat.rating_before is not None and seat.rating_after is not None
        )

    @property
    def pace(self) -> timedelta | None:
        return None if self.pace_seconds is None else timedelta(seconds=self.pace_seconds)


class Auto(StrEnum):
    """What a bot plays for a player who still holds the seat."""

    TURN = "turn"
    SETUP = "setup"
    KEPT = "kept"
    """The caretaker bot plays every turn until the player writes."""


class Seat(Row, table=True):
    __table_args__ = (
        *map(sparse_index, ("bot_due_at", "timeout_at", "remind_at", "held_by", "deadline", "bounced_at")),
        WITHOUT_ROWID,
    )

    game_id: int = Field(foreign_key="game.id", primary_key=True)
    number: int = Field(primary_key=True)
    player_id: int | None = Field(default=None, foreign_key="player.id", index=True)
    bot: str | None = None
    """The bot that plays this seat: its own, or that of a player who resigned."""
    auto: str | None = None
    """What a bot plays for a player who still holds the seat: an `Auto`, or one part of the set-up."""
    to_move: bool = False
    prompt: int = 0
    steps_shown: int = 0
    """How many steps the game had when this seat's last notice was built."""
    news_from: int | None = None
    """The first step that is news to this seat; None until it has played."""
    bot_due_at: datetime | None = None
    notes: list[str] = Field(default_factory=list, sa_type=JSON)
    conditionals: list[list[str]] = Field(default_factory=list, sa_type=JSON)
    """The conditional moves. Each is a line of steps to come, the opponent's and this seat's in turn."""
    wishes: list[str] = Field(default_factory=list, sa_type=JSON)
    """Secret steps of the set-up that the player gave in advance. The first that is legal is played."""
    rating_before: int | None = None
    rating_after: int | None = None

    seconds_left: int | None = None
    """This is set while the clock waits for a mail to start it, and `deadline` is set while it runs."""
    deadline: datetime | None = None
    turn_prompt: int = 0
    """The prompt at which the clock was reset. It names the turn, however many mails that takes."""
    wound_at: datetime | None = None
    """When the clock was reset."""
    allowed_seconds: int | None = None
    """The time allowed for this turn, which is the pace plus any extensions."""
    reserve_seconds: int = 0
    warned_at: datetime | None = None
    """When the warning, which is the turn's last reminder, was delivered."""
    warned_again: bool = False
    overtime_seconds: int = 0
    """How long past the deadline the warning promised to wait."""
    timeout_at: datetime | None = None
    turns_missed: int = 0
    """How many turns in a row the caretaker bot has had to play."""
    late_turns: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """How many turns its player has played after their deadline."""
    reminders_passed: int = 0
    """How many of this turn's reminders have been sent or left out."""
    remind_at: datetime | None = None
    grace_used: bool = False
    bounced_at: datetime | None = None
    """When a mail of this turn first came back through a fault of ours."""
    delay_told: bool = False
    """The table has been told that this turn's timeout is late."""
    held_by: int | None = Field(default=None, foreign_key="message.id", sa_type=BIG_ID)
    """The quarantined message for which the clock is suspended."""

    player: Player | None = Relationship(sa_relationship_kwargs={"viewonly": True})
    """This serves only to load a game's players with it. It does not follow a change of `player_id`."""

    @property
    def awaits_player(self) -> bool:
        """Return whether a move is due from a person, and not from a bot."""
        return self.to_move and not (self.bot or self.bot_due_at)


class Step(Row, table=True):
    game_id: int = Field(foreign_key="game.id", primary_key=True)
    number: int = Field(primary_key=True)
    seat: int
    turn: int
    prompt: int
    step: str
    secret: bool
    reveal: bool
    ends_turn: bool
    by_bot: bool = False
    """A bot played it for a player who still holds the seat."""
    in_advance: bool = False
    """The step is one of the set-up that its player wished for or left to a bot. Nobody is told which."""
    events: list[Any] = Field(sa_type=JSON)
    played_at: datetime


class LogEntry(RowWithId, table=True):
    game_id: int = Field(foreign_key="game.id", index=True)
    kind: str
    seat: int | None
    after: int
    detail: dict[str, Any] = Field(sa_type=JSON)
    logged_at: datetime


class Entrant(RowWithId, table=True):
    """A player or bot who has joined a waiting game, or is invited to it. The first is its host."""

    __table_args__ = (sparse_index("remind_at"),)

    game_id: int = Field(foreign_key="game.id", index=True)
    player_id: int | None = Field(default=None, foreign_key="player.id", index=True)
    bot: str | None = None
    has_joined: bool
    by_address: str | None = None
    """The address by which the host invited them. Until they join, nobody is told whose it is."""
    remind_at: datetime | None = None
    may_accept_until: datetime | None = None
    """Their decline has called the game off, and can be taken back until this time."""


class Watcher(Row, table=True):
    __table_args__ = WITHOUT_ROWID

    game_id: int = Field(foreign_key="game.id", primary_key=True)
    player_id: int = Field(foreign_key="player.id", primary_key=True, index=True)
    steps_shown: int


class Offer(RowWithId, table=True):
    """A draw or an undo, which every other player must accept. A game has at most one open."""

    game_id: int = Field(foreign_key="game.id", index=True)
    kind: str
    seat: int
    after: int
    """How many steps the game had when it was made."""
    back_to: int | None = None
    """How many steps an undo would leave."""
    accepted: list[int] = Field(default_factory=list, sa_type=JSON)
    ended_as: str | None = None
    """`agreed`, `declined` or `overtaken`; None while it is open."""


class Vacancy(Row, table=True):
    """A seat of a running game that is offered to a substitute."""

    game_id: int = Field(foreign_key="game.id", primary_key=True)
    seat: int = Field(primary_key=True)
    player_id: int | None = Field(default=None, foreign_key="player.id", index=True)
    """The player who is asked. Without one it is in the lobby, for as long as a bot keeps it."""
    expires_at: datetime | None = None


class HintRequest(Row, table=True):
    """A hint that a player has asked for, and that the bot has yet to think about."""

    game_id: int = Field(foreign_key="game.id", primary_key=True)
    seat: int = Field(primary_key=True)
    prompt: int
    due_at: datetime = Field(index=True)
    in_reply_to: str | None = None
    """The `Context.in_reply_to` of the message that asked, under which the hint is threaded."""
