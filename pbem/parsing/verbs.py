"""The orders. The grammar, `help` and the reserved names all come from this table."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal


class Verb(StrEnum):
    STEP = auto()
    HOLD = auto()
    PREVIEW = auto()
    AUTO = auto()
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
    RESIGN = auto()
    REMATCH = auto()
    GAMES = auto()
    CHALLENGE = auto()
    OPEN = auto()
    LOBBY = auto()
    JOIN = auto()
    LEAVE = auto()
    WATCH = auto()
    UNWATCH = auto()
    STANDINGS = auto()
    HELP = auto()
    SIGNUP = auto()
    VACATION = auto()
    SET = auto()
    ADDRESS = auto()
    YES = auto()
    NO = auto()
    STOP = auto()
    START = auto()
    DELETE = auto()


@dataclass(frozen=True)
class Command:
    group: Literal["turn", "game", "club", "account"]
    examples: tuple[str, ...]
    needs_words: bool = False
    """Its word alone is talk."""


# In the order in which `help` lists them. Their descriptions are in templates/parts/meanings.j2.
COMMANDS = {
    Verb.HOLD: Command("turn", ("irrigate; hold",)),
    Verb.PREVIEW: Command("turn", ("preview a1",)),
    Verb.AUTO: Command("turn", ("auto",)),
    Verb.IF: Command("turn", ("if b1 then c2", "if b1 then c2 if c1 then b4", "if clear"), needs_words=True),
    Verb.SAY: Command("game", ("say Good luck!",), needs_words=True),
    Verb.NOTE: Command("game", ("note Mind the corner", "note clear"), needs_words=True),
    Verb.BOARD: Command("game", ("board", "#12 board")),
    Verb.HISTORY: Command("game", ("history",)),
    Verb.RULES: Command("game", ("rules",)),
    Verb.RECORD: Command("game", ("record",)),
    Verb.OFFER: Command("game", ("offer draw",), needs_words=True),
    Verb.UNDO: Command("game", ("undo",)),
    Verb.ACCEPT: Command("game", ("accept", "accept as Zoe")),
    Verb.DECLINE: Command("game", ("decline",)),
    Verb.EXTEND: Command("game", ("extend 2d",)),
    Verb.RESIGN: Command("game", ("resign",)),
    Verb.REMATCH: Command("game", ("rematch",)),
    Verb.GAMES: Command("club", ("games",)),
    Verb.CHALLENGE: Command(
        "club", ("challenge GAME Ben", "challenge GAME zoe@example.com pace=3d", "challenge GAME bot")
    ),
    Verb.OPEN: Command("club", ("open GAME 2", "open GAME 2 pace=2d public=yes"), needs_words=True),
    Verb.LOBBY: Command("club", ("lobby",)),
    Verb.JOIN: Command("club", ("join 12",)),
    Verb.LEAVE: Command("club", ("leave 12",)),
    Verb.WATCH: Command("club", ("watch 12",)),
    Verb.UNWATCH: Command("club", ("unwatch 12",)),
    Verb.STANDINGS: Command("club", ("standings", "standings GAME")),
    Verb.HELP: Command("club", ("help", "help challenge")),
    Verb.SIGNUP: Command("account", ("signup Zoe",)),
    Verb.VACATION: Command("account", ("vacation 10d", "vacation until 20 Jan", "vacation off")),
    Verb.SET: Command("account", ("set", "set timezone Paris")),
    Verb.ADDRESS: Command(
        "account", ("address add me@example.net", "address remove old@example.net"), needs_words=True
    ),
    Verb.YES: Command("account", ("yes",)),
    Verb.NO: Command("account", ("no",)),
    Verb.STOP: Command("account", ("stop",)),
    Verb.START: Command("account", ("start",)),
    Verb.DELETE: Command("account", ("delete me",), needs_words=True),
}

SPELLINGS = {verb.value: verb for verb, command in COMMANDS.items() if not command.needs_words} | {
    "unsubscribe": Verb.STOP,
    "yep": Verb.YES,
    "yeah": Verb.YES,
    "confirm": Verb.YES,
    "nope": Verb.NO,
    "accepted": Verb.ACCEPT,
    "declined": Verb.DECLINE,
    "takeback": Verb.UNDO,
    "ratings": Verb.STANDINGS,
    "settings": Verb.SET,
}
"""The words that are an order by themselves."""

CHANGES_POSITION = frozenset((Verb.STEP, Verb.AUTO, Verb.RESIGN))
MANNERS = frozenset((Verb.HOLD, Verb.PREVIEW))
"""They say how all the steps of their mail are meant."""
ASIDES = frozenset((Verb.SAY, Verb.IF, Verb.OFFER))
"""They go with the steps of their mail, and wait if those are not played."""
SPEECH = frozenset((Verb.SAY, Verb.NOTE))
SWITCHES_MAIL = frozenset((Verb.STOP, Verb.START))
SHOWS_GAME = frozenset((Verb.BOARD, Verb.HISTORY, Verb.RECORD))
QUESTIONS = SHOWS_GAME | {Verb.RULES, Verb.GAMES, Verb.HELP, Verb.LOBBY, Verb.STANDINGS}
ANSWERS = frozenset((Verb.YES, Verb.NO))
RESPONSES = frozenset((Verb.ACCEPT, Verb.DECLINE))
NEEDS_SEAT = CHANGES_POSITION | ASIDES | {Verb.NOTE, Verb.UNDO, Verb.EXTEND, Verb.REMATCH}
NEEDS_GAME = NEEDS_SEAT | SHOWS_GAME
TAKES_NUMBER = frozenset((Verb.JOIN, Verb.LEAVE, Verb.WATCH, Verb.UNWATCH))
"""Of a game that need not be the sender's."""

RESERVED_NAMES = frozenset((*COMMANDS, *SPELLINGS, *"then me you and with against vs for".split()))

SETTINGS = ("name", "timezone", "quiet", "format", "receipts", "reminders", "autoclaim")
TOPICS = ("moves", "time", "options", "bots")
"""For `help`, besides the orders and the games."""
MOST_ORDERS = 100
MOST_TALK = 2000
"""Characters of `say` in one mail, and of one seat's notes."""


@dataclass(frozen=True)
class Order:
    verb: Verb
    text: str = ""
    """The words of a step, or those after the verb."""
    game: int | None = None
    """The game that it names with `#12`."""
    is_sure: bool = True
    """False if it may be mere talk, so that it waits for a `yes`."""

    @property
    def written(self) -> str:
        return self.text if self.verb is Verb.STEP else f"{self.verb} {self.text}".strip()

    def as_written_for(self, game: int | None) -> str:
        """In a mail about that game."""
        if self.game and self.verb in TAKES_NUMBER:
            return f"{self.verb} {self.game}"
        is_elsewhere = self.game not in (None, game) and self.verb in NEEDS_GAME | RESPONSES
        return f"#{self.game} {self.written}" if is_elsewhere else self.written
