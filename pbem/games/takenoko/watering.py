"""Find the stored pieces that would meet a card.

Only a plot card can be met that way. A piece makes a dry plot sprout to 2 at most, and the gardener's cards
need 3 or 4.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from pbem.games.takenoko.cells import Edge, edge, edges_beside, neighbours
from pbem.games.takenoko.components import CARDS, Card
from pbem.games.takenoko.garden import Garden
from pbem.games.takenoko.objectives import whole_sites
from pbem.games.takenoko.state import Hand, Store

_Network = frozenset[Edge]
_WATER: Edge = (0, 0)
"""This stands for the pond and all laid channels together, from which every new channel must lead."""


def pieces_to_lay(hand: Hand, garden: Garden, store: Store) -> dict[int, list[str]]:
    """Map the number of each unmet card that the store could meet to the fewest steps that would do so."""
    ways = {number: _ways(CARDS[name], garden, store) for number, name in hand.items()}
    shortest = {number: min(each, key=len, default=None) for number, each in ways.items()}
    return {number: steps for number, steps in shortest.items() if steps}


def _ways(card: Card, garden: Garden, store: Store) -> Iterator[list[str]]:
    watersheds = store.chips.count("watershed")
    if card.deck != "plot" or not (watersheds or store.channels):
        return
    for site in whole_sites(card, garden):
        dry = [cell for cell in site if not garden.plots[cell].is_watered]
        bare = [cell for cell in dry if garden.plots[cell].takes_chip]
        for chipped in (each for count in range(watersheds + 1) for each in combinations(bare, count)):
            others = frozenset(dry).difference(chipped)
            network = _networks(garden, others).get(_WATER) if others else frozenset()
            if network is not None and len(network) <= store.channels:
                yield [
                    *(f"channel {one}-{other}" for one, other in _in_order(garden, network)),
                    *(f"chip watershed {cell}" for cell in chipped),
                ]


@lru_cache(maxsize=256)
def _networks(garden: Garden, cells: frozenset[int]) -> Mapping[Edge, _Network]:
    """Map each edge to the fewest new channels that join it to all the cells.

    This is Dreyfus and Wagner's way to find a Steiner tree: a network is two smaller ones that meet
    somewhere, and a path from there.
    """
    links = _links(garden)
    best: dict[Edge, _Network] = {}
    first, *rest = sorted(cells)
    if not rest:
        best = {sides: frozenset([sides]) for sides in links if first in sides}
    for part in (frozenset(each) for size in range(len(rest)) for each in combinations(rest, size + 1)):
        one, other = _networks(garden, part), _networks(garden, cells - part)
        for sides in sorted(one.keys() & other.keys()):
            _keep_smaller(best, sides, one[sides] | other[sides])
    waiting = deque(best)
    while waiting:
        sides = waiting.popleft()
        for onward in links[sides]:
            if _keep_smaller(best, onward, best[sides] | {onward} - {_WATER}):
                waiting.append(onward)
    return best


def _keep_smaller(best: dict[Edge, _Network], sides: Edge, network: _Network) -> bool:
    is_smaller = sides not in best or len(network) < len(best[sides])
    if is_smaller:
        best[sides] = network
    return is_smaller


@lru_cache(maxsize=16)
def _links(garden: Garden) -> Mapping[Edge, Sequence[Edge]]:
    """Map each edge between two plots that has no channel to those that it touches."""
    between = {edge(cell, near) for cell in garden.plots for near in neighbours(cell) if near in garden.plots}
    unlaid, wet = between.difference(garden.channels), garden.free_edges()
    return {_WATER: wet} | {
        sides: [each for each in edges_beside(sides) if each in unlaid] + [_WATER] * (sides in wet)
        for sides in sorted(unlaid)
    }


def _in_order(garden: Garden, network: _Network) -> Iterator[Edge]:
    """Yield the channels so that each starts where the water already is."""
    for _ in network:
        sides = min(network.intersection(garden.free_edges()))
        garden = garden.with_channel(*sides)
        yield sides
