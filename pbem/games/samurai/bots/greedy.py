"""`bot-easy`: it plays whatever most raises the number of figures that it can expect."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from math import fsum

from pbem.games import Chance
from pbem.games.samurai.bots.odds import growth
from pbem.games.samurai.bots.opening import set_up
from pbem.games.samurai.influence import influence
from pbem.games.samurai.state import Laid, View
from pbem.games.samurai.tiles import EXCHANGE, SWAP, TILES

_PRICE_OF_STRENGTH = 0.05
_PRICE_OF_SPEED = 0.3
"""A fast tile is worth keeping for a capture."""
_LAST_LAND = 2.5
"""The lead that a settlement with one free hex costs, since an opponent will close it."""


def greedy(view: View, legal: Sequence[str], chance: Chance) -> str:
    if view.stage != "tiles":
        return set_up(view, legal, chance)
    appraiser = _Appraiser(view)
    gains = {step: appraiser.gain(*step.split()) for step in legal}
    best = max(gains.values())
    return chance.choice([step for step, gain in gains.items() if gain == best])


class _Appraiser:
    def __init__(self, view: View) -> None:
        self._view = view
        self._worth_now = cache(partial(self._worth, laid=view.laid))

    def gain(self, tile: str, *words: str) -> float:
        if tile == "end":
            return 0
        price = _PRICE_OF_STRENGTH * TILES[tile].strength + _PRICE_OF_SPEED * TILES[tile].is_fast
        if tile == EXCHANGE:
            one, kind, other, its_kind = words
            worth = self._worth_now
            return (
                worth(one, its_kind) - worth(one, kind) + worth(other, kind) - worth(other, its_kind) - price
            )
        view = self._view
        changes = {words[0]: Laid(view.mover, tile)}
        if tile == SWAP:
            changes[words[1]] = view.laid[words[0]]
        laid = view.laid | changes
        touched = dict.fromkeys(each for name in changes for each in view.islands.settlements_beside[name])
        figures = [(name, kind) for name in touched for kind in view.figures.get(name, ())]
        return fsum(self._worth(*figure, laid=laid) - self._worth_now(*figure) for figure in figures) - price

    def _worth(self, settlement: str, kind: str, *, laid: Mapping[str, Laid]) -> float:
        """From -1, if an opponent is sure of the figure, to 1."""
        totals = influence(self._view, settlement, kind, laid)
        lead = totals.pop(self._view.mover) - max(totals)
        free = sum(name not in laid for name in self._view.islands.around["land"][settlement])
        if not free:
            return (lead > 0) - (lead < 0)
        return 0.8 * (2 / (1 + growth(-(lead - _LAST_LAND * (free == 1)) / (free + 0.5))) - 1)
