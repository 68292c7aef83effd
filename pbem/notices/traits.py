"""Say what each item means for the mail that carries it: its kind, its urgency and its place."""

from enum import IntEnum
from typing import Literal, NamedTuple

Kind = Literal[
    "digest", "confirmation", "invitation", "result", "refusal", "reminder", "turn", "receipt", "info"
]
"""These are the values of X-PBEM-Kind. A mail has the first one that any of its items gives it."""


class Urgency(IntEnum):
    """Mail leaves in this order, which matters when a quota runs out. The numbers are stored."""

    FAILURE = -1
    TURN = 0
    ANSWER = 1
    COURTESY = 2


class Traits(NamedTuple):
    """These say what an item means for the mail that carries it."""

    kind: Kind = "info"
    prompts: bool = False
    """If the reader is to move, the item's kind is "turn" instead."""
    urgency: Urgency = Urgency.COURTESY
    """The mail is at least this urgent, whatever its kind. An item that prompts needs a move to be due."""
    goes_alone: bool = False
    """It is never merged, so that a `yes` can mean only one thing and a preview is never taken for news."""
    skips_digest: bool = False
    """It leaves at once even if its reader has a digest."""


_TRAITS = {
    "confirm": Traits("confirmation", goes_alone=True),
    "invited": Traits("invitation"),
    "seat_offered": Traits("invitation"),
    "finished": Traits("result"),
    "voided": Traits("result"),
    "reopened": Traits(urgency=Urgency.ANSWER),
    "refused": Traits("refusal"),
    "reminder": Traits("reminder"),
    "your_turn": Traits(prompts=True, urgency=Urgency.TURN),
    "moved": Traits("receipt", prompts=True),
    "auto": Traits("receipt", prompts=True),
    "wished": Traits("receipt", prompts=True),
    "begun": Traits("refusal"),
    "hinted": Traits(urgency=Urgency.ANSWER, skips_digest=True),
    "resigned": Traits("receipt"),
    "competition_news": Traits(urgency=Urgency.ANSWER),
    "passed_on": Traits(goes_alone=True),
    "my_data": Traits(goes_alone=True),
    "address_changed": Traits(urgency=Urgency.ANSWER, skips_digest=True),
    "previewed": Traits(goes_alone=True),
    "idle": Traits(skips_digest=True),
    "welcome": Traits(skips_digest=True),
    "failure": Traits(urgency=Urgency.FAILURE, goes_alone=True),
}

# In both orders, "*" stands for all other items. The names are those of the files in templates/items.
SUBJECT_ORDER = """
    confirm voided retired reopened seat_offered
    finished deleted failure quarantined invited refused begun not_your_ticket reminder idle timed_out
    kept open_offer hinted your_turn resigned previewed wished auto moved mail_stopped bouncing unreached
    timeout_late started watched watching said offer lines_kept noted mail_started setting vacation unseated
    welcome signed_up stranger record games lobby standings account help rules history board * unsaid
    letter_offer nothing_to_do ticket_retired last_answer
""".split()
"""The first of these that has a subject for a mail gives it. Among equals, the latest news does."""

BODY_ORDER = """
    confirm voided finished cancelled reopened refused reminder * account offer open_offer said
    talk_waits unsaid letter_offer lobby_news invited waiting_game games lobby standings help rules
    started record history watched
""".split()
"""A mail tells its items in this order, and equals in the order in which they happened."""


def traits_of(name: str) -> Traits:
    """Return the traits of the item of that name. Most items have the defaults."""
    return _TRAITS.get(name, Traits())
