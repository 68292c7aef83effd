"""The orders. The grammar, `help` and the reserved names all come from this table."""

from dataclasses import dataclass
from enum import StrEnum


class Verb(StrEnum):
    """In the order in which `help` lists them. Their descriptions are in templates/parts/help.j2."""

    STEP = "step"
    HOLD = "hold"
    PREVIEW = "preview"
    AUTO = "auto"
    BOARD = "board"
    HISTORY = "history"
    RULES = "rules"
    RESIGN = "resign"
    EXTEND = "extend"
    VACATION = "vacation"
    GAMES = "games"
    HELP = "help"
    SET = "set"
    YES = "yes"
    NO = "no"
    STOP = "stop"
    START = "start"


SPELLINGS = {verb.value: verb for verb in Verb if verb is not Verb.STEP} | {
    "unsubscribe": Verb.STOP,
    "yep": Verb.YES,
    "yeah": Verb.YES,
    "confirm": Verb.YES,
    "nope": Verb.NO,
}

CHANGES_POSITION = frozenset((Verb.STEP, Verb.AUTO, Verb.RESIGN))
MANNERS = frozenset((Verb.HOLD, Verb.PREVIEW))
"""They say how all the steps of their mail are meant."""
SWITCHES_MAIL = frozenset((Verb.STOP, Verb.START))
CHANGES_ACCOUNT = SWITCHES_MAIL | {Verb.SET, Verb.VACATION}
QUESTIONS = frozenset((Verb.BOARD, Verb.HISTORY, Verb.RULES, Verb.GAMES, Verb.HELP))
ANSWERS = frozenset((Verb.YES, Verb.NO))
NEEDS_GAME = CHANGES_POSITION | {Verb.BOARD, Verb.HISTORY, Verb.EXTEND}

# A player's name is for good, so the words that the language has yet to use are kept free too.
_KEPT_FREE = (
    "accept address challenge decline delete if join leave lobby note offer open "
    "record rematch say signup standings then undo unwatch watch"
)
RESERVED_NAMES = frozenset((*SPELLINGS, *_KEPT_FREE.split(), "me", "you"))

SETTINGS = ("timezone", "quiet", "autoclaim")
MOST_ORDERS = 100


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
