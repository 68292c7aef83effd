"""`bot` plans the rest of the turn by beam search, plays the first step, and plans again."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from math import fsum, inf

from pbem.games import Chance
from pbem.games.takenoko.bots.evaluation import Evaluator
from pbem.games.takenoko.bots.plans import Plan, last_step, piece_uses, placings, walks, weather_steps
from pbem.games.takenoko.bots.unseen import best_of_three, unseen_cards
from pbem.games.takenoko.components import CARDS, HAND_LIMIT
from pbem.games.takenoko.legality import weather_choices
from pbem.games.takenoko.objectives import claimable, is_met
from pbem.games.takenoko.state import View

_BEAM = 14
"""This many plans of each length are extended."""
_BEAM_PLOTS = 170
"""The beam's width times the number of plots is at most this, since a large garden is slower to search."""
_PIECE_USES_A_PLAN = 20
"""A search tries at most this many uses of stored pieces for each place in the beam."""
_ACTION = 1.3
"""An action is taken to be worth this, when plans with different numbers of actions are compared."""
_INFORMATION = 0.3
"""Seeing a drawn card before another action is worth this much. Seeing drawn plots is worth half."""
_GARDENER_BONUS = 0.65
"""Drawing a gardener card gets this bonus, because it gains from what the others plant and grow."""
_PLOT_PENALTY = 0.15
"""Drawing plots gets this penalty, because a new plot helps the others too."""
_EPSILON = 1e-6


def searching(view: View, legal: Sequence[str], chance: Chance) -> str:
    """Choose a step. The search averages over what it cannot see, so it does not use `chance`."""
    if view.due != "place" and (met := claimable(view.hand.values(), view.garden, view.store.eaten)):
        return f"claim {met[0]}"
    if len(legal) == 1:
        return legal[0]
    search, now = _Search(view), Plan.of(view)
    beam = min(_BEAM, _BEAM_PLOTS // max(len(view.garden.plots), 1))
    if view.due == "weather":
        values = {
            face: search.best(weather_steps(now, face, view.chips_left), face, beam // 2)[0]
            for face in weather_choices(view)
        }
        return f"weather {max(values, key=values.__getitem__)}"
    starts: Iterable[Plan] = [now]
    if view.due == "place":
        cells = view.garden.free_places()
        starts = (plan for name in dict.fromkeys(view.drawn) for plan in placings(now, name, cells))
    elif view.due:
        starts = weather_steps(now, view.due, view.chips_left)
    return search.best(starts, view.weather, beam)[1] or last_step(view)


class _Search:
    def __init__(self, view: View) -> None:
        self._view, self._evaluator = view, Evaluator(view)
        self._value_now, self._now = self._evaluator.evaluate(Plan.of(view))

    def best(self, plans: Iterable[Plan], face: str | None, beam: int) -> tuple[float, str]:
        """Return the value and the first step of the best whole turn. A tie goes to the shortest turn."""
        most, first, uses_left = -inf, "", _PIECE_USES_A_PLAN * beam
        seen: set[Hashable] = set()
        while valued := list(self._evaluate_new(plans, seen)):
            for value, plan in valued:
                if len(plan.actions) >= 2 and value > most + _EPSILON:
                    most, first = value, plan.first
            valued.sort(key=lambda each: _ACTION * len(each[1].actions) - each[0])
            kept = [plan for _, plan in valued[:beam]]
            # Use at most half of what is left, to keep some for after the next action.
            laid = list(islice((longer for plan in kept for longer in piece_uses(plan)), uses_left // 2))
            uses_left -= len(laid)
            plans = [*(longer for plan in kept for longer in self._actions(plan, face)), *laid]
        return most, first

    def _evaluate_new(self, plans: Iterable[Plan], seen: set[Hashable]) -> Iterator[tuple[float, Plan]]:
        for plan in plans:
            if (key := plan.key) not in seen:
                seen.add(key)
                yield self._evaluator.evaluate(plan)

    def _actions(self, plan: Plan, face: str | None) -> Iterator[Plan]:
        view, left = self._view, (3 if face == "sun" else 2) - len(plan.actions)
        if not left:
            return
        barred, information = () if face == "wind" else plan.actions, _INFORMATION * (left - 1)
        if "objective" not in barred and view.open_decks and len(plan.hand) + plan.unknown_cards < HAND_LIMIT:
            gain, deck = self._best_deck
            yield plan.drawing(f"objective {deck}", gain + information)
        if "plot" not in barred and view.plots_left:
            yield plan.drawing("plot", self._plot_gain + information / 2)
        for figure in ("gardener", "panda"):
            if figure not in barred:
                yield from walks(plan, figure)
        if "irrigate" not in barred and view.channels_left:
            yield plan.then("irrigate", plan.garden, "irrigate")._replace(channels=plan.channels + 1)

    def _gain(self, plan: Plan) -> float:
        return self._evaluator.evaluate(plan)[0] - self._value_now

    @cached_property
    def _best_deck(self) -> tuple[float, str]:
        return max((self._card_gain(deck), deck) for deck in self._view.open_decks)

    def _card_gain(self, deck: str) -> float:
        view, now = self._view, self._now
        names = list(unseen_cards(view, deck).elements())
        if view.options.advanced:
            names = [name for name in names if not is_met(CARDS[name], view.garden, ())]
        gains = fsum(self._gain(now._replace(hand=tuple(sorted((*now.hand, name))))) for name in names)
        return gains / max(len(names), 1) + _GARDENER_BONUS * self._evaluator.future * (deck == "gardener")

    @cached_property
    def _plot_gain(self) -> float:
        cells = self._view.garden.free_places()
        gains = (
            (max(map(self._gain, placings(self._now, name, cells))), copies)
            for name, copies in self._evaluator.pile.items()
        )
        return best_of_three(gains) - _PLOT_PENALTY * self._evaluator.future
