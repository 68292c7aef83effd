"""The tables. Only the files in migrations/ create or change them.

A change made in place to a JSON column is not saved: assign a new value.
"""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, BigInteger, Index, false
from sqlmodel import Field, SQLModel

# SQLite can alter a constraint only if it has a name.
SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
}


_FALSE_IN_OLD_ROWS = {"server_default": false()}
_ZERO_IN_OLD_ROWS = {"server_default": "0"}


class Numbered(SQLModel):
    id: int = Field(default=None, primary_key=True)


class Installation(Numbered, table=True):
    """One row. Mail that reached a mailbox before `created_at` is not ours."""

    created_at: datetime
    ticked_at: datetime | None = None
    collected_at: datetime | None = None
    """When the last complete collect began."""
    disturbed_at: datetime | None = None
    """When a collect last failed, or came after more than a day without one."""
    behind_until: datetime | None = None
    """What the system clock had shown before it jumped back."""


class Player(Numbered, table=True):
    name: str
    name_key: str = Field(unique=True)
    unsubscribe_code: str = Field(unique=True)
    created_at: datetime
    stopped_at: datetime | None = None
    autoclaim: bool = Field(default=False, sa_column_kwargs=_FALSE_IN_OLD_ROWS)
    timezone: str | None = None
    mail_zone: str | None = None
    """The offset of their own last mail."""
    quiet: str | None = None
    heard_at: datetime | None = None
    away_until: datetime | None = Field(default=None, index=True)
    was_away_until: datetime | None = None
    """The end of a vacation that ran out by itself, in case the system clock had only jumped."""
    vacation_year: int | None = None
    vacation_seconds: int = Field(default=0, sa_column_kwargs=_ZERO_IN_OLD_ROWS)
    """Taken in that year, the rest of a running vacation included."""

    @property
    def zone(self) -> str:
        return self.timezone or self.mail_zone or "UTC"


class Address(SQLModel, table=True):
    address: str = Field(primary_key=True)
    player_id: int = Field(foreign_key="player.id", index=True)
    registered: bool
    """We write to the registered address. The others are aliases, which may write to us."""
    bouncing_since: datetime | None = None


class GameStatus(StrEnum):
    ACTIVE = "active"
    PAUSED = "paused"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Game(Numbered, table=True):
    rules: str
    rules_version: int
    options: dict[str, Any] = Field(sa_type=JSON)
    pace_seconds: int | None
    timeout: str = Field(sa_column_kwargs={"server_default": "wait"})
    seed: str
    chance_chosen: bool
    """Somebody chose the seed or the deal, so its hash would prove nothing."""
    seats: int
    state: str
    """The rules' state as JSON: a cache of the seed and the steps."""
    steps: int = 0
    turn: int = 1
    resigned: list[int] = Field(default_factory=list, sa_type=JSON)
    timed_out: list[int] = Field(
        default_factory=list, sa_type=JSON, sa_column_kwargs={"server_default": "[]"}
    )
    status: str = GameStatus.ACTIVE
    cancelled_by: str | None = None
    idle_at: datetime | None = Field(default=None, index=True)
    """When its players are warned that nobody touches it, or once `is_idle`, when it is cancelled."""
    is_idle: bool = Field(default=False, sa_column_kwargs=_FALSE_IN_OLD_ROWS)
    winners: list[int] = Field(default_factory=list, sa_type=JSON)
    created_at: datetime
    ended_at: datetime | None = None

    @property
    def pace(self) -> timedelta | None:
        return None if self.pace_seconds is None else timedelta(seconds=self.pace_seconds)


class Auto(StrEnum):
    TURN = "turn"
    SETUP = "setup"
    KEPT = "kept"
    """By the caretaker, until the player writes."""


class Seat(SQLModel, table=True):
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
    """How many steps the game had when this seat's last mail was sealed."""
    news_from: int | None = None
    """The first step that is news to this seat; None until it has played."""
    bot_due_at: datetime | None = Field(default=None, index=True)

    seconds_left: int | None = None
    """Set while the clock waits for its mail to leave; `deadline` is set once it runs."""
    deadline: datetime | None = None
    turn_prompt: int = Field(default=0, sa_column_kwargs=_ZERO_IN_OLD_ROWS)
    """The prompt at which the clock was wound. It names the turn, however many mails that takes."""
    wound_at: datetime | None = None
    allowed_seconds: int | None = None
    """The pace, and this turn's extensions."""
    reserve_seconds: int = Field(default=0, sa_column_kwargs=_ZERO_IN_OLD_ROWS)
    warned_at: datetime | None = None
    """When the last reminder was handed over."""
    warned_again: bool = Field(default=False, sa_column_kwargs=_FALSE_IN_OLD_ROWS)
    overtime_seconds: int = Field(default=0, sa_column_kwargs=_ZERO_IN_OLD_ROWS)
    """How long past the deadline that reminder promised to wait."""
    timeout_at: datetime | None = Field(default=None, index=True)
    missed: int = Field(default=0, sa_column_kwargs=_ZERO_IN_OLD_ROWS)
    """Turns in a row that the caretaker has had to play."""
    reminders: int = 0
    remind_at: datetime | None = Field(default=None, index=True)
    grace_used: bool = False
    bounced_at: datetime | None = None
    """When a mail of this turn first came back through a fault of ours."""
    held_by: int | None = Field(default=None, foreign_key="message.id", index=True)
    """The quarantined message for which the clock stands still."""


