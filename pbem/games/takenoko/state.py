"""Options, state and view."""

from typing import Literal

from pbem.games import Frozen
from pbem.games.takenoko.components import CARDS, CARDS_TO_END, EMPEROR_POINTS
from pbem.games.takenoko.garden import Garden

Due = Literal["weather", "rain", "storm", "clouds", "place"]


def effect_of(face: str) -> str | None:
    """What is due once a face counts."""
    return None if face in ("sun", "wind") else face


class Options(Frozen):
    advanced: bool = False
    weather: bool = True


class Store(Frozen):
    """What lies in the open in front of a player."""

    channels: int = 0
    chips: tuple[str, ...] = ()
    eaten: tuple[str, ...] = ()
    claimed: tuple[str, ...] = ()


class Table(Frozen):
    """All that lies in the open."""

    options: Options
    garden: Garden
    stores: tuple[Store, ...]
    channels_left: int
    chips_left: tuple[str, ...]
    mover: int = 0
    round: int = 1
    rolled: str | None = None
    weather: str | None = None
    """The face that counts: the one rolled, or the one picked."""
    due: Due | None = None
    """What must be settled before the next action."""
    actions: tuple[str, ...] = ()
    has_begun: bool = False
    """Whether the turn has had a step."""
    emperor: int | None = None
    idle_turns: int = 0
    """Since the last claim, this turn included."""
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
"""By number. A card keeps its number, so that one claim does not change what the next one means."""


class State(Table):
    hands: tuple[Hand, ...]
    pile: tuple[str, ...]
    decks: dict[str, tuple[str, ...]]
    """Like the pile, top first."""
    drawn: tuple[str, ...] = ()
    """The plots that the mover is choosing from."""
    just_claimed: Hand
    """In this turn. Of two cards alike, a claim may have taken the one with the other number."""

    @property
    def hand(self) -> Hand:
        return self.hands[self.mover]


class View(Table):
    seat: int | None
    hand: Hand
    drawn: tuple[str, ...]
    open_actions: tuple[str, ...]
    """For the mover: those that can be taken once the weather, or a drawn plot, is settled."""
    open_decks: tuple[str, ...]
    hand_decks: tuple[tuple[str, ...], ...]
    """The backs of each seat's cards."""
    plots_left: int
    cards_left: dict[str, int]
