"""Review a finished garden, to find the move that decided it."""

from dataclasses import dataclass

from pbem.games.niya.garden import CELLS, PLANTS, SYMBOLS
from pbem.games.niya.solver import Node, Solver, places_in, solver_for
from pbem.games.niya.state import View

_LETTERS = {name: letter for letter, name in (PLANTS | SYMBOLS).items()}


@dataclass(frozen=True)
class TurningPoint:
    number: int
    """The moves of each garden are numbered from 1."""
    seat: int
    cell: str
    result: int
    best_result: int
    """Both results are for this seat under perfect play: 1 is a win, 0 a draw and -1 a loss."""
    better: tuple[str, ...]


@dataclass(frozen=True)
class Review:
    turning: TurningPoint | None
    """This is the last move that made its player's result worse."""
    favoured: int | None
    """This seat won, or would have won from the final position with perfect play. None means a draw."""


def replayed(view: View) -> tuple[Solver, list[Node]]:
    """Return the garden's solver, and the positions before each move and after the last."""
    tiles = tuple(_LETTERS[cell.plant] + _LETTERS[cell.symbol] for row in view.rows for cell in row)
    solver, nodes = solver_for(tiles, full_is_block=view.full == "block"), [Node()]
    for cell in view.taken:
        nodes.append(solver.after(nodes[-1], CELLS.index(cell)))
    return solver, nodes


def review(view: View) -> Review | None:
    """Review the current garden, or return None if no move was played in it."""
    if view.last is None or view.last.token is None or not view.taken:
        return None
    solver, nodes = replayed(view)
    verdict = solver.verdict(nodes[-2], CELLS.index(view.taken[-1]))
    favoured = {1: view.last.token, 0: None, -1: 1 - view.last.token}[verdict]
    seat = view.last.token
    for at in reversed(range(len(view.taken))):
        verdicts = {
            CELLS[p]: solver.verdict(nodes[at], p) for p in places_in(nodes[at].choices) if verdict < 1
        }
        if (due := max(verdicts.values(), default=verdict)) > verdict:
            better = tuple(sorted(cell for cell, each in verdicts.items() if each == due))
            return Review(TurningPoint(at + 1, seat, view.taken[at], verdict, due, better), favoured)
        seat, verdict = 1 - seat, -verdict
    return Review(None, favoured)


def outlook(view: View, cell: str) -> tuple[int, bool]:
    """Return the result of taking a cell under perfect play, and whether that ends the garden at once."""
    solver, nodes = replayed(view)
    place = CELLS.index(cell)
    return solver.verdict(nodes[-1], place), solver.final_score(nodes[-1], place) is not None
