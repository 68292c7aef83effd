"""Declare the items of news. `Item` lists them all, with those of the files beside this one."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from pbem.games import Event, Frozen
from pbem.notices.boards import OfferKind
from pbem.notices.competitions import CompetitionList, CompetitionNews, CompetitionTable, Stats
from pbem.notices.correspondence import AddressLeft, Announcement, LetterOffer, LetterTaken, Muted, PassedOn
from pbem.notices.disputes import Ruling, SeatNews
from pbem.notices.questions import Confirm
from pbem.notices.refusals import Refused
from pbem.wording import Wording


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


class ClubNews(Frozen):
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


class Asked(Frozen):
    item: Literal["board", "history", "rules", "help", "games", "record", "lobby", "standings", "account"]
    rules: str = ""
    topic: str = ""


Occasion = Literal["digest", "answer", "opening"]
"""A combined mail is the day's digest, answers a reply to another such mail, or opens several new games."""


class Combined(Frozen):
    """This is the only item of a mail that holds a notice for each of several games."""

    item: Literal["combined"] = "combined"
    occasion: Occasion
    page: int = 1
    pages: int = 1
    """What is too long for one mail is split into so many."""
    is_unasked: bool = False
    """The reader gets this digest by the club's default, and is told how to end that."""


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
    | ClubNews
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
