"""Declare the items of news, and what each means for the mail that carries it."""

from datetime import datetime
from enum import IntEnum
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from pbem.games import Event, Frozen
from pbem.notices.boards import OfferKind
from pbem.notices.competitions import CompetitionList, CompetitionNews, CompetitionTable, Stats
from pbem.notices.correspondence import AddressLeft, Announcement, LetterOffer, LetterTaken, Muted, PassedOn
from pbem.notices.disputes import Ruling, SeatNews
from pbem.wording import Value, Wording


class Happened(Frozen):
    """This is news that needs no details, except perhaps a name or an address."""

    item: Literal[
        "started", "your_turn", "finished", "resigned", "auto", "wished", "watching", "watched", "unwatched",
        "welcome", "stranger", "mail_stopped", "mail_started", "alias_added", "bouncing", "signed_up",
        "address_asked", "address_declined", "address_removed", "deleted",
        "declined", "nothing_to_do", "held_move_played", "ticket_retired", "not_your_ticket", "last_answer",
        "quarantined", "unreached", "timeout_late", "none_waiting",
        "invitation_passed_on",
        "abandoned",
        "address_change_asked", "address_changed", "my_data",
        "noted", "lines_kept", "lines_dropped", "held_back", "step_in_talk", "talk_waits",
    ]  # fmt: skip
    about: str = ""


class Moved(Frozen):
    item: Literal["moved"] = "moved"
    steps: tuple[str, ...]
    events: tuple[Event, ...]
    ends_turn: bool
    by_operator: bool = False
    by_condition: bool = False
    later: tuple[str, ...] = ()
    """These steps of the same message wait for a choice, and must be sent again with it."""
    written: tuple[str, ...] = ()
    """These are the steps as the player wrote them, with any shorthands."""


class Previewed(Frozen):
    item: Literal["previewed"] = "previewed"
    prompt: int
    written: tuple[str, ...]
    """These orders would play the steps for real."""
    steps: tuple[str, ...]
    unplayed: tuple[str, ...]
    """The preview had to stop before this step."""
    events: tuple[Event, ...]
    view: dict[str, Any]


class Begun(Frozen):
    """The last step of a mail was only begun. Nothing is played, and the ways to complete it are offered."""

    item: Literal["begun"] = "begun"
    prompt: int
    steps: tuple[str, ...]
    """These steps came before it, and lead to `view`."""
    start: str
    manners: tuple[str, ...]
    """The mail had these of `hold` and `preview`."""
    detail: str | Wording
    view: dict[str, Any]


class Hinted(Frozen):
    item: Literal["hinted"] = "hinted"
    prompt: int
    steps: tuple[str, ...]
    events: tuple[Event, ...]
    view: dict[str, Any]
    """This and the events are as after the steps, except for a last step that would reveal something."""


class Setting(Frozen):
    item: Literal["setting"] = "setting"
    key: str
    value: str


class Reminder(Frozen):
    item: Literal["reminder"] = "reminder"
    prompt: int
    """The turn began at this prompt."""
    last: bool
    """The last reminder is the warning that must come before a timeout."""
    again: bool = False
    by_operator: bool = False


class Announced(Frozen):
    """This is something that the clocks or the operator have done."""

    item: Literal[
        "timed_out", "caretaker", "kept", "seat_back", "idle", "vacation", "away", "back", "extended",
        "clock_restarted",
        "restored", "paused", "resumed", "cancelled", "replaced", "unseated", "undone",
        "agreed_undo", "hint_asked", "rules_missing",
        "excused", "retired",
    ]  # fmt: skip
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


class Unsaid(Frozen):
    """These are the reader's own words, which came without `say` and went to nobody."""

    item: Literal["unsaid"] = "unsaid"
    text: str
    has_table: bool = True
    """A `say` in reply to this mail would reach those whom they were most likely for."""


class OfferNews(Frozen):
    item: Literal["offer"] = "offer"
    kind: OfferKind
    event: Literal["made", "accepted", "declined", "withdrawn", "overtaken"]
    seat: int
    """This seat caused the event, or made the offer that was overtaken."""


class LobbyNews(Frozen):
    """This is news of a game that had not begun."""

    item: Literal["lobby_news"] = "lobby_news"
    event: Literal[
        "opened", "joined", "left", "declined", "withdrawn", "expired", "bounced", "cancelled", "reopened"
    ]
    about: str = ""
    """The name is blank if the reader may not know it."""
    is_mine: bool = False


class Invited(Frozen):
    item: Literal["invited"] = "invited"
    is_reminder: bool = False


