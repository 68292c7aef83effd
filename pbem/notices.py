"""The frozen data that the club seals and render reads. Unsent mail is stored in these shapes."""

from datetime import datetime, timedelta
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from pbem.games import Event, Frozen, Outcome

MARKER = "=== Write your reply above this line ==="

Kind = Literal["confirmation", "result", "refusal", "reminder", "turn", "receipt", "info"]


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
    ]
    about: str = ""


class Moved(Frozen):
    item: Literal["moved"] = "moved"
    steps: tuple[str, ...]
    events: tuple[Event, ...]
    ends_turn: bool
    by_operator: bool = False
    later: tuple[str, ...] = ()
    """Steps of the same mail that wait for a choice, and are to be sent again with it."""


class Previewed(Frozen):
    item: Literal["previewed"] = "previewed"
    prompt: int
    written: tuple[str, ...]
    """The orders that would play it for real."""
    steps: tuple[str, ...]
    unplayed: tuple[str, ...]
    """The step before which the preview had to stop."""
    events: tuple[Event, ...]
    view: JsonValue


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


class Timely(Frozen):
    """News of clocks, and of the operator's acts."""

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
        "paused",
        "resumed",
        "cancelled",
        "replaced",
        "unseated",
        "undone",
    ]
    about: str = ""
    other: str = ""
    seat: int | None = None
    when: datetime | None = None
    seconds: int = 0
    reason: str = ""


Standstill = Literal["pause", "vacation", "fault"]


class Timing(Frozen):
    """The reader's clock. It is never sealed, since each attempt to send reads it anew."""

    left: timedelta | None = None
    """Of the pace; less than nothing once the deadline has passed."""
    deadline: datetime | None = None
    reserve: timedelta = timedelta(0)
    cutoff: datetime | None = None
    """The earliest that a timeout could come."""
    standstill: Standstill | None = None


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


class Asked(Frozen):
    item: Literal["board", "history", "rules", "help", "games"]
    rules: str = ""


Why = Literal["unproven", "unclear", "again"]
"""`unclear`: the order had its ticket, but stood among talk. `again`: the last reply was no answer."""


class Confirm(Frozen):
    item: Literal["confirm"] = "confirm"
    confirmation: int
    orders: tuple[str, ...]
    held: bool
    """The mail had a ticket, but came from `sender`, which is not the player's."""
    sender: str | None = None
    adds_alias: bool = False
    why: Why = "unproven"


class Failure(Frozen):
    """For the operator."""

    item: Literal["failure"] = "failure"
    summary: str
    trace: str = ""


Item = Annotated[
    Happened | Moved | Previewed | Setting | Reminder | Timely | Refused | Asked | Confirm | Failure,
    Field(discriminator="item"),
]


class Told(Event):
    bot_for: int | None = None
    """The seat, still a player's, in which a bot chose the step."""


class Ending(Frozen):
    outcome: Outcome
    scores: tuple[int, ...]
    ended_by: str
    seed: str
    is_cancelled: bool = False


class Board(Frozen):
    """One game as one seat, or a spectator, may know it."""

    game: int
    rules: str
    rules_version: int
    players: tuple[str, ...]
    seat: int | None
    view: JsonValue
    turn: int
    to_move: tuple[int, ...]
    legal: tuple[str, ...]
    resigned: tuple[int, ...]
    pace_seconds: int | None
    seed_hash: str | None
    ending: Ending | None
    timeout: str = "wait"
    is_paused: bool = False
    timed_out: tuple[int, ...] = ()
    kept: tuple[int, ...] = ()
    """The seats that a caretaker plays without waiting."""
    away: tuple[tuple[int, datetime], ...] = ()
    has_played: bool = False
    auto: str | None = None
    news: tuple[Told, ...] = ()
    """What others have done since the reader last played."""
    history: tuple[Told, ...] = ()
    history_is_whole: bool = True


class Listed(Frozen):
    """A line in the answer to `games`."""

    game: int
    title: str
    opponents: tuple[str, ...]
    waiting_for: tuple[str, ...]
    my_turn: bool
    deadline: datetime | None
    is_paused: bool = False


class Notice(Frozen):
    kind: Kind
    code: str
    """Makes the Message-ID. In a mail to a player it is also the ticket."""
    address: str
    name: str | None
    """None for a stranger or the operator, who get no ticket."""
    items: tuple[Item, ...]
    zone: str = "UTC"
    board: Board | None = None
    games: tuple[Listed, ...] = ()
    in_reply_to: str | None = None
    unsubscribe_code: str | None = None
