"""`bot`: it plans the rest of the turn, plays the first step, and plans again."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from math import fsum, inf

from pbem.games import Chance
from pbem.games.takenoko.bots.plans import Plan, layings, placings, walks, weather_steps
from pbem.games.takenoko.bots.unseen import best_of_three, unseen_cards
from pbem.games.takenoko.bots.worth import Judge
from pbem.games.takenoko.components import CARDS, HAND_LIMIT
from pbem.games.takenoko.legality import weather_choices
from pbem.games.takenoko.objectives import claimable, is_met
from pbem.games.takenoko.state import View

_BEAM = 14
"""How many plans of each length are thought further."""
_BEAM_PLOTS = 170
"""Its width times the garden's plots at most, since a large garden has more steps and each costs more."""
_LAYINGS_A_PLAN = 20
"""How many layings of stored pieces a search may try for each place in the beam, however full the store."""
_ACTION = 1.3
"""What an action is taken to be worth, in comparing plans that have used different numbers of them."""
_KNOWING = 0.3
"""What it is worth to have seen a card before another action. A plot is worth half."""
_RIPENING = 0.65
"""A gardener card gains from all that the others plant and grow."""
_CROWDING = 0.15
"""A new plot serves the others too."""
_NOISE = 1e-6


def searching(view: View, legal: Sequence[str], chance: Chance) -> str:
    """It averages over what it cannot see, and so needs no chance."""
    if view.due != "place" and (met := claimable(view.hand.values(), view.garden, view.store.eaten)):
        return f"claim {met[0]}"
    if len(legal) == 1:
        return legal[0]
    search, now = _Search(view), Plan.of(view)
    beam = min(_BEAM, _BEAM_PLOTS // max(len(view.garden.plots), 1))
    if view.due == "weather":
        worths = {
            face: search.best(weather_steps(now, face, view.chips_left), face, beam // 2)[0]
            for face in weather_choices(view)
        }
        return f"weather {max(worths, key=worths.__getitem__)}"
    starts: Iterable[Plan] = [now]
    if view.due == "place":
        cells = view.garden.free_places()
        starts = (plan for name in dict.fromkeys(view.drawn) for plan in placings(now, name, cells))
    elif view.due:
        starts = weather_steps(now, view.due, view.chips_left)
    return search.best(starts, view.weather, beam)[1] or "end"


class _Search:
    def __init__(self, view: View) -> None:
        self._view, self._judge = view, Judge(view)
        self._worth_now, self._now = self._judge.settle(Plan.of(view))

    def best(self, plans: Iterable[Plan], face: str | None, beam: int) -> tuple[float, str]:
        """The worth and the first step of the best whole turn. Of equals, the shortest."""
        most, first, layings_left = -inf, "", _LAYINGS_A_PLAN * beam
        seen: set[Hashable] = set()
        while settled := list(self._settle_new(plans, seen)):
            for worth, plan in settled:
                if len(plan.actions) >= 2 and worth > most + _NOISE:
                    most, first = worth, plan.first
            settled.sort(key=lambda each: _ACTION * len(each[1].actions) - each[0])
            kept = [plan for _, plan in settled[:beam]]
            # Half at most, to leave some for after the next action.
            laid = list(islice((longer for plan in kept for longer in layings(plan)), layings_left // 2))
            layings_left -= len(laid)
            plans = [*(longer for plan in kept for longer in self._actions(plan, face)), *laid]
        return most, first

    def _settle_new(self, plans: Iterable[Plan], seen: set[Hashable]) -> Iterator[tuple[float, Plan]]:
        for plan in plans:
            if (key := plan.key) not in seen:
                seen.add(key)
                yield self._judge.settle(plan)

    def _actions(self, plan: Plan, face: str | None) -> Iterator[Plan]:
        view, left = self._view, (3 if face == "sun" else 2) - len(plan.actions)
        if not left:
            return
        barred, knowing = () if face == "wind" else plan.actions, _KNOWING * (left - 1)
        if "objective" not in barred and view.open_decks and len(plan.hand) + plan.unknown_cards < HAND_LIMIT:
            gain, deck = self._best_deck
            yield plan.drawing(f"objective {deck}", gain + knowing)
        if "plot" not in barred and view.plots_left:
            yield plan.drawing("plot", self._plot_gain + knowing / 2)
        for figure in ("gardener", "panda"):
            if figure not in barred:
                yield from walks(plan, figure)
        if "irrigate" not in barred and view.channels_left:
            yield plan.then("irrigate", plan.garden, "irrigate")._replace(channels=plan.channels + 1)

    def _gain(self, plan: Plan) -> float:
        return self._judge.settle(plan)[0] - self._worth_now

    @cached_property
    def _best_deck(self) -> tuple[float, str]:
        return max((self._card_gain(deck), deck) for deck in self._view.open_decks)

    def _card_gain(self, deck: str) -> float:
        view, now = self._view, self._now
        names = list(unseen_cards(view, deck).elements())
        if view.options.advanced:
            names = [name for name in names if not is_met(CARDS[name], view.garden, ())]
        gains = fsum(self._gain(now._replace(hand=tuple(sorted((*now.hand, name))))) for name in names)
        return gains / max(len(names), 1) + _RIPENING * self._judge.future * (deck == "gardener")

    @cached_property
    def _plot_gain(self) -> float:
        cells = self._view.garden.free_places()
        gains = (
            (max(map(self._gain, placings(self._now, name, cells))), copies)
            for name, copies in self._judge.pile.items()
        )
        return best_of_three(gains) - _CROWDING * self._judge.future
