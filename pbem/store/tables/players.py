"""Define the tables of players, their addresses and their ratings."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Index, false
from sqlmodel import Field

from pbem.store.tables.rows import WITHOUT_ROWID, Row, RowWithId, sparse_index


class Membership(StrEnum):
    GUEST = "guest"
    """A guest is invited or about to sign up, and has an address and tickets but no name."""
    MEMBER = "member"
    DELETED = "deleted"
    """Only the name is left, for the records of others."""


class Player(RowWithId, table=True):
    __table_args__ = (Index("ix_player_roll", "membership", "name_key"), sparse_index("away_until"))

    name: str
    name_key: str = Field(unique=True)
    unsubscribe_code: str = Field(unique=True)
    created_at: datetime
    membership: str = Membership.MEMBER
    stopped_at: datetime | None = None
    retired_at: datetime | None = None
    """When the operator retired them. Their mail is stopped then, and starting it brings them back."""
    autoclaim: bool = False
    text_only: bool = False
    receipts: bool = True
    reminders: bool = True
    talk: str = Field(default="ask", sa_column_kwargs={"server_default": "ask"})
    """Whether their words beside a move are passed on without `say`: "on", "off" or "ask"."""
    brief: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    experience: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    """What they have played with, by kind of game. It decides what their mails explain."""
    language: str | None = None
    """The code of the language that they read, such as `de`. None stands for the club's default."""
    language_offers: dict[str, bool] | None = Field(default=None, sa_type=JSON)
    """The other languages that they have written in, and whether we have offered to switch to each."""
    timezone: str | None = None
    mail_zone: str | None = None
    """The UTC offset in the date of their last message."""
    quiet: str | None = None
    digest: str | None = None
    """The time of day, such as `08:00`, at which they get all their news in one mail."""
    chosen: list[str] | None = Field(default=None, sa_type=JSON)
    """The settings that they have set, even if to the usual value. No default of the club overrides those."""
    heard_at: datetime | None = None
    away_until: datetime | None = None
    was_away_until: datetime | None = None
    """The end of a vacation that ran out by itself. It is resumed if the system clock had only jumped."""
    vacation_year: int | None = None
    vacation_seconds: int = 0
    """The vacation taken in that year, including the rest of a running one."""
    vacation_granted: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """The latest vacation is the operator's gift, and no part of `vacation_seconds`."""
    signature: list[str] | None = Field(default=None, sa_type=JSON)
    """Hashes of the lines that we once asked about, and that turned out to be the player's signature."""

    @property
    def is_guest(self) -> bool:
        return self.membership == Membership.GUEST

    @property
    def is_member(self) -> bool:
        return self.membership == Membership.MEMBER

    def has_chosen(self, key: str) -> bool:
        return key in (self.chosen or ())


class Address(Row, table=True):
    __table_args__ = WITHOUT_ROWID

    address: str = Field(primary_key=True)
    player_id: int = Field(foreign_key="player.id", index=True)
    registered: bool
    """We write to the registered address. The others are aliases, which may write to us."""
    is_proven: bool = False
    """Its owner has answered a mail to it, or the operator vouches for it. A registered one always is."""
    bouncing_since: datetime | None = None
    unreached_since: datetime | None = None
    """When its player's opponents were told that our mail does not arrive, for whatever cause."""


class Block(Row, table=True):
    """An address that we neither read nor write to."""

    address: str = Field(primary_key=True)
    blocked_at: datetime


class Rating(Row, table=True):
    __table_args__ = (Index("ix_rating_standings", "rules", "mu"), WITHOUT_ROWID)

    rules: str = Field(primary_key=True)
    player_id: int = Field(foreign_key="player.id", primary_key=True)
    mu: float
    sigma: float
    games: int = 0
    wins: int = 0
