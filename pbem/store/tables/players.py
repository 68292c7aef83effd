"""Players, their addresses and their ratings."""

from datetime import datetime
from enum import StrEnum

from sqlmodel import Field, SQLModel

from pbem.store.tables.columns import FALSE_IN_OLD_ROWS, TRUE_IN_OLD_ROWS, ZERO_IN_OLD_ROWS, Numbered


class Membership(StrEnum):
    GUEST = "guest"
    """Invited, or about to sign up. A guest has an address and tickets, but no name."""
    MEMBER = "member"
    DELETED = "deleted"
    """Only the name is left, for the records of others."""


class Player(Numbered, table=True):
    name: str
    name_key: str = Field(unique=True)
    unsubscribe_code: str = Field(unique=True)
    created_at: datetime
    membership: str = Field(
        default=Membership.MEMBER, index=True, sa_column_kwargs={"server_default": "member"}
    )
    stopped_at: datetime | None = None
    autoclaim: bool = Field(default=False, sa_column_kwargs=FALSE_IN_OLD_ROWS)
    text_only: bool = Field(default=False, sa_column_kwargs=FALSE_IN_OLD_ROWS)
    receipts: bool = Field(default=True, sa_column_kwargs=TRUE_IN_OLD_ROWS)
    reminders: bool = Field(default=True, sa_column_kwargs=TRUE_IN_OLD_ROWS)
    timezone: str | None = None
    mail_zone: str | None = None
    """The offset of their own last mail."""
    quiet: str | None = None
    heard_at: datetime | None = None
    away_until: datetime | None = Field(default=None, index=True)
    was_away_until: datetime | None = None
    """The end of a vacation that ran out by itself, in case the system clock had only jumped."""
    vacation_year: int | None = None
    vacation_seconds: int = Field(default=0, sa_column_kwargs=ZERO_IN_OLD_ROWS)
    """Taken in that year, the rest of a running vacation included."""

    @property
    def is_guest(self) -> bool:
        return self.membership == Membership.GUEST

    @property
    def is_member(self) -> bool:
        return self.membership == Membership.MEMBER

    @property
    def zone(self) -> str:
        return self.timezone or self.mail_zone or "UTC"


class Address(SQLModel, table=True):
    address: str = Field(primary_key=True)
    player_id: int = Field(foreign_key="player.id", index=True)
    registered: bool
    """We write to the registered address. The others are aliases, which may write to us."""
    is_proven: bool = Field(default=False, sa_column_kwargs=FALSE_IN_OLD_ROWS)
    """Its owner has answered a mail to it, or the operator vouches for it. Only such a one is registered."""
    bouncing_since: datetime | None = None


class Block(SQLModel, table=True):
    """An address that we neither read nor write to."""

    address: str = Field(primary_key=True)
    blocked_at: datetime


class Rating(SQLModel, table=True):
    rules: str = Field(primary_key=True)
    player_id: int = Field(foreign_key="player.id", primary_key=True)
    mu: float
    sigma: float
    games: int = 0
    wins: int = 0
