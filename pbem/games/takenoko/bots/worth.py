"""What a plan is worth, in points: its claims, the hand's prospects, and what it leaves to the others."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, permutations
from math import fsum
from operator import mul

from pbem.games.takenoko.bots.effort import HOPELESS, Bed, Efforts, beds
from pbem.games.takenoko.bots.plans import Plan
from pbem.games.takenoko.bots.unseen import unplaced_plots, unseen_cards
from pbem.games.takenoko.components import CARDS, COLOURS
from pbem.games.takenoko.garden import Garden
from pbem.games.takenoko.objectives import claimable
from pbem.games.takenoko.state import View

_CARD = 1.2
"""Beyond its points, for bringing the Emperor nearer."""
_EMPEROR = 3.0
_PANDA_TIE_BREAK = 0.01
_BEST_ODDS, _DECAY = 0.95, 0.973
"""The odds of claiming a card in hand, and what each unit of effort leaves of them."""
_EFFORT_A_CARD = 42
"""How much a player gets done while the leader claims one card."""
_FADE = 66
"""Odds fade to nothing over the last so much of the effort for which there is time."""
_LONG_GAME = 420
_BITE_BY_PLOTS = (18, 15, 12)
"""The effort of a section, by how many plots offer the panda its colour."""
_SPARE_SECTION = {"green": 0.5, "yellow": 0.9, "pink": 1.35}
_STORED_CHANNEL, _STORED_CHIP = 0.65, 0.25
_OPEN_BAMBOO, _PANDA_IN_LINE, _RIVAL_CARD = 0.28, 0.23, 1.5
"""What it costs to leave a section to eat, a colour one move from the panda, and a rival's card nearer."""

_DECAYED = tuple(accumulate([_DECAY] * HOPELESS, mul, initial=_BEST_ODDS))


