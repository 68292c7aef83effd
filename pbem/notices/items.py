"""Declare the items of news, and what each means for the mail that carries it."""

from datetime import datetime
from enum import IntEnum
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from pbem.games import Event, Frozen
from pbem.notices.boards import OfferKind


class Happened(Frozen):
    """A fact that needs no details but perhaps a name or an address."""

    item: Literal[
        "started",
        "your_turn",
        "finished",
        "resigned",
        "auto",
        "welcome",
        "stranger",
        "mail_stopped",
        "mail_started",
        "alias_added",
        "declined",
        "ticket_retired",
        "not_your_ticket",
        "bouncing",
        "quarantined",
        "last_answer",
        "signed_up",
        "invitation_passed_on",
        "address_asked",
        "address_declined",
        "address_removed",
        "deleted",
        "noted",
        "lines_kept",
        "lines_dropped",
        "held_back",
        "step_in_talk",
        "watching",
        "watched",
        "unwatched",
    ]
    about: str = ""


class Moved(Frozen):
    item: Literal["moved"] = "moved"
    steps: tuple[str, ...]
    events: tuple[Event, ...]
    ends_turn: bool
    by_operator: bool = False
    by_condition: bool = False
    later: tuple[str, ...] = ()
    """Steps of the same mail that wait for a choice, and are to be sent again with it."""
    written: tuple[str, ...] = ()
    """The steps as the mail had them, shorthands and all."""


class Previewed(Frozen):
    item: Literal["previewed"] = "previewed"
    prompt: int
    written: tuple[str, ...]
    """The orders that would play it for real."""
    steps: tuple[str, ...]
    unplayed: tuple[str, ...]
    """The step before which the preview had to stop."""
    events: tuple[Event, ...]
    view: dict[str, Any]


class Setting(Frozen):
    item: Literal["setting"] = "setting"
    key: str
    value: str


class Reminder(Frozen):
    item: Literal["reminder"] = "reminder"
    prompt: int
    """That at which its turn began."""
    last: bool
    """It is the warning without which there is no timeout."""
    again: bool = False
    by_operator: bool = False


class Announced(Frozen):
    """What the clocks or the operator have done."""

    item: Literal[
        "timed_out",
        "caretaker",
        "kept",
        "seat_back",
        "idle",
        "vacation",
        "away",
        "back",
        "extended",
        "clock_restarted",
        "restored",
        "paused",
        "resumed",
        "cancelled",
        "replaced",
        "unseated",
        "undone",
        "agreed_undo",
    ]
    about: str = ""
    other: str = ""
    seat: int | None = None
    when: datetime | None = None
    seconds: int = 0
    reason: str = ""


class Said(Frozen):
    item: Literal["said"] = "said"
    player: int
    name: str
    text: str


class OfferNews(Frozen):
    item: Literal["offer"] = "offer"
    kind: OfferKind
    event: Literal["made", "accepted", "declined", "withdrawn", "overtaken"]
    seat: int
    """That which did this, or whose offer was overtaken."""


class LobbyNews(Frozen):
    """Of a game that had not begun."""

    item: Literal["lobby_news"] = "lobby_news"
    event: Literal["opened", "joined", "left", "declined", "withdrawn", "expired", "bounced", "cancelled"]
    about: str = ""
    """Blank for one whom the reader may not know."""
    is_mine: bool = False


class Invited(Frozen):
    item: Literal["invited"] = "invited"
    is_reminder: bool = False


Cause = Literal[
    "rule",
    "two_moves",
    "no_order",
    "typo",
    "doubt",
    "stray",
    "needs_steps",
    "no_such_part",
    "setting",
    "two_meanings",
    "vacation",
    "vacation_too_long",
    "extend",
    "no_clock",
    "paused",
    "not_your_turn",
    "game_over",
    "overtaken",
    "already_played",
    "dead_ticket",
    "which_game",
    "no_such_game",
    "nothing_to_confirm",
    "runs_on",
    "goes_alone",
    "not_seated",
    "secret_talk",
    "early_talk",
    "talk_over",
    "talk_cap",
    "notes_full",
    "no_conditionals",
    "conditional",
    "conditional_clash",
    "conditional_too_late",
    "conditional_past_end",
    "conditional_cap",
    "no_offer",
    "offer_ended",
    "offer_open",
    "offer_again",
    "bots_play_on",
    "nothing_to_undo",
    "undo_reveal",
    "unusable",
    "usage",
    "no_such_topic",
    "no_such_player",
    "named_twice",
    "no_newcomers",
    "not_invitable",
    "has_left",
    "daily_cap",
    "asked_already",
    "not_waiting",
    "not_open",
    "in_already",
    "not_in",
    "has_begun",
    "not_public",
    "watch_cap",
    "not_over",
    "guest",
    "signed_up_already",
    "address_taken",
    "address_yours",
    "address_not_yours",
    "address_needed",
    "address_cap",
    "too_much_talk",
    "too_many_orders",
    "size",
    "text",
    "depth",
    "parts",
]


