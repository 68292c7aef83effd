"""Evaluate a whole board for one seat, by the rules of scoring."""

from collections.abc import Sequence
from math import fsum

from pbem.games.samurai.bots.board import Board
from pbem.games.samurai.bots.deals import Deal
from pbem.games.samurai.bots.heuristics import PRICES, future_use
from pbem.games.samurai.bots.odds import capture_odds, figure_bonus, win_chance
from pbem.games.samurai.influence import sole_highest
from pbem.games.samurai.scoring import MOST_ASIDE, merits
from pbem.games.samurai.state import View
from pbem.games.samurai.tiles import KINDS, TILES

_RESERVE = 0.5
"""An unplayed tile is expected to win this many figures for each unit of its price."""
_EVEN_STAKE = 0.3
"""This share of a stake is the same for every kind, because the evaluation is only an estimate."""


def is_over(view: View, board: Board) -> bool:
    if view.options.rules == "basic":
        return not any(settlement.land for settlement in board.settlements.values())
    standing: set[int] = set()
    aside = sum(view.aside)
    for settlement in board.settlements.values():
        if settlement.land:
            standing.update(settlement.figures)
        else:
            aside += sum(sole_highest(settlement.totals[kind]) is None for kind in settlement.figures)
    return len(standing) < len(KINDS) or aside >= MOST_ASIDE


def final_value(seat: int, board: Board, deal: Deal) -> float:
    """Return the value of a finished game, on the same scale as `evaluate`."""
    captured = [list(counts) for counts in deal.captured]
    for settlement in board.settlements.values():
        for kind in () if settlement.land else settlement.figures:
            if (taker := sole_highest(settlement.totals[kind])) is not None:
                captured[taker][kind] += 1
    keys = merits([tuple(counts) for counts in captured])
    return (keys[seat] == max(keys)) / keys.count(max(keys)) + figure_bonus(seat, [key[2] for key in keys])


def evaluate(seat: int, board: Board, deal: Deal, last: int) -> float:
    """Return roughly the seat's chance to win, just after the turn of the seat `last`."""
    return win_chance(seat, *_expected(board, deal, last))


def stakes(seat: int, board: Board, deals: Sequence[Deal]) -> list[list[float]]:
    """Return how much the seat's evaluation changes when each seat takes a figure of each kind.

    A kind that is already won or lost counts for little. The seat's own captures average 1.
    """
    seats = len(deals[0].captured)
    slopes = [[0.0] * seats for _ in KINDS]
    for deal in deals:
        expected, variances = _expected(board, deal, (seat - 1) % seats)
        for counts, slope in zip(expected, slopes, strict=True):
            for taker, count in enumerate(counts):
                for sign in (1, -1):
                    counts[taker] = count + sign / 2
                    slope[taker] += sign * win_chance(seat, expected, variances)
                counts[taker] = count
    unit = max(fsum(slope[seat] for slope in slopes) / len(KINDS), 1e-6)
    even = [1 if taker == seat else -1 / (seats - 1) for taker in range(seats)]
    return [
        [(1 - _EVEN_STAKE) * its / unit + _EVEN_STAKE * base for its, base in zip(slope, even, strict=True)]
        for slope in slopes
    ]


def _expected(board: Board, deal: Deal, last: int) -> tuple[list[list[float]], list[float]]:
    """Return for each kind how many figures each seat can expect to end with, and the variance."""
    expected = [list(map(float, counts)) for counts in zip(*deal.captured, strict=True)]
    variances = [0.0] * len(KINDS)
    standing = [0] * len(KINDS)
    for settlement in board.settlements.values():
        for kind in settlement.figures:
            chances = capture_odds(settlement.totals[kind], settlement.land, settlement.sea, last)
            counts = expected[kind]
            for seat, chance in enumerate(chances):
                counts[seat] += chance
            if settlement.land:
                standing[kind] += 1
                best = max(chances)
                variances[kind] += best * (1 - best)
    if any(standing):
        _add_reserves(expected, standing, deal, _RESERVE * future_use(len(board.land), len(deal.tiles)))
    return expected, variances


def _add_reserves(expected: list[list[float]], standing: list[int], deal: Deal, weight: float) -> None:
    """Add the figures that unplayed tiles can be expected to win, as far as figures of their kind remain."""
    for seat, tiles in enumerate(deal.tiles):
        own = dict.fromkeys(KINDS, 0.0)
        shared = 0.0
        for tile in tiles:
            if (family := TILES[tile].family) in own:
                own[family] += PRICES[tile]
            else:
                shared += PRICES[tile]
        for kind, counts, left in zip(KINDS, expected, standing, strict=True):
            counts[seat] += weight * (own[kind] * min(1, left / 3) + shared * left / sum(standing))
