"""Define the tables of incoming and outgoing mail, and of the tickets that tie the two together."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, BigInteger, Index
from sqlmodel import Field

from pbem.store.tables.rows import BIG_ID, WITHOUT_ROWID, Row, RowWithBigId, RowWithId, sparse_index


class Installation(RowWithId, table=True):
    """The server's own state, in one row. Mail that reached a mailbox before `created_at` is not ours."""

    created_at: datetime
    ticked_at: datetime | None = None
    collected_at: datetime | None = None
    """When the last complete collect began."""
    disturbed_at: datetime | None = None
    """When a collect last failed or came after more than a day without one, or sending was paused."""
    behind_until: datetime | None = None
    """What the system clock had shown before it jumped back."""
    pruned_at: datetime | None = None
    restored_at: datetime | None = None
    bounced_at: datetime | None = None
    """When a mail last came back through a fault of ours."""
    moved_to: str | None = None
    """The code of the home for which the club has left this database. Nothing may run on it then."""


class MessageStatus(StrEnum):
    WAITING = "waiting"
    DONE = "done"
    IGNORED = "ignored"
    QUARANTINED = "quarantined"


class Message(RowWithBigId, table=True):
    """An incoming mail."""

    __table_args__ = (Index("ix_message_queue", "status", "arrived_at", "id"),)

    fingerprint: str = Field(unique=True)
    sender: str | None = Field(index=True)
    subject: str
    size: int
    arrived_at: datetime
    status: str = MessageStatus.WAITING
    reason: str = ""
    trace: str = ""
    started_at: datetime | None = None
    """This is set while it is being processed, so that the next tick can tell that a worker died of it."""
    deaths: int = 0
    died_at: datetime | None = None
    player_id: int | None = Field(default=None, index=True)
    """Whom it came from or was about, so that a player's words can be erased."""
    game_id: int | None = None
    """The game of the ticket in its headers. Without one, it may be about any game."""
    finished_at: datetime | None = None
    quotes_deleted: bool = False
    """It may quote a deleted player, so it is to be emptied as soon as it has been processed."""


class RawMessage(Row, table=True):
    """A message's bytes. They have their own table, so that a change of status does not rewrite them."""

    message_id: int = Field(foreign_key="message.id", sa_type=BIG_ID, primary_key=True)
    stored_at: datetime = Field(index=True)
    raw: bytes


class Cursor(Row, table=True):
    """How far an IMAP folder has been read."""

    folder: str = Field(primary_key=True)
    uid_validity: int = Field(sa_type=BigInteger)
    uid: int = Field(sa_type=BigInteger)


class Mailing(StrEnum):
    """How news is mailed if it may not wait for a digest."""

    ANSWER = "answer"
    """It answers the player's own message."""
    UNPROVEN = "unproven"
    """It answers a message that may be forged, and so takes along no news that waits for a digest."""
    JOINT_ANSWER = "joint_answer"
    """It answers a reply to a mail of several games, and shares one mail with the other games' answers."""
    APART = "apart"
    """It shares no mail with other games, since it did not fit into one or could not be built."""


class News(RowWithBigId, table=True):
    """One item that a player or a bare address is to be told, waiting to be built into a notice."""

    player_id: int | None = Field(default=None, foreign_key="player.id", index=True)
    address: str | None = None
    game_id: int | None = Field(default=None, foreign_key="game.id")
    item: dict[str, Any] = Field(sa_type=JSON)
    in_reply_to: str | None = None
    message_id: int | None = Field(default=None, sa_type=BIG_ID)
    """The message that caused it."""
    is_last_answer: bool = False
    """It used up a rate limit, and its mail is to say so."""
    due_at: datetime = Field(index=True)
    mailing: str | None = None
    """This is a `Mailing`, or None for news that the player has not asked for."""
    held_at: datetime | None = None
    """When it began to wait for a digest."""


