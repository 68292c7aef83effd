"""This module defines the interface between pbem and one kind of game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, JsonValue

from pbem.errors import PbemError
from pbem.games.chance import Chance
from pbem.games.pictures import Picture, Tap
from pbem.i18n import N_
from pbem.wording import Wording

_MOST_BUTTONS = 24


class Frozen(BaseModel):
    """Options, states and views derive from this class. They are immutable, and are stored as JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def changed(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)


class Refusal(PbemError):
    """A step was not played. The player reads the message, so it should name the rule and what to do."""


class Unreadable(Refusal):
    """The text is not a step of this game."""


class Ambiguous(Refusal):
    """The text could mean more than one step."""


class Incomplete(Ambiguous):
    """The text is the start of a step that could be played. The game's `completions.j2` offers the rest."""

    def __init__(self, message: str | Wording, start: str) -> None:
        super().__init__(message)
        self.start = start


class Illegal(Refusal):
    """The step is clear, but the rules forbid it here."""


class TooEarly(Illegal):
    """The step must wait for a choice that follows a reveal. Right after that reveal, this is no mistake."""


class Event(Frozen):
    """An event is something that a step made happen. The game's templates put it into words."""

    kind: str
    seat: int | None = None
    facts: Mapping[str, JsonValue] = {}
    only_for: tuple[int, ...] | None = None
    """Only these seats may know of the event. None means everybody, including spectators."""

    def shown_to(self, seat: int | None) -> bool:
        return self.only_for is None or seat in self.only_for


class Outcome(Frozen):
    winners: tuple[int, ...]
    """A draw has no winner, and a shared win has several."""
    ranks: tuple[int, ...]
    """Each seat has a place, counted from 1. Tied seats share a place."""

    @classmethod
    def ranked(cls, merits: Sequence[Any], *, level_is_draw: bool = False) -> Self:
        """Make an outcome from one sort key for each seat. The highest key is the best."""
        ranks = tuple(1 + sum(other > merit for other in merits) for merit in merits)
        drawn = level_is_draw and max(ranks) == 1
        return cls(winners=() if drawn else tuple(s for s, r in enumerate(ranks) if r == 1), ranks=ranks)


OptionsT = TypeVar("OptionsT", bound=Frozen)
StateT = TypeVar("StateT", bound=Frozen)
ViewT = TypeVar("ViewT", bound=Frozen)

Bot = Callable[[ViewT, Sequence[str], Chance], str]
"""A bot chooses one of the legal steps, knowing only its seat's view."""


@dataclass(frozen=True)
class Played(Generic[StateT]):
    """This is the result of playing one step."""

    state: StateT
    events: tuple[Event, ...] = ()
    ends_turn: bool = True
    """This is False if the same turn goes on, under the same clock."""
    reveal: bool = False
    """This is True if the step showed something hidden or random. Only an undo goes back past it."""
    secret: bool = False
    """This is True if other seats may not know which step it was until the game is over."""


@dataclass(frozen=True)
class Wishes:
    """This is what one mail asks of a set-up in advance."""

    steps: Sequence[str]
    """These canonical steps are kept secret. Whenever the seat is to move, the first legal one is played."""
    now: Sequence[str] = ()
    """These texts of the mail are no wishes, and are played at once."""
    part: str = ""
    """An `auto` beside the wishes means only this part of the set-up. An empty string means all of it."""
    has_auto: bool = False
    """The texts themselves end in `auto`."""
    is_timeless: bool = True
    """The mail means the same all through the set-up, so a ticket of any prompt will do."""


