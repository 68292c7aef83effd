"""Work out where a tile could go and what it would do there, from nothing but the player's view."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pbem.games.samurai import legality
from pbem.games.samurai.drawing.summaries import Ranking, grouped
from pbem.games.samurai.influence import influence, sole_highest
from pbem.games.samurai.state import Laid, Table
from pbem.games.samurai.tiles import SWAP, TILES


class Fate(NamedTuple):
    place: str
    figure: str
    taker: int | None


class Target(NamedTuple):
    name: str
    fates: list[Fate]
    """A tile on this hex would take these figures off the board."""


class Prospect(NamedTuple):
    settlement: str | None
    """None stands for the hexes that have no figure beside them."""
    figures: list[tuple[list[str], Ranking]]
    """This is the influence on the figures once the tile lies beside them."""
    targets: list[Target]


def prospects(table: Table, start: str) -> list[Prospect]:
    """Group the hexes that complete "helmet4" or "swap m8" by settlement, those that capture first."""
    tile, _, source = start.partition(" ")
    piece = table.laid[source] if source else Laid(table.mover, tile)
    laid = table.laid | ({source: Laid(table.mover, SWAP)} if source else {})
    terrain = TILES[piece.tile].terrain
    targets = {name: Target(name, _fates(table, name, laid | {name: piece})) for name in table.free(terrain)}
    found = []
    for name in table.islands.settlements:
        if name in table.figures and (free := table.free_around(name, terrain)):
            figures = grouped(table.changed(laid=laid | {free[0]: piece}), name)
            found.append(Prospect(name, figures, [targets[each] for each in free]))
    found.sort(key=lambda each: not any(f.place == each.settlement for t in each.targets for f in t.fates))
    idle = [target for name, target in targets.items() if not figures_beside(table, name)]
    return [*found, Prospect(None, [], idle)] if idle else found


def _fates(table: Table, name: str, laid: Mapping[str, Laid]) -> list[Fate]:
    return [
        Fate(place, kind, sole_highest(influence(table, place, kind, laid)))
        for place in figures_beside(table, name)
        if table.free_around(place) == [name]
        for kind in table.figures[place]
    ]


def figures_beside(table: Table, name: str) -> list[str]:
    """List the settlements beside a hex that still hold a figure."""
    return [place for place in table.islands.settlements_beside[name] if place in table.figures]


def spent(table: Table, seat: int) -> list[str]:
    """List the hexes of the seat's movable tiles that have no figure left beside them."""
    return [name for name in table.movable(seat) if not figures_beside(table, name)]


def tradable(table: Table, start: str) -> dict[str, list[str]]:
    """Return the figures, by settlement, that can follow "exchange" or "exchange j20 rice"."""
    figures = [(name, kind) for name in table.islands.settlements for kind in table.figures.get(name, ())]
    given = start.split()[1:]
    partners = [(given[0], given[1])] if given else figures
    found: dict[str, list[str]] = {}
    for name, kind in figures:
        if any(legality.can_trade(table, name, kind, *partner) for partner in partners):
            found.setdefault(name, []).append(kind)
    return found


def leads_gained(before: Table, after: Table) -> list[tuple[str, str]]:
    """List the standing figures, with their settlements, on which a turn has put its player ahead."""

    def is_ahead(table: Table, name: str, kind: str) -> bool:
        is_there = kind in table.figures.get(name, ())
        return is_there and sole_highest(influence(table, name, kind)) == before.mover

    figures = ((name, kind) for name, kinds in after.figures.items() for kind in kinds)
    return [each for each in figures if is_ahead(after, *each) and not is_ahead(before, *each)]


def wished(table: Table, steps: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
    """Sort wishes into the figures that can still be placed, those that cannot, and the tiles to keep."""
    free: list[str] = []
    taken: list[str] = []
    for _, kind, name in (step.split() for step in steps if step.startswith("figure ")):
        has_room = len(table.figures.get(name, ())) < table.islands.hexes[name].room
        is_free = table.stage in ("figures", "hands") and has_room and kind in table.kinds_for(name)
        (free if is_free else taken).append(f"{kind} {name}")
    return free, taken, [step.removeprefix("keep ") for step in steps if step.startswith("keep ")]
