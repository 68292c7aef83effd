"""`bot-easy` plays whichever step most raises the number of figures that it can expect."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from math import fsum

from pbem.games import Chance
from pbem.games.samurai.bots.odds import approx_exp
from pbem.games.samurai.bots.opening import set_up
from pbem.games.samurai.influence import influence
from pbem.games.samurai.state import Laid, View
from pbem.games.samurai.tiles import EXCHANGE, SWAP, TILES

_PRICE_OF_STRENGTH = 0.05
_PRICE_OF_SPEED = 0.3
"""A fast tile costs extra, because it is worth keeping for a capture."""
_LAST_LAND = 2.5
"""A lead counts this much less at a settlement with one free hex, since an opponent will close it."""


def greedy(view: View, legal: Sequence[str], chance: Chance) -> str:
    if view.stage != "tiles":
        return set_up(view, legal, chance)
    evaluator = _Evaluator(view)
    gains = {step: evaluator.gain(*step.split()) for step in legal}
    best = max(gains.values())
    return chance.choice([step for step, gain in gains.items() if gain == best])


class _Evaluator:
    def __init__(self, view: View) -> None:
        self._view = view
        self._value_now = cache(partial(self._value, laid=view.laid))

    def gain(self, tile: str, *words: str) -> float:
        if tile == "end":
            return 0
        price = _PRICE_OF_STRENGTH * TILES[tile].strength + _PRICE_OF_SPEED * TILES[tile].is_fast
        if tile == EXCHANGE:
            one, kind, other, its_kind = words
            value = self._value_now
            return (
                value(one, its_kind) - value(one, kind) + value(other, kind) - value(other, its_kind) - price
            )
        view = self._view
        changes = {words[0]: Laid(view.mover, tile)}
        if tile == SWAP:
            changes[words[1]] = view.laid[words[0]]
        laid = view.laid | changes
        touched = dict.fromkeys(each for name in changes for each in view.islands.settlements_beside[name])
        figures = [(name, kind) for name in touched for kind in view.figures.get(name, ())]
        return fsum(self._value(*figure, laid=laid) - self._value_now(*figure) for figure in figures) - price

    def _value(self, settlement: str, kind: str, *, laid: Mapping[str, Laid]) -> float:
        """Rate a figure from -1, if an opponent is sure to take it, to 1, if the mover is."""
        totals = influence(self._view, settlement, kind, laid)
        lead = totals.pop(self._view.mover) - max(totals)
        free = sum(name not in laid for name in self._view.islands.around["land"][settlement])
        if not free:
            return (lead > 0) - (lead < 0)
        return 0.8 * (2 / (1 + approx_exp(-(lead - _LAST_LAND * (free == 1)) / (free + 0.5))) - 1)