class Step(SQLModel, table=True):
    game_id: int = Field(foreign_key="game.id", primary_key=True)
    number: int = Field(primary_key=True)
    seat: int
    prompt: int
    step: str
    secret: bool
    reveal: bool
    ends_turn: bool
    by_bot: bool = Field(default=False, sa_column_kwargs=_FALSE_IN_OLD_ROWS)
    """In the place of a player who still holds the seat."""
    events: list[Any] = Field(sa_type=JSON)
    played_at: datetime


class LogEntry(Numbered, table=True):
    game_id: int = Field(foreign_key="game.id", index=True)
    kind: str
    seat: int | None
    after: int
    detail: dict[str, Any] = Field(sa_type=JSON, sa_column_kwargs={"server_default": "{}"})
    logged_at: datetime


class MessageStatus(StrEnum):
    WAITING = "waiting"
    DONE = "done"
    IGNORED = "ignored"
    QUARANTINED = "quarantined"


class Message(Numbered, table=True):
    """An incoming mail."""

    __table_args__ = (Index("ix_message_queue", "status", "arrived_at", "id"),)

    fingerprint: str = Field(unique=True)
    sender: str | None
    subject: str
    size: int
    arrived_at: datetime
    status: str = MessageStatus.WAITING
    reason: str = ""
    trace: str = ""
    started_at: datetime | None = None
    """Set while it is being processed, so the next tick can tell that a worker died of it."""
    deaths: int = 0
    died_at: datetime | None = None


class RawMessage(SQLModel, table=True):
    """Apart from its `Message`, so that a change of status does not rewrite megabytes."""

    message_id: int = Field(foreign_key="message.id", primary_key=True)
    raw: bytes


class Cursor(SQLModel, table=True):
    """How far an IMAP folder has been read."""

    folder: str = Field(primary_key=True)
    uid_validity: int = Field(sa_type=BigInteger)
    uid: int = Field(sa_type=BigInteger)


class News(Numbered, table=True):
    """One thing to tell a player, or a bare address, waiting to be sealed into a notice."""

    player_id: int | None = Field(default=None, foreign_key="player.id", index=True)
    address: str | None = None
    game_id: int | None = Field(default=None, foreign_key="game.id")
    item: dict[str, Any] = Field(sa_type=JSON)
    in_reply_to: str | None = None
    is_last_answer: bool = False
    """It reached a cap, and its mail is to say so."""
    due_at: datetime = Field(index=True)


class OutboxStatus(StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    DROPPED = "dropped"


class Outbox(Numbered, table=True):
    """A sealed notice, and how its sending has gone."""

    __table_args__ = (
        Index("ix_outbox_queue", "status", "due_at", "id"),
        Index("ix_outbox_unsent", "player_id", "game_id", "status"),
    )

    code: str = Field(unique=True)
    player_id: int | None = Field(default=None, foreign_key="player.id")
    game_id: int | None = Field(default=None, foreign_key="game.id")
    notice: str
    waiting_since: datetime
    status: str = OutboxStatus.WAITING
    due_at: datetime
    attempts: int = 0
    reason: str = ""
    sent_at: datetime | None = None
    started_clock: bool = False
    wording: str = ""
    """Its words as they were sent, by which a reply's copy of them is known."""


class Confirmation(Numbered, table=True):
    """Orders that wait for a player's `yes`."""

    player_id: int = Field(foreign_key="player.id")
    orders: list[Any] = Field(sa_type=JSON)
    game_id: int | None = Field(default=None, foreign_key="game.id")
    prompt: int | None = None
    held_ticket: str | None = None
    """The ticket that came from `sender`, if that is why we ask."""
    sender: str | None = None
    answered: bool = False


class Ticket(SQLModel, table=True):
    code: str = Field(primary_key=True)
    player_id: int = Field(foreign_key="player.id")
    game_id: int | None = Field(default=None, foreign_key="game.id")
    prompt: int | None = None
    confirmation_id: int | None = Field(default=None, foreign_key="confirmation.id")
    issued_at: datetime
    retired: bool = False


class Tally(SQLModel, table=True):
    """When the recent answers under one cap were given."""

    cap: str = Field(primary_key=True)
    times: list[float] = Field(sa_type=JSON)
