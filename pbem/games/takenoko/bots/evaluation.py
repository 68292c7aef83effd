"""Evaluate a plan in points: its claims, the prospects of its hand, and what it leaves to the others."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, permutations
from math import fsum
from operator import mul

from pbem.games.takenoko.bots.costs import UNREACHABLE, Bed, CardCosts, beds
from pbem.games.takenoko.bots.plans import Plan
from pbem.games.takenoko.bots.unseen import unplaced_plots, unseen_cards
from pbem.games.takenoko.components import CARDS, COLOURS
from pbem.games.takenoko.garden import Garden
from pbem.games.takenoko.objectives import claimable
from pbem.games.takenoko.state import View

_CARD = 1.2
"""A claim is worth this beyond its points, because it brings the Emperor nearer."""
_EMPEROR = 3.0
_PANDA_TIE_BREAK = 0.01
_BEST_ODDS, _DECAY = 0.95, 0.973
"""The odds of claiming a card in hand start at the first, and shrink by the second for each unit of cost."""
_COST_A_CARD = 42
"""A player can spend this much cost in the time that the leader takes to claim one card."""
_FADE = 66
"""A card's odds fade to zero as its cost comes within this much of the time that is left."""
_LONG_GAME = 420
_BITE_BY_PLOTS = (18, 15, 12)
"""Eating a section costs this much when no plot, one plot, or more offer the panda its colour."""
_SPARE_SECTION = {"green": 0.5, "yellow": 0.9, "pink": 1.35}
_STORED_CHANNEL, _STORED_CHIP = 0.65, 0.25
_OPEN_BAMBOO, _PANDA_IN_LINE, _RIVAL_CARD = 0.28, 0.23, 1.5
"""These penalise leaving a section to eat, a colour one move from the panda, and a rival's card nearer."""

_DECAYED = tuple(accumulate([_DECAY] * UNREACHABLE, mul, initial=_BEST_ODDS))


