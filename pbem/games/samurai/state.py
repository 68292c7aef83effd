"""This module defines Samurai's options, state and view."""

from typing import Literal, NamedTuple

from pydantic import field_validator

from pbem.games import Frozen
from pbem.games.samurai.islands import Islands, islands
from pbem.games.samurai.tiles import KINDS, TILES

Stage = Literal["figures", "hands", "tiles", "over"]
Counts = tuple[int, ...]
"""The three counts are of helmets, Buddhas and rice."""


class Options(Frozen):
    rules: Literal["basic", "published"] = "basic"
    hands: Literal["choose", "random"] = "choose"
    figures: Literal["choose", "random"] = "choose"
    captures: Literal["book", "open"] = "book"

    @field_validator("*", mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value


class Laid(NamedTuple):
    seat: int
    tile: str


class Table(Frozen):
    """The table holds all that every player can see."""

    options: Options
    seats: int
    stage: Stage
    figures: dict[str, tuple[str, ...]]
    """Empty settlements are left out."""
    laid: dict[str, Laid]
    aside: Counts = (0, 0, 0)
    mover: int = 0
    round: int = 1
    played: tuple[str, ...] = ()
    """These tiles have been played in the current turn."""

    @property
    def islands(self) -> Islands:
        return islands(self.seats)

    @property
    def standing(self) -> Counts:
        kinds = [kind for figures in self.figures.values() for kind in figures]
        return tuple(kinds.count(kind) for kind in KINDS)

    @property
    def stock(self) -> Counts:
        """Return how many figures of each kind are still to be placed. This holds only during the set-up."""
        return tuple(self.islands.figures_a_kind - count for count in self.standing)

    @property
    def normal_played(self) -> str | None:
        return next((tile for tile in self.played if not TILES[tile].is_fast), None)

    def free(self, terrain: str) -> list[str]:
        return [name for name in self.islands.of[terrain] if name not in self.laid]

    def free_around(self, name: str, terrain: str = "land") -> list[str]:
        return [other for other in self.islands.around[terrain][name] if other not in self.laid]

    def to_fill(self) -> list[str]:
        """List where the next figure may go. Cities come first, so that none is left with two of a kind."""
        for terrain in ("city", "village"):
            names = self.islands.of[terrain]
            if open_ones := [n for n in names if len(self.figures.get(n, ())) < self.islands.hexes[n].room]:
                return open_ones
        return []

    def kinds_for(self, name: str) -> list[str]:
        present = self.figures.get(name, ())
        return [kind for kind, left in zip(KINDS, self.stock, strict=True) if left and kind not in present]

    def movable(self, seat: int) -> list[str]:
        """List the hexes whose tiles the seat's swap tile could lift."""
        own = (name for name in self.islands.hexes if name in self.laid and self.laid[name].seat == seat)
        return [name for name in own if not TILES[self.laid[name].tile].is_fast]


class State(Table):
    hands: tuple[tuple[str, ...], ...]
    piles: tuple[tuple[str, ...], ...]
    """The top tile comes first. Until a seat has chosen its hand, its pile holds all its other tiles."""
    captured: tuple[Counts, ...]
    fresh: tuple[tuple[str, ...], ...]
    """For each seat, these hexes have changed since it last ended a turn of tiles."""


class View(Table):
    seat: int | None
    hand: tuple[str, ...]
    pile: tuple[str, ...]
    """The pile is sorted, because nobody may know its order."""
    unplayed: tuple[tuple[str, ...], ...]
    """This is each seat's hand and pile together, which anybody could work out from the tiles played."""
    captured: tuple[Counts | None, ...]
    """A seat's entry is None if its captures are hidden from the viewer."""
    fresh: tuple[str, ...]
