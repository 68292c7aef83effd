"""This module defines Takenoko's options, state and view."""

from typing import Literal

from pbem.games import Frozen
from pbem.games.takenoko.components import CARDS, CARDS_TO_END, EMPEROR_POINTS
from pbem.games.takenoko.garden import Garden

Due = Literal["weather", "rain", "storm", "clouds", "place"]


def effect_of(face: str) -> str | None:
    """Return the step that a face of the die calls for, or None if it needs none."""
    return None if face in ("sun", "wind") else face


class Options(Frozen):
    advanced: bool = False
    weather: bool = True


class Store(Frozen):
    """A store holds what lies face up in front of one player."""

    channels: int = 0
    chips: tuple[str, ...] = ()
    eaten: tuple[str, ...] = ()
    claimed: tuple[str, ...] = ()


class Table(Frozen):
    """The table holds all that every player can see."""

    options: Options
    garden: Garden
    stores: tuple[Store, ...]
    channels_left: int
    chips_left: tuple[str, ...]
    mover: int = 0
    round: int = 1
    rolled: str | None = None
    weather: str | None = None
    """This is the face that applies: the one rolled, or the one that the player picked."""
    due: Due | None = None
    """This must be settled before the next action."""
    actions: tuple[str, ...] = ()
    has_begun: bool = False
    """This is True once the turn has had a step."""
    emperor: int | None = None
    idle_turns: int = 0
    """This counts the turns since the last claim, including the current one."""
    over: bool = False

    @property
    def seats(self) -> int:
        return len(self.stores)

    @property
    def store(self) -> Store:
        return self.stores[self.mover]

    @property
    def cards_to_end(self) -> int:
        return CARDS_TO_END[self.seats]

    @property
    def actions_left(self) -> int:
        return (3 if self.weather == "sun" else 2) - len(self.actions)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            self.points(seat) + EMPEROR_POINTS * (seat == self.emperor) for seat in range(self.seats)
        )

    def points(self, seat: int, deck: str | None = None) -> int:
        cards = (CARDS[name] for name in self.stores[seat].claimed)
        return sum(card.points for card in cards if deck in (None, card.deck))


Hand = dict[int, str]
"""A hand maps numbers to cards. A card keeps its number, so one claim does not renumber the next."""


class State(Table):
    hands: tuple[Hand, ...]
    pile: tuple[str, ...]
    decks: dict[str, tuple[str, ...]]
    """The top card of a deck comes first, and so does the top plot of the pile."""
    drawn: tuple[str, ...] = ()
    """The mover is choosing among these plots."""
    just_claimed: Hand
    """These cards were claimed this turn. Their numbers are not given to new cards until it ends."""

    @property
    def hand(self) -> Hand:
        return self.hands[self.mover]


class View(Table):
    seat: int | None
    hand: Hand
    drawn: tuple[str, ...]
    open_actions: tuple[str, ...]
    """The mover can take these actions once the weather, or a drawn plot, is settled."""
    open_decks: tuple[str, ...]
    hand_decks: tuple[tuple[str, ...], ...]
    """These are the decks that each seat's cards come from, which their backs show."""
    plots_left: int
    cards_left: dict[str, int]
