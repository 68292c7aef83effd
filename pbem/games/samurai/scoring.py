"""Decide who leads each kind, who wins, and when the game ends."""

from collections.abc import Sequence

from pbem.games.samurai.influence import sole_highest
from pbem.games.samurai.state import Counts, Table
from pbem.games.samurai.tiles import KINDS

MOST_ASIDE = 4


def leaders(captured: Sequence[Counts]) -> list[int | None]:
    """Return the seat that leads each kind, or None where the top count is shared."""
    return [sole_highest(counts) for counts in zip(*captured, strict=True)]


def merits(captured: Sequence[Counts]) -> list[tuple[int, int, int]]:
    """Return each seat's sort key: kinds led, other figures if it leads just one kind, and all figures."""
    keys, leading = [], leaders(captured)
    for seat, counts in enumerate(captured):
        led = [count for count, leader in zip(counts, leading, strict=True) if leader == seat]
        keys.append((len(led), sum(counts) - led[0] if len(led) == 1 else 0, sum(counts)))
    return keys


def reason_to_end(table: Table) -> str | None:
    """Return why the game ends when the current turn does, or None if it goes on."""
    if not table.figures:
        return "cleared"
    if table.options.rules == "published":
        if 0 in table.standing:
            return KINDS[table.standing.index(0)]
        if sum(table.aside) >= MOST_ASIDE:
            return "aside"
    return None
