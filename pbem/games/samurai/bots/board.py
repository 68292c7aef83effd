"""The search plays on this form of the table, which is quick to copy and checks no rules."""

from dataclasses import dataclass, field
from functools import cache
from typing import Self

from pbem.games.samurai.influence import influence
from pbem.games.samurai.islands import islands
from pbem.games.samurai.state import Table
from pbem.games.samurai.tiles import EXCHANGE, KINDS, SWAP, TILES
from pbem.games.tuples import put

Step = tuple[str, ...]
"""A step is split into its words here."""
Steps = tuple[Step, ...]

_INFLUENCE = {name: tuple(tile.influence(kind) for kind in KINDS) for name, tile in TILES.items()}
SHIPS = tuple(name for name, tile in TILES.items() if tile.terrain == "sea")


@dataclass(slots=True, eq=False)
class Settlement:
    """A settlement is immutable. The same tile always leads to the same object, so values can be cached.

    Once no land is free, it keeps its figures and its totals, which show who took them.
    """

    figures: tuple[int, ...]
    """Each figure is an index into `KINDS`."""
    totals: tuple[tuple[int, ...], ...]
    """`totals[kind][seat]` is that seat's influence on that kind."""
    land: int
    sea: int
    """`land` and `sea` count the free hexes beside the settlement."""
    _successors: dict[tuple[object, ...], "Settlement"] = field(default_factory=dict)

    def with_tile(self, seat: int, tile: str) -> "Settlement":
        if not self.land:
            return self
        if (successor := self._successors.get((seat, tile))) is None:
            at_sea = tile in SHIPS
            successor = Settlement(
                self.figures, self._added(seat, tile, 1), self.land - (not at_sea), self.sea - at_sea
            )
            self._successors[seat, tile] = successor
        return successor

    def with_tile_lifted(self, seat: int, tile: str) -> "Settlement":
        if not self.land:
            return self
        if (successor := self._successors.get((SWAP, seat, tile))) is None:
            successor = Settlement(self.figures, self._added(seat, tile, -1), self.land, self.sea)
            self._successors[SWAP, seat, tile] = successor
        return successor

    def with_trade(self, given: int, taken: int) -> "Settlement":
        if (successor := self._successors.get((given, taken))) is None:
            figures = put(self.figures, self.figures.index(given), taken)
            successor = self._successors[given, taken] = Settlement(figures, self.totals, self.land, self.sea)
        return successor

    def _added(self, seat: int, tile: str, sign: int) -> tuple[tuple[int, ...], ...]:
        totals = list(self.totals)
        for kind, strength in enumerate(_INFLUENCE[tile]):
            if strength:
                changed = list(totals[kind])
                changed[seat] += sign * strength
                totals[kind] = tuple(changed)
        return tuple(totals)


class Neighbours:
    """These tables say what lies beside each hex. They are built once for each number of seats."""

    def __init__(self, seats: int) -> None:
        in_play = islands(seats)
        self.settlements = in_play.settlements_beside
        self.land = in_play.around["land"]
        self.sea = {
            name: sorted(in_play.around["sea"][name], key=lambda sea: -len(self.settlements[sea]))
            for name in in_play.settlements
        }
        """The sea hexes that touch the most settlements come first."""


_neighbours = cache(Neighbours)


@dataclass(slots=True)
class Board:
    beside: Neighbours
    settlements: dict[str, Settlement]
    """A settlement that was empty at the start of the search has no figures and no land."""
    laid: dict[str, tuple[int, str]]
    land: list[str]
    """These land hexes are free."""

    @classmethod
    def of(cls, table: Table) -> Self:
        settlements = {
            name: Settlement(
                tuple(map(KINDS.index, table.figures.get(name, ()))),
                tuple(tuple(influence(table, name, kind)) for kind in KINDS),
                len(table.free_around(name)) if name in table.figures else 0,
                len(table.free_around(name, "sea")),
            )
            for name in table.islands.settlements
        }
        return cls(_neighbours(table.seats), settlements, dict(table.laid), table.free("land"))

    def copy(self) -> "Board":
        return Board(self.beside, self.settlements.copy(), self.laid.copy(), self.land.copy())

    def changes(self, seat: int, steps: Steps) -> dict[str, Settlement]:
        """Return the settlements that the steps touch, as they would be afterwards."""
        now, beside = self.settlements, self.beside.settlements
        changed: dict[str, Settlement] = {}
        for step in steps:
            tile = step[0]
            if tile == EXCHANGE:
                one, other = KINDS.index(step[2]), KINDS.index(step[4])
                for name, given, taken in ((step[1], one, other), (step[3], other, one)):
                    changed[name] = (changed.get(name) or now[name]).with_trade(given, taken)
                continue
            if tile == SWAP:
                tile = self.laid[step[1]][1]
                for name in beside[step[1]]:
                    changed[name] = (changed.get(name) or now[name]).with_tile_lifted(seat, tile)
            for name in beside[step[-1]]:
                changed[name] = (changed.get(name) or now[name]).with_tile(seat, tile)
        return changed

    def play(self, seat: int, steps: Steps) -> None:
        self.settlements.update(self.changes(seat, steps))
        for step in steps:
            tile, place = step[0], step[-1]
            if tile == EXCHANGE:
                continue
            if tile == SWAP:
                tile, self.laid[step[1]] = self.laid[step[1]][1], (seat, SWAP)
            self.laid[place] = seat, tile
            if tile not in SHIPS:
                self.land.remove(place)
