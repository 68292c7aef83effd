"""Choose the few whole turns that are worth searching."""

from collections import Counter
from collections.abc import Sequence

from pbem.games.samurai.bots.board import Board, Steps
from pbem.games.samurai.bots.heuristics import Evaluator
from pbem.games.samurai.bots.plays import FAST, exchanges, gain_of, plays
from pbem.games.samurai.tiles import EXCHANGE

_MOST_STARTS = 40
_SIMILARITY_PENALTY = 0.05
"""A turn loses this for each better turn with its normal tile on the same hex, to keep the choice varied."""


def finish_turn(board: Board, evaluator: Evaluator, hand: Sequence[str], steps: Steps = ()) -> Steps:
    """Play `steps` on the board, then add the best play for as long as it gains. Return all the steps."""
    board.play(evaluator.seat, steps)
    while found := plays(board, evaluator, _playable(hand, steps)):
        gain, more = max(found, key=gain_of)
        if steps and gain <= 0:
            break
        board.play(evaluator.seat, more)
        steps += more
    return steps


def promising_turns(board: Board, evaluator: Evaluator, hand: Sequence[str]) -> list[Steps]:
    """Return candidate turns, best first. `hand` must hold only tiles that may still be played this turn."""
    starts = sorted(plays(board, evaluator, hand), key=gain_of, reverse=True)[:_MOST_STARTS]
    if EXCHANGE in hand:
        # A trade may gain nothing until the capture that follows it.
        near = [name for name, settlement in board.settlements.items() if 0 < settlement.land <= 2]
        starts += [play for name in near for play in exchanges(board, evaluator, name)]
    turns: dict[Steps, Steps] = {}
    for _, start in starts:
        for turn in (finish_turn(board.copy(), evaluator, hand, start), start):
            turns.setdefault(tuple(sorted(turn)), turn)
    merits = {turn: evaluator.gain(board, turn) for turn in turns.values()}
    seen: Counter[tuple[str, ...]] = Counter()
    for turn in sorted(merits, key=merits.__getitem__, reverse=True):
        place = tuple(step[-1] for step in turn if step[0] not in FAST)
        merits[turn] -= _SIMILARITY_PENALTY * seen[place]
        seen[place] += 1
    return sorted(merits, key=merits.__getitem__, reverse=True)


def _playable(hand: Sequence[str], steps: Steps) -> list[str]:
    left = list(hand)
    for step in steps:
        left.remove(step[0])
    return left if all(step[0] in FAST for step in steps) else [tile for tile in left if tile in FAST]