class Evaluator:
    """An evaluator values the plans that start from one position."""

    def __init__(self, view: View) -> None:
        self.pile = unplaced_plots(view)
        self._costs = CardCosts(self.pile, view.chips_left if view.options.weather else ())
        self._is_last_turn = view.emperor is not None
        self._to_claim = view.cards_to_end - len(view.store.claimed)
        leader = max(len(store.claimed) for store in view.stores)
        self._time = _COST_A_CARD * max(view.cards_to_end - leader, 1)
        self.future = 0.0 if self._is_last_turn else self._time / _LONG_GAME
        """This weights whatever pays off only with cards that are still to be drawn."""
        self._spare = self.future * min(view.cards_left["panda"], 2) / 2

        rivals = [seat for seat in range(view.seats) if seat != view.mover]
        follower = (view.mover + 1) % view.seats
        # With more seats, hindering one rival helps the other rivals as much as the bot.
        self._rival_weight = 0.0 if follower == view.emperor else 1 / len(rivals)
        # If the next player holds no panda card, eating helps them only with cards still to be drawn.
        self._panda_threat = 1.0 if "panda" in view.hand_decks[follower] else 0.5
        self._rival_chips = {chip for seat in rivals for chip in view.stores[seat].chips}
        self._rival_cards = [CARDS[name] for name in unseen_cards(view, "gardener")]
        held = sum(view.hand_decks[seat].count("gardener") for seat in rivals)
        self._held = held / max(len(self._rival_cards), 1)
        """These are the odds that a rival holds any given one of the unseen gardener cards."""

        # Most plans differ little, so each part of the evaluation is cached.
        self._gardener_card = cache(self._costs.gardener_card)
        self._panda_value = cache(self._weigh_panda_cards)
        self._rival_prospects = cache(self._weigh_rival_prospects)
        self._plot_cards: dict[Hashable, int] = {}

    def evaluate(self, plan: Plan) -> tuple[float, Plan]:
        """Claim all that the plan can, and return its value together with the plan after those claims."""
        bed_of = beds(plan.garden)
        costs = self._garden_costs(plan, bed_of)
        for name in (
            *(name for name, cost in costs if not cost),
            *_claimable_panda_cards(_panda_cards(plan), plan.eaten),
        ):
            plan = plan.claiming(name)
        edible = [p for p in plan.garden.plots.values() if p.height and p.improvement != "enclosure"]
        to_rivals = self._value_to_rivals(plan.garden, bed_of)
        to_rivals += _OPEN_BAMBOO * self.future * sum(plot.height for plot in edible)
        value = plan.gain - self._rival_weight * to_rivals + sum(CARDS[name].points for name in plan.claimed)
        if self._is_last_turn:
            return value + _PANDA_TIE_BREAK * sum(CARDS[name].deck == "panda" for name in plan.claimed), plan
        value += _CARD * len(plan.claimed) + _EMPEROR * (len(plan.claimed) >= self._to_claim)
        value += fsum(self._prospect(name, cost) for name, cost in costs if cost)
        value += self.future * (_STORED_CHANNEL * min(plan.channels, 3) + _STORED_CHIP * len(plan.chips))
        colours = [plot.colour for plot in edible]
        bites = tuple(_BITE_BY_PLOTS[min(colours.count(colour), 2)] for colour in COLOURS)
        return value + self._panda_value(_panda_cards(plan), plan.eaten, bites), plan

    def _garden_costs(self, plan: Plan, bed_of: Mapping[str, Bed]) -> list[tuple[str, int]]:
        """Return the cost of each plot and gardener card in hand."""
        garden, costs = plan.garden, []
        if names := [name for name in plan.hand if CARDS[name].deck == "plot"]:
            ground = tuple((cell, plot.colour, plot.is_watered) for cell, plot in garden.plots.items())
            for name in names:
                key = name, ground, garden.channels, plan.channels
                if key not in self._plot_cards:
                    self._plot_cards[key] = self._costs.plot_card(CARDS[name], garden, plan.channels)
                costs.append((name, self._plot_cards[key]))
        for card in (CARDS[name] for name in plan.hand if CARDS[name].deck == "gardener"):
            cost = self._gardener_card(card, bed_of[card.colours[0]], plan.channels, plan.chips)
            costs.append((card.name, cost))
        return costs

    def _prospect(self, name: str, cost: int) -> float:
        if cost >= min(self._time, UNREACHABLE):
            return 0.0
        return (CARDS[name].points + _CARD) * _DECAYED[cost] * min((self._time - cost) / _FADE, 1)

    def _weigh_panda_cards(self, cards: Sequence[str], eaten: Sequence[str], bites: Sequence[int]) -> float:
        """Return the value of the panda cards in their best order, plus that of the sections left over."""
        best, bite = 0.0, dict(zip(COLOURS, bites, strict=True))
        for order in set(permutations(cards)):
            left, cost, value = list(eaten), 0, 0.0
            for name in order:
                for colour in CARDS[name].colours:
                    if colour in left:
                        left.remove(colour)
                    else:
                        cost += bite[colour]
                value += self._prospect(name, cost)
            spare = fsum(_SPARE_SECTION[colour] * min(left.count(colour), 2) for colour in COLOURS)
            best = max(best, value + self._spare * spare)
        return best

    def _value_to_rivals(self, garden: Garden, bed_of: Mapping[str, Bed]) -> float:
        colours = {garden.bite_at(cell) for cell in garden.reach(garden.panda)} - {None}
        eating = _PANDA_IN_LINE * self._panda_threat * (2 + len(colours)) if colours else 0.0
        stalks = fsum(self._rival_prospects(*bed) for bed in bed_of.items()) if self._held else 0.0
        return eating + _RIVAL_CARD * self._held * stalks

    def _weigh_rival_prospects(self, colour: str, bed: Bed) -> float:
        return fsum(
            self._prospect(card.name, self._costs.gardener_card(card, bed, 0, self._rival_chips))
            for card in self._rival_cards
            if card.colours[0] == colour
        )


def _panda_cards(plan: Plan) -> tuple[str, ...]:
    return tuple(name for name in plan.hand if CARDS[name].deck == "panda")


@lru_cache(maxsize=1024)
def _claimable_panda_cards(cards: Sequence[str], eaten: Sequence[str]) -> Sequence[str]:
    return claimable(cards, Garden(plots={}), eaten)
