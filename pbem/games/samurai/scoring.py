"""Decide who leads each kind, who wins, and when the game ends."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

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


class TieBreak(NamedTuple):
    by: Literal["others", "total"]
    counts: dict[int, int]
    """This has a count for each of the tied seats, the highest first."""


def tie_breaks(captured: Sequence[Counts], left_out: Collection[int] = ()) -> list[TieBreak]:
    """List the comparisons that ranked seats which lead equally many kinds, from the first place down."""
    keys = merits(captured)
    seats = sorted((s for s in range(len(keys)) if s not in left_out), key=keys.__getitem__, reverse=True)
    found = []
    for led, group in groupby(seats, lambda seat: keys[seat][0]):
        tied = list(group)
        if led == 1:
            found.append(TieBreak("others", {seat: keys[seat][1] for seat in tied}))
        for _, level in groupby(tied, lambda seat: keys[seat][1]):
            found.append(TieBreak("total", {seat: keys[seat][2] for seat in level}))
    return [each for each in found if len(each.counts) > 1]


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
