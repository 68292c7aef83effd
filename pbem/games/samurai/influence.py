"""Add up each seat's influence on a figure."""

from collections.abc import Mapping, Sequence

from pbem.games.samurai.state import Laid, Table
from pbem.games.samurai.tiles import TILES


def influence(table: Table, settlement: str, kind: str, laid: Mapping[str, Laid] | None = None) -> list[int]:
    """Return each seat's influence on one figure. If `laid` is given, it replaces the table's tiles."""
    laid = table.laid if laid is None else laid
    totals = [0] * table.seats
    for name in table.islands.beside[settlement]:
        if name in laid:
            seat, tile = laid[name]
            totals[seat] += TILES[tile].influence(kind)
    return totals


def sole_highest(totals: Sequence[int]) -> int | None:
    return totals.index(max(totals)) if totals.count(max(totals)) == 1 else None
