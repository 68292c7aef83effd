"""Declare the data of our mails. News and unsent mail are stored in these shapes, so no name may go."""

from pbem.notices.boards import Board, Ending, Offered, OfferKind, Seen, Standstill, Timing, Told
from pbem.notices.items import (
    Announced,
    Asked,
    Begun,
    Combined,
    Failure,
    Happened,
    Hinted,
    Invited,
    Item,
    LobbyNews,
    Moved,
    Occasion,
    OfferNews,
    Previewed,
    Reminder,
    Said,
    Setting,
    Unsaid,
)
from pbem.notices.listings import Account, Listed, Overview, Ranked, Standings, Waiting
from pbem.notices.notice import MARKER, Notice, mail_kind
from pbem.notices.questions import Confirm, Doubt, Why
from pbem.notices.refusals import Cause, Refused
from pbem.notices.traits import Kind, Urgency, traits_of

__all__ = [
    "MARKER", "Account", "Announced", "Asked", "Begun", "Board", "Cause", "Combined", "Confirm", "Doubt",
    "Ending", "Failure", "Happened", "Hinted", "Invited", "Item", "Kind", "Listed", "LobbyNews", "Moved",
    "Notice", "Occasion", "OfferKind", "OfferNews", "Offered", "Overview", "Previewed", "Ranked", "Refused",
    "Reminder", "Said", "Seen", "Setting", "Standings", "Standstill", "Timing", "Told", "Unsaid", "Urgency",
    "Waiting", "Why", "mail_kind", "traits_of",
]  # fmt: skip
