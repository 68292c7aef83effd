"""Work out from public facts the sums and lists that a player would otherwise make by hand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from pbem.games.samurai.influence import influence
from pbem.games.samurai.names import family_name
from pbem.games.samurai.state import Table
from pbem.games.samurai.tiles import EXCHANGE, SET, SWAP, TILES

Ranking = list[tuple[int, int]]
"""A ranking pairs seats with their influence, the strongest first."""


class Contest(NamedTuple):
    name: str
    figures: list[tuple[list[str], Ranking]]
    """Figures on which the influence is the same are grouped together."""
    land: list[str]
    sea: list[str]

    @property
    def is_close(self) -> bool:
        """Return whether one more tile would close the settlement."""
        return len(self.land) <= 1


def contests(table: Table) -> list[Contest]:
    """List the settlements that have a figure and a tile beside them, those nearest to capture first."""
    beside, laid = table.islands.beside, table.laid.keys()
    found = [
        Contest(name, grouped(table, name), table.free_around(name), table.free_around(name, "sea"))
        for name in table.islands.settlements
        if name in table.figures and not laid.isdisjoint(beside[name])
    ]
    return sorted(found, key=lambda contest: len(contest.land))


def grouped(table: Table, name: str) -> list[tuple[list[str], Ranking]]:
    groups: dict[tuple[int, ...], list[str]] = {}
    for kind in table.figures[name]:
        groups.setdefault(tuple(influence(table, name, kind)), []).append(kind)
    return [(kinds, ranked(totals)) for totals, kinds in groups.items()]


def examples(legal: Sequence[str]) -> dict[str, str]:
    """Return one legal step for each tile. No two use the same hex, so they can be played together."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    for step in legal:
        tile, _, rest = step.partition(" ")
        if tile in found or tile not in TILES:
            continue
        words = rest.split()
        is_idle = tile == EXCHANGE and words[1] == words[3]
        if words[-1] not in taken and not is_idle:
            found[tile] = step
            taken.add(words[-1])
    return found


def playable(legal: Sequence[str]) -> list[str]:
    """List the tiles with which a legal step begins."""
    return [tile for tile in dict.fromkeys(step.partition(" ")[0] for step in legal) if tile in TILES]


def sample_turn(legal: Sequence[str]) -> list[str]:
    """Return an example turn: a fast tile and a normal one if the hand has both, preferring simple tiles."""
    plainest = sorted(examples(legal).items(), key=lambda each: each[0] in (SWAP, EXCHANGE))
    fast = [step for tile, step in plainest if TILES[tile].is_fast and tile != EXCHANGE]
    normal = [step for tile, step in plainest if not TILES[tile].is_fast]
    return fast[:1] + normal[:1] or list(legal[:1])


def ranked(totals: Sequence[int]) -> Ranking:
    return sorted(filter(itemgetter(1), enumerate(totals)), key=itemgetter(1), reverse=True)


def places_of(table: Table, kind: str) -> list[str]:
    return [name for name in table.islands.settlements if kind in table.figures.get(name, ())]


def played(unplayed: Iterable[str]) -> list[str]:
    """Return the tiles that a seat has played, given those that it has not."""
    return list((Counter(SET) - Counter(unplayed)).elements())


def by_family(tiles: Iterable[str]) -> list[str]:
    """Group sorted tiles by family, giving strings like `samurai 1 1 3`."""
    return [
        " ".join([family_name(family), *(name[-1] for name in names if name[-1].isdigit())])
        for family, names in groupby(tiles, lambda name: TILES[name].family)
    ]


def places_for(view: Table, kind: str) -> list[str]:
    """Return the settlements in which a figure of this kind can be placed now."""
    return [name for name in view.to_fill() if kind in view.kinds_for(name)]
