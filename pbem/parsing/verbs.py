"""Define the verbs, and an order as the parser finds it. `pbem.orders` has each verb's specification."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Verb(StrEnum):
    """`help` lists them in this order. Their values are stored with a confirmation."""

    STEP = auto()
    HOLD = auto()
    PREVIEW = auto()
    AUTO = auto()
    HINT = auto()
    IF = auto()
    SAY = auto()
    NOTE = auto()
    BOARD = auto()
    HISTORY = auto()
    RULES = auto()
    RECORD = auto()
    OFFER = auto()
    UNDO = auto()
    ACCEPT = auto()
    DECLINE = auto()
    EXTEND = auto()
    SUBSTITUTE = auto()
    RESIGN = auto()
    REMATCH = auto()
    REPORT = auto()
    GAMES = auto()
    NEXT = auto()
    CHALLENGE = auto()
    OPEN = auto()
    LOBBY = auto()
    JOIN = auto()
    LEAVE = auto()
    WATCH = auto()
    UNWATCH = auto()
    STANDINGS = auto()
    STATS = auto()
    EVENTS = auto()
    ENTER = auto()
    WITHDRAW = auto()
    TABLE = auto()
    CLIMB = auto()
    HELP = auto()
    SIGNUP = auto()
    VACATION = auto()
    SET = auto()
    ADDRESS = auto()
    MY_DATA = "my data"
    ORGANISER = auto()
    MUTE = auto()
    UNMUTE = auto()
    YES = auto()
    NO = auto()
    STOP = auto()
    START = auto()
    DELETE = auto()


WORDS = tuple(verb for verb in Verb if verb is not Verb.STEP)
"""The verbs that players write. A step has none."""
CHANGES_POSITION = frozenset((Verb.STEP, Verb.AUTO, Verb.RESIGN))
ABOUT_NEW_GAMES = frozenset((Verb.CHALLENGE, Verb.OPEN, Verb.JOIN))
MANNERS = frozenset((Verb.HOLD, Verb.PREVIEW))
"""These say how all the steps of their message are meant."""
SPEECH = frozenset((Verb.SAY, Verb.NOTE))
ANSWERS = frozenset((Verb.YES, Verb.NO))
RESPONSES = frozenset((Verb.ACCEPT, Verb.DECLINE))

CLEAR = "clear"
SETTINGS = (
    "name",
    "language",
    "timezone",
    "quiet",
    "digest",
    "format",
    "receipts",
    "reminders",
    "brief",
    "autoclaim",
    "talk",
)
MOST_ORDERS = 100
MOST_TALK = 2000
"""The most characters of `say` in one message, and of one seat's notes."""


@dataclass(frozen=True)
class Order:
    verb: Verb
    text: str = ""
    """The words of a step, or the words after the verb."""
    game: int | None = None
    is_sure: bool = True
    """False if it may be mere talk, so that it must be confirmed."""

    @property
    def written(self) -> str:
        return self.text if self.verb is Verb.STEP else f"{self.verb} {self.text}".strip()
