"""Define the tables. Only the files in migrations/ create or change them.

A change made in place to a JSON column is not saved: assign a new value.
"""

from pbem.store.tables.competitions import Competition, CompetitionStatus, Competitor, Fixture, Format
from pbem.store.tables.correspondence import Letter, Mute
from pbem.store.tables.games import (
    Auto,
    Entrant,
    Game,
    GameStatus,
    HintRequest,
    LogEntry,
    Offer,
    Seat,
    Step,
    Vacancy,
    Watcher,
)
from pbem.store.tables.mail import (
    AccountPause,
    Confirmation,
    Cursor,
    Installation,
    Mailing,
    Message,
    MessageStatus,
    News,
    OutboxEntry,
    OutboxStatus,
    RateLimitUsage,
    RawMessage,
    Ticket,
)
from pbem.store.tables.page_links import PageLink, Saying
from pbem.store.tables.players import Address, Block, Membership, Player, Rating

__all__ = [
    "AccountPause",
    "Address",
    "Auto",
    "Block",
    "Competition",
    "CompetitionStatus",
    "Competitor",
    "Confirmation",
    "Cursor",
    "Entrant",
    "Fixture",
    "Format",
    "Game",
    "GameStatus",
    "HintRequest",
    "Installation",
    "Letter",
    "LogEntry",
    "Mailing",
    "Membership",
    "Message",
    "MessageStatus",
    "Mute",
    "News",
    "Offer",
    "OutboxEntry",
    "OutboxStatus",
    "PageLink",
    "Player",
    "RateLimitUsage",
    "Rating",
    "RawMessage",
    "Saying",
    "Seat",
    "Step",
    "Ticket",
    "Vacancy",
    "Watcher",
]