class Refused(Frozen):
    item: Literal["refused"] = "refused"
    cause: Cause
    words: tuple[str, ...] = ()
    """What we read, each cut short."""
    detail: str = ""
    """The rule's own sentence, or the order that a typo comes close to."""
    unplayed: tuple[str, ...] = ()
    """The other steps of the mail that fell with it."""
    choices: tuple[str, ...] = ()
    """What the template lists: the possible meanings, the near names, or the steps that were played instead.

    For `vacation_too_long` these are the length asked for and the length left, which is blank if none is.
    """
    values: dict[str, str] = Field(default_factory=dict)
    """With these, `detail` is a gettext message, and they fill its `%(name)s` placeholders."""


class Asked(Frozen):
    item: Literal["board", "history", "rules", "help", "games", "record", "lobby", "standings", "account"]
    rules: str = ""
    topic: str = ""


Why = Literal["unproven", "unclear", "grave", "again"]
"""An `unclear` order had its ticket, but stood among talk. A `grave` one is always asked about.

`again`: the last reply was no answer.
"""


class Confirm(Frozen):
    item: Literal["confirm"] = "confirm"
    confirmation: int
    orders: tuple[str, ...]
    held: bool
    """The mail had a ticket, but came from `sender`, which is not the player's."""
    sender: str | None = None
    adds_alias: bool = False
    why: Why = "unproven"
    new_address: str | None = None
    """It goes there, and asks whether that address is the player's."""
    about: str = ""
    """That player's name."""


class Failure(Frozen):
    """For the operator."""

    item: Literal["failure"] = "failure"
    summary: str
    trace: str = ""


Item = Annotated[
    Happened
    | Moved
    | Previewed
    | Setting
    | Reminder
    | Announced
    | Said
    | OfferNews
    | LobbyNews
    | Invited
    | Refused
    | Asked
    | Confirm
    | Failure,
    Field(discriminator="item"),
]

Kind = Literal["confirmation", "invitation", "result", "refusal", "reminder", "turn", "receipt", "info"]
"""The values of the header X-PBEM-Kind. A mail has the first of these that any of its items gives it."""


class Urgency(IntEnum):
    """The order in which mail leaves, which matters when a quota runs out. The numbers are stored."""

    FAILURE = -1
    TURN = 0
    ANSWER = 1
    COURTESY = 2


class Traits(NamedTuple):
    """What an item means for the mail that carries it."""

    kind: Kind = "info"
    prompts: bool = False
    """If the reader is to move, the item's kind is "turn" instead."""
    urgency: Urgency = Urgency.COURTESY
    """The mail is at least this urgent, whatever its kind. An item that prompts needs a move to be due."""
    goes_alone: bool = False
    """It is never merged, so that a `yes` can mean only one thing and a preview is never taken for news."""


_TRAITS = {
    "confirm": Traits("confirmation", goes_alone=True),
    "invited": Traits("invitation"),
    "finished": Traits("result"),
    "refused": Traits("refusal"),
    "reminder": Traits("reminder"),
    "your_turn": Traits(prompts=True, urgency=Urgency.TURN),
    "moved": Traits("receipt", prompts=True),
    "auto": Traits("receipt", prompts=True),
    "resigned": Traits("receipt"),
    "previewed": Traits(goes_alone=True),
    "failure": Traits(urgency=Urgency.FAILURE, goes_alone=True),
}

# In both orders, "*" stands for all other items. The names are those of the files in templates/items.
SUBJECT_ORDER = """
    confirm finished deleted failure quarantined invited refused not_your_ticket reminder idle timed_out kept
    open_offer your_turn resigned previewed auto moved mail_stopped bouncing started watched watching said
    offer lines_kept noted mail_started setting vacation unseated welcome signed_up stranger record games
    lobby standings account help rules history board * ticket_retired last_answer
""".split()
"""The first of these that has a subject for a mail gives it. Among equals, the latest news does."""

BODY_ORDER = """
    confirm finished cancelled refused reminder * account offer open_offer said lobby_news invited
    waiting_game games lobby standings help rules started record history watched
""".split()
"""A mail tells its items in this order, and equals in the order in which they happened."""


def traits_of(name: str) -> Traits:
    """Return the traits of the item of that name. Most items have the defaults."""
    return _TRAITS.get(name, Traits())
