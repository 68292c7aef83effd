"""Declare the data of our mails. News and unsent mail are stored in these shapes, so no name may go."""

from pbem.notices.boards import Board, Ending, Offered, OfferKind, Seen, Standstill, Timing, Told
from pbem.notices.items import (
    Announced,
    Asked,
    Begun,
    Cause,
    Combined,
    Confirm,
    Doubt,
    Failure,
    Happened,
    Hinted,
    Invited,
    Item,
    Kind,
    LobbyNews,
    Moved,
    Occasion,
    OfferNews,
    Previewed,
    Refused,
    Reminder,
    Said,
    Setting,
    Unsaid,
    Urgency,
    Why,
    traits_of,
)
from pbem.notices.listings import Account, Listed, Overview, Ranked, Standings, Waiting
from pbem.notices.notice import MARKER, Notice, mail_kind

__all__ = [
    "MARKER", "Account", "Announced", "Asked", "Begun", "Board", "Cause", "Combined", "Confirm", "Doubt",
    "Ending", "Failure", "Happened", "Hinted", "Invited", "Item", "Kind", "Listed", "LobbyNews", "Moved",
    "Notice", "Occasion", "OfferKind", "OfferNews", "Offered", "Overview", "Previewed", "Ranked", "Refused",
    "Reminder", "Said", "Seen", "Setting", "Standings", "Standstill", "Timing", "Told", "Unsaid", "Urgency",
    "Waiting", "Why", "mail_kind", "traits_of",
]  # fmt: skip
