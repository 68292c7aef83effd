"""Who leads each kind, who wins, and when the game ends."""

from collections.abc import Sequence

from pbem.games.samurai.influence import sole_highest
from pbem.games.samurai.state import Counts, Table
from pbem.games.samurai.tiles import KINDS

MOST_ASIDE = 4


def leaders(captured: Sequence[Counts]) -> list[int | None]:
    """For each kind."""
    return [sole_highest(counts) for counts in zip(*captured, strict=True)]


def merits(captured: Sequence[Counts]) -> list[tuple[int, int, int]]:
    """Kinds led; figures outside the kind, for those who lead exactly one; and all figures."""
    keys, leading = [], leaders(captured)
    for seat, counts in enumerate(captured):
        led = [count for count, leader in zip(counts, leading, strict=True) if leader == seat]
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
