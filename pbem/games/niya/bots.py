"""Niya has two bots: `bot-easy` looks one move ahead for each side, and `bot` plays perfectly."""

from collections.abc import Callable, Sequence
from typing import Any

from pbem.games import Chance
from pbem.games.niya.garden import CELLS
from pbem.games.niya.review import replayed
from pbem.games.niya.solver import Node, Solver, places_in
from pbem.games.niya.state import View


def easy_step(view: View, legal: Sequence[str], chance: Chance) -> str:
    solver, nodes = replayed(view)
    node = nodes[-1]

    def merit(place: int) -> int:
        if (settled := solver.final_score(node, place)) is not None:
            return settled
        after = solver.after(node, place)
        return -any(solver.final_score(after, reply) for reply in places_in(after.choices))

    return CELLS[chance.choice(_best(list(places_in(node.choices)), merit))]


def perfect_step(view: View, legal: Sequence[str], chance: Chance) -> str:
    """Win as soon as possible. Without a forced win, leave the opponent the most ways to go wrong."""
    solver, nodes = replayed(view)
    node = nodes[-1]
    places = _best(list(places_in(node.choices)), lambda place: solver.verdict(node, place))
    verdict = solver.verdict(node, places[0])
    # In a match to points, a losing bot cares instead about how many tiles are left to score.
    if verdict < 1 and not (verdict and view.points):
        places = _best(places, lambda place: _share_of_mistakes(solver, node, place, -verdict))
    if verdict:
        places = _with_best_score(solver, node, places)
    return CELLS[chance.choice(places)]


def _share_of_mistakes(solver: Solver, node: Node, place: int, their_best: int) -> float:
    after = solver.after(node, place)
    replies = list(places_in(after.choices)) if solver.final_score(node, place) is None else []
    return sum(not solver.reaches(after, reply, their_best) for reply in replies) / max(len(replies), 1)


def _with_best_score(solver: Solver, node: Node, places: list[int]) -> list[int]:
    for score in range(node.left, -node.left, -1):
        if found := [place for place in places if solver.reaches(node, place, score)]:
            return found
    return places


def _best(places: list[int], merit: Callable[[int], Any]) -> list[int]:
    merits = [merit(place) for place in places]
    return [place for place, each in zip(places, merits, strict=True) if each == max(merits)]
