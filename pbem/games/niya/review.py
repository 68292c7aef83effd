"""Looking back on a garden: the move at which its result turned."""

from dataclasses import dataclass

from pbem.games.niya.garden import CELLS, PLANTS, SYMBOLS
from pbem.games.niya.solver import Solver, Spot, places_in, solver_for
from pbem.games.niya.state import View

_LETTERS = {name: letter for letter, name in (PLANTS | SYMBOLS).items()}


@dataclass(frozen=True)
class Turning:
    number: int
    """Of the move in its garden, from 1."""
    seat: int
    cell: str
    led_to: int
    was_due: int
    """Each is 1 for a win of that seat against any play, 0 for a draw, and -1 for a loss."""
    better: tuple[str, ...]


@dataclass(frozen=True)
class Review:
    turning: Turning | None
    """The last move that gave something away."""
    favoured: int | None
    """The seat that had won at the end, or would have with the best play; None for a draw."""


def replayed(view: View) -> tuple[Solver, list[Spot]]:
    """The position before each move, and the one after the last."""
    tiles = tuple(_LETTERS[cell.plant] + _LETTERS[cell.symbol] for row in view.rows for cell in row)
    solver, spots = solver_for(tiles, full_is_block=view.full == "block"), [Spot()]
    for cell in view.taken:
        spots.append(solver.after(spots[-1], CELLS.index(cell)))
    return solver, spots


def review(view: View) -> Review | None:
    """None if nothing was played."""
    if view.last is None or view.last.token is None or not view.taken:
        return None
    solver, spots = replayed(view)
    verdict = solver.verdict(spots[-2], CELLS.index(view.taken[-1]))
    favoured = {1: view.last.token, 0: None, -1: 1 - view.last.token}[verdict]
    seat = view.last.token
    for at in reversed(range(len(view.taken))):
        verdicts = {
            CELLS[p]: solver.verdict(spots[at], p) for p in places_in(spots[at].choices) if verdict < 1
        }
        if (due := max(verdicts.values(), default=verdict)) > verdict:
            better = tuple(sorted(cell for cell, each in verdicts.items() if each == due))
            return Review(Turning(at + 1, seat, view.taken[at], verdict, due, better), favoured)
        seat, verdict = 1 - seat, -verdict
    return Review(None, favoured)
