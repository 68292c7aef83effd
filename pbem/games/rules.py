"""The interface between pbem and one kind of game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, JsonValue

from pbem.errors import PbemError
from pbem.games.chance import Chance
from pbem.games.pictures import Picture


class Frozen(BaseModel):
    """The base of options, states and views: immutable, and stored as JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def changed(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)


class Refusal(PbemError):
    """A step that was not played. The player reads the message: it names the rule and the way out."""


class Unreadable(Refusal):
    """The text is no step of this game."""


class Ambiguous(Refusal):
    """The text could mean more than one step."""


class Illegal(Refusal):
    """The step is clear, but the rules forbid it here."""


class TooEarly(Illegal):
    """The step must wait for a choice that a reveal calls for. Right after that reveal it is no fault."""


class Event(Frozen):
    """Something that a step made happen. The game's templates put it into words."""

    kind: str
    seat: int | None = None
    facts: Mapping[str, JsonValue] = {}
    only_for: tuple[int, ...] | None = None
    """The seats that may know of it; None for everybody, spectators too."""

    def shown_to(self, seat: int | None) -> bool:
        return self.only_for is None or seat in self.only_for


class Outcome(Frozen):
    winners: tuple[int, ...]
    """No seat in a draw, several in a shared win."""
    ranks: tuple[int, ...]
    """Each seat's place, from 1. Equal seats share a place."""

    @classmethod
    def ranked(cls, merits: Sequence[Any], *, level_is_draw: bool = False) -> Self:
        """From one comparable value a seat, the highest being best."""
        ranks = tuple(1 + sum(other > merit for other in merits) for merit in merits)
        drawn = level_is_draw and max(ranks) == 1
        return cls(winners=() if drawn else tuple(s for s, r in enumerate(ranks) if r == 1), ranks=ranks)


OptionsT = TypeVar("OptionsT", bound=Frozen)
StateT = TypeVar("StateT", bound=Frozen)
ViewT = TypeVar("ViewT", bound=Frozen)

Bot = Callable[[ViewT, Sequence[str], Chance], str]
"""Chooses one of the legal steps, knowing only its seat's view."""


@dataclass(frozen=True)
class Played(Generic[StateT]):
    """What one step led to."""

    state: StateT
    events: tuple[Event, ...] = ()
    ends_turn: bool = True
    """False if the same turn goes on, under the same clock."""
    reveal: bool = False
    """It showed something hidden or random, so it is never rolled back."""
    secret: bool = False
    """Other seats may not know which step it was until the game is over."""


class Rules(ABC, Generic[OptionsT, StateT, ViewT]):
    """One kind of game. Every method is pure: no I/O, no clock, and no chance but that handed in.

    A step is a string in the game's one canonical notation, in lower case.
    """

    name: ClassVar[str]
    """As in the entry point and on the command line."""
    title: ClassVar[str]
    seats: ClassVar[range]
    latest_version: ClassVar[int] = 1
    """Raise it with any change that would replay a stored game differently, and branch on `version`."""
    templates: ClassVar[Path | None] = None
    """The folder of the game's templates, if it is not pbem's own `templates/games/NAME`."""

    drawing: ClassVar[object] = None
    """What the templates get as `draw`: pure functions that lay a view out as lines or as pictures."""
    setup_parts: ClassVar[tuple[str, ...]] = ()
    """The names that `setup_left` can give, each one word. `auto` takes them."""

    allows_conditionals: ClassVar[bool] = False
    """Whether players may give `if ... then ...`. Only where a turn is one step and nothing is hidden."""

    options_type: type[OptionsT]
    state_type: type[StateT]
    view_type: type[ViewT]

    def __init_subclass__(cls) -> None:
        """The three models are those of `Rules[Options, State, View]`."""
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            if get_origin(base) is Rules:
                cls.options_type, cls.state_type, cls.view_type = get_args(base)

    def __init__(self, version: int | None = None) -> None:
        self.version = self.latest_version if version is None else version

    @abstractmethod
    def start(self, options: OptionsT, seats: int, chance: Chance) -> StateT: ...

    @abstractmethod
    def to_move(self, state: StateT) -> tuple[int, ...]:
        """The seats that may play a step now: often one, sometimes several, none at the end."""

    @abstractmethod
    def legal(self, state: StateT, seat: int) -> list[str]:
        """Every next step of a seat that is to move, once each."""

    @abstractmethod
    def is_step(self, text: str) -> bool:
        """Whether all of `text` is plainly meant as a step, even a mistyped or illegal one.

        Other lines of a mail are passed over, so say no to anything that could be a greeting or
        a signature. `text` is in lower case, without courtesy words or punctuation but for `-`.
        """

    @abstractmethod
    def play(self, state: StateT, seat: int, step: str, chance: Chance) -> Played[StateT]:
        """Play a step of a seat that is to move. Raises `Illegal`."""

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """What a seat, or with None a spectator, may know. Build it up; never delete secrets."""

    @abstractmethod
    def scores(self, state: StateT) -> tuple[int, ...]:
        """Each seat's score. Shown only once the game is over, which a resignation can make it."""

    def read(self, state: StateT, seat: int, text: str) -> str:
        """The step that `text` means. Raises a `Refusal` rather than guess."""
        if not self.is_step(text):
            raise Unreadable(f"That is no step of {self.title}.")
        return text

    def outcome(self, state: StateT) -> Outcome | None:
        """None until the game is over."""
        return None if self.to_move(state) else Outcome.ranked(self.scores(state))

    def expand(self, state: StateT, seat: int, text: str) -> Sequence[str] | None:
        """The texts that a shorthand stands for; None if `text` is one step. May raise a `Refusal`.

        Each is expanded and read only when those before it have been played.
        """
        return None

    def closing(self, state: StateT, seat: int, last: str) -> str | None:
        """The step that ends the turn, if a mail whose last step was `last` may be taken to mean it."""
        return None

    def hints(self, state: StateT, seat: int, text: str) -> Collection[str]:
        """If a sentence of talk might be meant as a step of this turn, the words that step would have.

        The mail is then refused, unless one of its steps has them all. `text` is as for `is_step`.
        """
        return ()

    def claims(self, state: StateT, seat: int, coming: Sequence[str]) -> Sequence[str]:
        """Steps that only score, for `set autoclaim on` to play before the texts that are `coming`."""
        return ()

    def setup_left(self, state: StateT) -> Sequence[str]:
        """The parts of the set-up that are still to be played, the present one first."""
        return ()

    def bots(self) -> Mapping[str, Bot[ViewT]]:
        """The game's own bots by name, weakest first. Every game also has `bot-random`."""
        return {}

    def picture(self, view: ViewT) -> Picture | None:
        """The whole board, however large, for `pbem game show --picture`."""
        return None

    def fixes_chance(self, options: OptionsT) -> bool:
        """Whether these options choose what the seed would otherwise decide."""
        return False


AnyRules = Rules[Any, Any, Any]
