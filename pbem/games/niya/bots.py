"""`bot-easy` looks one move ahead for each side. `bot` is perfect."""

from collections.abc import Callable, Sequence
from typing import Any

from pbem.games import Chance
from pbem.games.niya.garden import CELLS
from pbem.games.niya.review import replayed
from pbem.games.niya.solver import Solver, Spot, places_in
from pbem.games.niya.state import View


def easy_step(view: View, legal: Sequence[str], chance: Chance) -> str:
    solver, spots = replayed(view)
    spot = spots[-1]

    def merit(place: int) -> int:
        if (settled := solver.settles(spot, place)) is not None:
            return settled
        after = solver.after(spot, place)
        return -any(solver.settles(after, reply) for reply in places_in(after.choices))

    return CELLS[chance.choice(_best(list(places_in(spot.choices)), merit))]


def perfect_step(view: View, legal: Sequence[str], chance: Chance) -> str:
    """It wins as soon as it can. Otherwise it leaves the opponent the most ways to go wrong."""
    solver, spots = replayed(view)
    spot = spots[-1]
    places = _best(list(places_in(spot.choices)), lambda place: solver.verdict(spot, place))
    verdict = solver.verdict(spot, places[0])
    # In a match to points, how many tiles a lost garden leaves is part of the result.
    if verdict < 1 and not (verdict and view.points):
        places = _best(places, lambda place: _share_of_mistakes(solver, spot, place, -verdict))
    if verdict:
        places = _with_best_score(solver, spot, places)
    return CELLS[chance.choice(places)]


def _share_of_mistakes(solver: Solver, spot: Spot, place: int, their_due: int) -> float:
    after = solver.after(spot, place)
    replies = list(places_in(after.choices)) if solver.settles(spot, place) is None else []
    return sum(not solver.reaches(after, reply, their_due) for reply in replies) / max(len(replies), 1)


def _with_best_score(solver: Solver, spot: Spot, places: list[int]) -> list[int]:
    for score in range(spot.left, -spot.left, -1):
        if found := [place for place in places if solver.reaches(spot, place, score)]:
            return found
    return places


def _best(places: list[int], merit: Callable[[int], Any]) -> list[int]:
    merits = [merit(place) for place in places]
    return [place for place, each in zip(places, merits, strict=True) if each == max(merits)]
