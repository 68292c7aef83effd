"""The sums: who has how much say over each figure, who leads each kind, and who wins."""

from collections.abc import Mapping, Sequence

from pbem.games.samurai.state import Counts, Laid, Table
from pbem.games.samurai.tiles import KINDS, TILES

MOST_ASIDE = 4


def influence(table: Table, settlement: str, kind: str, laid: Mapping[str, Laid] | None = None) -> list[int]:
    """For each seat. `laid` stands in for the table's tiles."""
    laid = table.laid if laid is None else laid
    totals = [0] * table.seats
    for name in table.islands.beside[settlement]:
        if name in laid:
            seat, tile = laid[name]
            totals[seat] += TILES[tile].influence(kind)
    return totals


def sole_highest(totals: Sequence[int]) -> int | None:
    return totals.index(max(totals)) if totals.count(max(totals)) == 1 else None


def leaders(captured: Sequence[Counts]) -> list[int | None]:
    """For each kind."""
    return [sole_highest(counts) for counts in zip(*captured, strict=True)]


def merits(captured: Sequence[Counts]) -> list[tuple[int, int, int]]:
    """Kinds led; figures outside the kind, for those who lead exactly one; and all figures."""
    keys = []
    for seat, counts in enumerate(captured):
        led = [count for count, leader in zip(counts, leaders(captured), strict=True) if leader == seat]
        keys.append((len(led), sum(counts) - led[0] if len(led) == 1 else 0, sum(counts)))
    return keys


def reason_to_end(table: Table) -> str | None:
    """Asked when a turn is finished."""
    if not table.figures:
        return "cleared"
    if table.options.rules == "published":
        if 0 in table.standing:
            return KINDS[table.standing.index(0)]
        if sum(table.aside) >= MOST_ASIDE:
            return "aside"
    return None