Cause = Literal[
    # templates/refusals/reading.j2
    "no_order", "typo", "doubt", "runs_on", "goes_alone", "two_meanings", "unusable", "usage",
    "no_such_topic", "which_game", "no_such_game", "nothing_to_confirm", "size", "text", "depth", "parts",
    "too_many_orders", "too_much_talk", "encrypted", "winmail",
    # templates/refusals/moves.j2
    "rule", "two_moves", "stray", "needs_steps", "no_such_part", "paused", "not_your_turn", "game_over",
    "already_played", "overtaken", "dead_ticket", "not_seated", "rated_hint", "hint_cap", "no_hint",
    # templates/refusals/table.j2
    "secret_talk", "early_talk", "talk_over", "talk_cap", "notes_full", "no_conditionals", "conditional",
    "conditional_clash", "conditional_too_late", "conditional_past_end", "conditional_cap", "no_offer",
    "offer_ended", "offer_open", "offer_again", "bots_play_on", "nothing_to_undo", "undo_reveal", "extend",
    "no_clock",
    # templates/refusals/lobby.j2
    "no_such_player", "named_twice", "no_newcomers", "not_invitable", "invited_enough", "unfit_note",
    "has_left", "daily_cap",
    "asked_already", "not_waiting", "not_open", "in_already", "not_in", "has_begun", "not_public",
    "watch_cap", "not_over",
    # templates/refusals/correspondence.j2
    "letter_cap", "data_cap", "nobody_to_mute", "mute_self", "unavailable",
    # templates/refusals/account.j2
    "guest", "signed_up_already", "address_taken", "address_yours", "address_not_yours", "address_needed",
    "address_cap", "setting", "vacation", "vacation_too_long",
]  # fmt: skip


class Refused(Frozen):
    item: Literal["refused"] = "refused"
    cause: Cause
    words: tuple[str, ...] = ()
    """These are the refused orders or lines, each cut short."""
    detail: str | Wording = ""
    """The meaning depends on the cause: it can be a rule's own sentence, a limit or a likely order."""
    unplayed: tuple[str, ...] = ()
    """These other steps of the message were not played either."""
    choices: tuple[str, ...] = ()
    """The template lists these: the possible meanings, the near names, or the steps played instead.

    For `vacation_too_long` these are the length asked for and the length left, which is blank if none is.
    """
    values: dict[str, Value] = Field(default_factory=dict)
    """With these, `detail` is a gettext message, and they fill its `%(name)s` placeholders."""
    is_preview: bool = False
    until: datetime | None = None
    """The rate limit that refused the order has room again at this time."""


class Asked(Frozen):
    item: Literal["board", "history", "rules", "help", "games", "record", "lobby", "standings", "account"]
    rules: str = ""
    topic: str = ""


Why = Literal["unproven", "unclear", "grave", "again"]
"""An `unproven` order had no ticket. An `unclear` one stood among talk, and a `grave` one is always asked
about. We ask `again` if the last reply was neither a yes nor a no."""


class Doubt(Frozen):
    """This says why we were not sure how to read a message, and what else it could mean."""

    words: tuple[str, ...] = ()
    """These are the player's words that we ask about, cut short."""
    is_guess: bool = False
    """The orders are our reading of those words. Otherwise the words stood beside the orders."""
    others: tuple[tuple[str, ...], ...] = ()
    """These are the steps of the other moves that could be meant."""
    is_even: bool = False
    """The other moves are as likely as the first, so a yes chooses none."""
    stands: bool = False
    """The move is clear, and is played if the time runs out before an answer comes."""
    reason: str | Wording = ""
    """This is why the rules refused the steps as they were written."""
    lines: tuple[str, ...] = ()
    signature: tuple[str, ...] = ()
    """These are the hashes of the lines that we ask about, and of those that may be a signature."""


class Confirm(Frozen):
    item: Literal["confirm"] = "confirm"
    confirmation: int
    orders: tuple[str, ...]
    held: bool
    """The message had a ticket, but came from `sender`, which is not the player's."""
    sender: str | None = None
    adds_alias: bool = False
    why: Why = "unproven"
    new_address: str | None = None
    """The mail goes to this address, and asks whether it is the player's."""
    about: str = ""
    """This is the name of the player who claims `new_address`."""
    doubt: Doubt | None = None


Occasion = Literal["digest", "answer", "opening"]
"""A combined mail is the day's digest, answers a reply to another such mail, or opens several new games."""


class Combined(Frozen):
    """This is the only item of a mail that holds a notice for each of several games."""

    item: Literal["combined"] = "combined"
    occasion: Occasion
    page: int = 1
    pages: int = 1
    """What is too long for one mail is split into so many."""


class Failure(Frozen):
    """This reports a fault to the operator."""

    item: Literal["failure"] = "failure"
    summary: str
    trace: str = ""


Item = Annotated[
    Happened
    | Moved
    | Previewed
    | Begun
    | Hinted
    | Setting
    | Reminder
    | Announced
    | Said
    | Unsaid
    | OfferNews
    | Ruling
    | SeatNews
    | LobbyNews
    | Invited
    | Refused
    | Asked
    | Confirm
    | Announcement
    | PassedOn
    | LetterTaken
    | LetterOffer
    | Muted
    | AddressLeft
    | Combined
    | CompetitionNews
    | CompetitionTable
    | CompetitionList
    | Stats
    | Failure,
    Field(discriminator="item"),
]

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