class OutboxStatus(StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    DROPPED = "dropped"


class OutboxEntry(RowWithBigId, table=True):
    """A notice, and how its sending has gone."""

    __tablename__ = "outbox"

    __table_args__ = (
        Index("ix_outbox_queue", "status", "urgency", "due_at", "id"),
        Index("ix_outbox_sent", "status", "sent_at"),
        Index("ix_outbox_unsent", "player_id", "game_id", "status"),
        *map(sparse_index, ("awaited_until", "game_id")),
        {"sqlite_autoincrement": True},  # The id of an entry that is erased while it is sent is never reused.
    )

    code: str = Field(unique=True)
    player_id: int | None = Field(default=None, foreign_key="player.id")
    game_id: int | None = Field(default=None, foreign_key="game.id")
    notice: str
    urgency: int = 0
    """The notice's `Urgency`. Lower numbers leave first."""
    message_ids: list[int] = Field(default_factory=list, sa_type=JSON)
    """The messages that led to it."""
    sealed_at: datetime = Field(index=True)
    """When the notice was built."""
    waiting_since: datetime
    status: str = OutboxStatus.WAITING
    due_at: datetime
    attempts: int = 0
    unanswered: int = 0
    """How many copies may have left without our knowing."""
    is_refused: bool = False
    """The server has refused it for good, so it is not sent again unless somebody asks for that."""
    awaited_until: datetime | None = None
    """Until then, a worker is waiting for the server's answer to it."""
    reason: str = ""
    sent_at: datetime | None = None
    """When it counted as delivered. A dropped notice may count so too."""
    started_clock: bool = False
    wording: str = ""
    """Its words as they were sent, by which a reply's copy of them is known."""


class AccountPause(Row, table=True):
    """A mail server has refused our whole account, and is left alone for a while."""

    setting: str = Field(primary_key=True)
    """This is `inbox` or `outbox`."""
    login_hash: str = ""
    """It changes when the operator changes the server or the password."""
    trouble: str = ""
    reason: str = ""
    refusals: int = 0
    """How many attempts in a row were refused."""
    until: datetime
    reported_at: datetime | None = None


class Confirmation(RowWithId, table=True):
    """Orders that wait for a player's `yes`."""

    player_id: int = Field(foreign_key="player.id", index=True)
    orders: list[Any] = Field(sa_type=JSON)
    game_id: int | None = Field(default=None, foreign_key="game.id")
    prompt: int | None = None
    held_ticket: str | None = None
    """The ticket that came from `sender`, if that is why we ask."""
    sender: str | None = None
    new_address: str | None = None
    """The question goes to this address, and asks whether it is the player's."""
    answered: bool = False
    earlier_ticket: str | None = None
    """The ticket of the mail whose reply we ask about. Any answer but yes or no is a reply to that mail."""
    doubt: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    """Why we were not sure how to read the reply, if that is why we ask."""
    chat: list[str] | None = Field(default=None, sa_type=JSON)
    """The talk that stood beside the orders."""


class Ticket(Row, table=True):
    __table_args__ = (sparse_index("confirmation_id"), WITHOUT_ROWID)

    code: str = Field(primary_key=True)
    player_id: int = Field(foreign_key="player.id", index=True)
    game_id: int | None = Field(default=None, foreign_key="game.id")
    prompt: int | None = None
    confirmation_id: int | None = Field(default=None, foreign_key="confirmation.id")
    offer_id: int | None = Field(default=None, foreign_key="offer.id")
    is_invitation: bool = False
    issued_at: datetime = Field(index=True)
    retired: bool = False
    parts: list[str] | None = Field(default=None, sa_type=JSON)
    """In a combined mail each game has a ticket of its own. These are their codes."""
    listed: list[str] | None = Field(default=None, sa_type=JSON)
    """The tickets of the games that its mail only listed. They prove a prompt, but start no clock."""


class RateLimitUsage(Row, table=True):
    """The recent times that count against one rate limit."""

    __tablename__ = "tally"

    cap: str = Field(primary_key=True)
    """The limit's name."""
    times: list[float] = Field(sa_type=JSON)
    counted_at: datetime = Field(index=True)
