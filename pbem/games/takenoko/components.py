"""This module defines the plots, cards, chips and other pieces in the box."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem.games.takenoko.cells import Point

COLOURS = ("green", "yellow", "pink")
IMPROVEMENTS = ("enclosure", "fertilizer", "watershed")
DECKS = ("plot", "gardener", "panda")
WEATHERS = ("sun", "rain", "wind", "storm", "clouds")
FACES = (*WEATHERS, "choice")
ACTIONS = ("plot", "irrigate", "gardener", "panda", "objective")

TALLEST = 4
HAND_LIMIT = 5
CHANNELS = 20
CHIPS = tuple(kind for kind in IMPROVEMENTS for _ in range(3))
EMPEROR_POINTS = 2
CARDS_TO_END = {2: 9, 3: 8, 4: 7}
IDLE_ROUNDS = 20
"""This many rounds without a claim end a game, because hands can fill with cards that cannot be met."""

# Each colour has this many plain plots, and then this many with each improvement.
_PLOT_COUNTS = {"green": (6, 2, 1, 2), "yellow": (6, 1, 1, 1), "pink": (4, 1, 1, 1)}
PLOTS = tuple(
    f"{colour}-{improvement}".rstrip("-")
    for colour, counts in _PLOT_COUNTS.items()
    for improvement, count in zip(("", *IMPROVEMENTS), counts, strict=True)
    for _ in range(count)
)

_SHAPES = {
    "line": ((0, 0), (0, 1), (0, 2)),
    "bend": ((0, 0), (-1, 1), (-1, 2)),
    "triangle": ((0, 0), (0, 1), (-1, 1)),
    "diamond": ((0, 0), (0, 1), (-1, 1), (-1, 2)),
}


class Card(NamedTuple):
    name: str
    deck: str
    points: int
    colours: tuple[str, ...]
    """There is one colour for each plot of a shape, stalk of a gardener card, or section of a panda card."""
    shape: tuple[Point, ...] = ()
    height: int = 0
    improvement: str | None = None
    """A stalk's plot must have this improvement. "" means that it must have none, and None allows any."""
    copies: int = 1


def _cards() -> Iterator[Card]:
    for rarity, colour in enumerate(COLOURS):
        for name, shape in _SHAPES.items():
            yield Card(
                f"plot-{name}-{colour}", "plot", len(shape) - 1 + rarity, (colour,) * len(shape), shape
            )
        for kind, points in (("fertilizer", 3), ("watershed", 4), ("enclosure", 4), ("", 5)):
            name = f"gardener-{colour}-{kind or 'none'}"
            yield Card(name, "gardener", points + rarity, (colour,), height=TALLEST, improvement=kind)
        yield Card(f"gardener-{colour}-group", "gardener", 8 - rarity, (colour,) * (4 - rarity), height=3)
        yield Card(f"panda-{colour}", "panda", 3 + rarity, (colour, colour), copies=5 - rarity)
    for one, other, points in (("green", "yellow", 3), ("green", "pink", 4), ("pink", "yellow", 5)):
        yield Card(
            f"plot-diamond-{one}-{other}", "plot", points, (one, one, other, other), _SHAPES["diamond"]
        )
    yield Card("panda-mixed", "panda", 6, COLOURS, copies=3)


CARDS = {card.name: card for card in _cards()}


def deck_of(deck: str) -> list[str]:
    return [name for name in sorted(CARDS) if CARDS[name].deck == deck for _ in range(CARDS[name].copies)]