class Judge:
    """Weighs the plans of one position."""

    def __init__(self, view: View) -> None:
        self.pile = unplaced_plots(view)
        self._efforts = Efforts(self.pile, view.chips_left if view.options.weather else ())
        self._is_last_turn = view.emperor is not None
        self._to_claim = view.cards_to_end - len(view.store.claimed)
        leader = max(len(store.claimed) for store in view.stores)
        self._time = _EFFORT_A_CARD * max(view.cards_to_end - leader, 1)
        self.future = 0.0 if self._is_last_turn else self._time / _LONG_GAME
        """The weight of what pays only with cards that are still to be drawn."""
        self._spare = self.future * min(view.cards_left["panda"], 2) / 2

        rivals = [seat for seat in range(view.seats) if seat != view.mover]
        follower = (view.mover + 1) % view.seats
        # With more seats, what hinders one rival helps the rest as much as us.
        self._spite = 0.0 if follower == view.emperor else 1 / len(rivals)
        # A follower who holds no panda card eats only for those still to be drawn.
        self._hunger = 1.0 if "panda" in view.hand_decks[follower] else 0.5
        self._rival_chips = {chip for seat in rivals for chip in view.stores[seat].chips}
        self._rival_cards = [CARDS[name] for name in unseen_cards(view, "gardener")]
        held = sum(view.hand_decks[seat].count("gardener") for seat in rivals)
        self._held = held / max(len(self._rival_cards), 1)
        """The odds that a rival holds any one of them."""

        # Most plans differ in little, so each part of the verdict is worked out once.
        self._gardener_card = cache(self._efforts.gardener_card)
        self._appetite = cache(self._weigh_appetite)
        self._rival_prospects = cache(self._weigh_rival_prospects)
        self._plot_cards: dict[Hashable, int] = {}

    def settle(self, plan: Plan) -> tuple[float, Plan]:
        """Its worth, and the plan once it has claimed all that it can."""
        bed_of = beds(plan.garden)
        efforts = self._garden_efforts(plan, bed_of)
        for name in (
            *(name for name, effort in efforts if not effort),
            *_meal(_panda_cards(plan), plan.eaten),
        ):
            plan = plan.claiming(name)
        edible = [p for p in plan.garden.plots.values() if p.height and p.improvement != "enclosure"]
        gifts = self._gifts(plan.garden, bed_of) + _OPEN_BAMBOO * self.future * sum(p.height for p in edible)
        worth = plan.hope - self._spite * gifts + sum(CARDS[name].points for name in plan.claimed)
        if self._is_last_turn:
            return worth + _PANDA_TIE_BREAK * sum(CARDS[name].deck == "panda" for name in plan.claimed), plan
        worth += _CARD * len(plan.claimed) + _EMPEROR * (len(plan.claimed) >= self._to_claim)
        worth += fsum(self._prospect(name, effort) for name, effort in efforts if effort)
        worth += self.future * (_STORED_CHANNEL * min(plan.channels, 3) + _STORED_CHIP * len(plan.chips))
        colours = [plot.colour for plot in edible]
        bites = tuple(_BITE_BY_PLOTS[min(colours.count(colour), 2)] for colour in COLOURS)
        return worth + self._appetite(_panda_cards(plan), plan.eaten, bites), plan

    def _garden_efforts(self, plan: Plan, bed_of: Mapping[str, Bed]) -> list[tuple[str, int]]:
        """Of each plot and gardener card in hand."""
        garden, efforts = plan.garden, []
        if names := [name for name in plan.hand if CARDS[name].deck == "plot"]:
            ground = tuple((cell, plot.colour, plot.is_watered) for cell, plot in garden.plots.items())
            for name in names:
                key = name, ground, garden.channels, plan.channels
                if key not in self._plot_cards:
                    self._plot_cards[key] = self._efforts.plot_card(CARDS[name], garden, plan.channels)
                efforts.append((name, self._plot_cards[key]))
        for card in (CARDS[name] for name in plan.hand if CARDS[name].deck == "gardener"):
            effort = self._gardener_card(card, bed_of[card.colours[0]], plan.channels, plan.chips)
            efforts.append((card.name, effort))
        return efforts

    def _prospect(self, name: str, effort: int) -> float:
        if effort >= min(self._time, HOPELESS):
            return 0.0
        return (CARDS[name].points + _CARD) * _DECAYED[effort] * min((self._time - effort) / _FADE, 1)

    def _weigh_appetite(self, cards: Sequence[str], eaten: Sequence[str], bites: Sequence[int]) -> float:
        """The panda cards in their best order, each waiting for those before it, and the sections over."""
        best, bite = 0.0, dict(zip(COLOURS, bites, strict=True))
        for order in set(permutations(cards)):
            left, effort, worth = list(eaten), 0, 0.0
            for name in order:
                for colour in CARDS[name].colours:
                    if colour in left:
                        left.remove(colour)
                    else:
                        effort += bite[colour]
                worth += self._prospect(name, effort)
            spare = fsum(_SPARE_SECTION[colour] * min(left.count(colour), 2) for colour in COLOURS)
            best = max(best, worth + self._spare * spare)
        return best

    def _gifts(self, garden: Garden, bed_of: Mapping[str, Bed]) -> float:
        colours = {garden.bite_at(cell) for cell in garden.reach(garden.panda)} - {None}
        meals = _PANDA_IN_LINE * self._hunger * (2 + len(colours)) if colours else 0.0
        stalks = fsum(self._rival_prospects(*bed) for bed in bed_of.items()) if self._held else 0.0
        return meals + _RIVAL_CARD * self._held * stalks

    def _weigh_rival_prospects(self, colour: str, bed: Bed) -> float:
        return fsum(
            self._prospect(card.name, self._efforts.gardener_card(card, bed, 0, self._rival_chips))
            for card in self._rival_cards
            if card.colours[0] == colour
        )


def _panda_cards(plan: Plan) -> tuple[str, ...]:
    return tuple(name for name in plan.hand if CARDS[name].deck == "panda")


@lru_cache(maxsize=1024)
def _meal(cards: Sequence[str], eaten: Sequence[str]) -> Sequence[str]:
    return claimable(cards, Garden(plots={}), eaten)