class Rules(ABC, Generic[OptionsT, StateT, ViewT]):
    """A subclass defines one kind of game. Every method is pure: no I/O, no clock, no chance of its own.

    A step is a string in the game's one canonical notation, in lower case.
    """

    name: ClassVar[str]
    """The entry point and the command line call the game by this name."""
    title: ClassVar[str]
    seats: ClassVar[range]
    latest_version: ClassVar[int] = 1
    """Raise this with any change that would replay a stored game differently, and branch on `version`."""
    templates: ClassVar[Path | None] = None
    """The game's templates are in this folder. None stands for pbem's own `templates/games/NAME`."""
    catalogs: ClassVar[Path | None] = None
    """The game's translations are in this folder, as `LANGUAGE/LC_MESSAGES/NAME.po` or `.mo`."""

    drawing: ClassVar[object] = None
    """The templates get this object as `draw`. It has pure functions that lay out text and pictures."""
    setup_parts: ClassVar[tuple[str, ...]] = ()
    """These are the one-word names that `setup_left` can return. The order `auto` accepts them."""

    allows_conditionals: ClassVar[bool] = False
    """Set this to allow `if ... then ...` orders, but only if a turn is one step and nothing is hidden."""

    options_type: type[OptionsT]
    state_type: type[StateT]
    view_type: type[ViewT]

    def __init_subclass__(cls) -> None:
        """Take the three model classes from the arguments of `Rules[Options, State, View]`."""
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
        """Return the seats that may play a step: usually one, sometimes several, and none at the end."""

    @abstractmethod
    def legal(self, state: StateT, seat: int) -> list[str]:
        """List every step that a seat may play next, once each. The seat is one that is to move."""

    @abstractmethod
    def is_step(self, text: str) -> bool:
        """Return whether all of `text` is plainly meant as a step, even a mistyped or illegal one.

        Other lines of a mail are ignored, so return False for anything that could be a greeting or
        a signature. `text` is in lower case, without courtesy words or punctuation other than `-`.
        """

    @abstractmethod
    def play(self, state: StateT, seat: int, step: str, chance: Chance) -> Played[StateT]:
        """Play a step for a seat that is to move, or raise `Illegal`."""

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """Return what a seat or a spectator (None) may know. Add what is allowed; never delete secrets."""

    @abstractmethod
    def scores(self, state: StateT) -> tuple[int, ...]:
        """Return each seat's score. It is shown once the game is over, perhaps early by a resignation."""

    def read(self, state: StateT, seat: int, text: str) -> str:
        """Return the canonical step that `text` means. Raise a `Refusal` rather than guess."""
        if not self.is_step(text):
            raise Unreadable(N_("That is no step of %(game)s."), game=self.title)
        return text

    def pick(self, state: StateT, seat: int, text: str) -> StateT | None:
        """If the step that `text` was read as would take the twin of the piece named, reorder the state.

        This is for equal pieces that only their holder can tell apart. A record replays without it, so it
        must change nothing that the game's course depends on.
        """
        return None

    def in_words(self, step: str) -> str:
        """Return a canonical step as mails quote it, in words that `read` understands."""
        return step

    def outcome(self, state: StateT) -> Outcome | None:
        """Return the outcome, or None until the game is over."""
        return None if self.to_move(state) else Outcome.ranked(self.scores(state))

    def expand(self, state: StateT, seat: int, text: str) -> Sequence[str] | None:
        """Return the texts that a shorthand stands for, or None if `text` is one step.

        Each is expanded and read only after those before it are played. This may raise a `Refusal`.
        """
        return None

    def closing(self, state: StateT, seat: int, last: str) -> str | None:
        """Return the step that ends the turn, if a mail that stops after `last` can be taken to mean it."""
        return None

    def hints(self, state: StateT, seat: int, text: str) -> Collection[str]:
        """If a sentence of talk might be meant as a step, return the words that the step would have.

        The player is then asked, unless the steps have them all. `text` is as for `is_step`.
        """
        return ()

    def claims(self, state: StateT, seat: int, coming: Sequence[str]) -> Sequence[str]:
        """Return steps that only score, which `set autoclaim on` plays before the texts in `coming`."""
        return ()

    def topics(self, view: ViewT) -> Collection[str]:
        """Name what a seat that is to move meets in this view, and may need to have explained once."""
        return ()

    def setup_left(self, state: StateT) -> Sequence[str]:
        """Return the parts of the set-up that are still to be played, the current one first."""
        return ()

    def wishes(self, state: StateT, seat: int, texts: Sequence[str]) -> Wishes | None:
        """Return what a mail's texts ask of the set-up in advance, or None if they are an ordinary move.

        This is called only during the set-up, for any seat, and may raise a `Refusal`.
        """
        return None

    def bots(self) -> Mapping[str, Bot[ViewT]]:
        """Return the game's own bots by name, weakest first. Every game also has `bot-random`."""
        return {}

    def picture(self, view: ViewT) -> Picture | None:
        """Return the whole board as one picture, however large, for its page and the command line."""
        return None

    def taps(self, view: ViewT, legal: Sequence[str]) -> Iterable[tuple[str, Sequence[Tap]]]:
        """Pair each legal step with the taps that choose it on a board page. A step may have several ways.

        No way may be the start of another. By default a step is one button, or in a long list two.
        """
        if len(legal) <= _MOST_BUTTONS:
            return [(step, [Tap(self.in_words(step))]) for step in legal]
        return [(step, [Tap(step.split()[0]), Tap(self.in_words(step))]) for step in legal]

    def fixes_chance(self, options: OptionsT) -> bool:
        """Return whether these options choose what the seed would otherwise decide."""
        return False


AnyRules = Rules[Any, Any, Any]
