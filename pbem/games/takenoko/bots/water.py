"""Find how far each cell is from the water, and which channels would lead there."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from pbem.games.takenoko.cells import POND, Edge, edge, edges_beside, neighbours
from pbem.games.takenoko.garden import Garden

_FARTHEST = 6


class Route(NamedTuple):
    length: int
    """This counts the channels needed. One that must first wait for a plot counts twice."""
    edges: tuple[Edge, ...]

    @property
    def is_open(self) -> bool:
        return self.length == len(self.edges)


NO_ROUTE = Route(_FARTHEST + 1, ())


def routes(garden: Garden) -> Mapping[int, Route]:
    """Return the shortest route to each cell within reach, including empty cells."""
    return _routes(frozenset(garden.plots), frozenset(garden.channels))


@lru_cache(maxsize=256)
def _routes(plots: frozenset[int], channels: frozenset[Edge]) -> Mapping[int, Route]:
    ring = neighbours(POND)
    found = dict.fromkeys(ring, Route(0, ()))
    seen = {edge(POND, cell) for cell in ring} | channels
    waiting: list[tuple[int, Edge, tuple[Edge, ...]]] = [(0, each, ()) for each in sorted(seen)]
    while waiting:
        length, last, path = heappop(waiting)
        for cell in last:
            if cell not in found:
                found[cell] = Route(length, path)
        for onward in edges_beside(last):
            if onward not in seen:
                seen.add(onward)
                sides = (onward[0] in plots) + (onward[1] in plots)
                longer = length + (1 if sides == 2 else 2)
                if sides and longer <= _FARTHEST:
                    heappush(waiting, (longer, onward, (*path, onward)))
    return found
