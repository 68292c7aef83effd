"""`bot` plays its most promising turns out against guesses at the hidden tiles, and picks the best."""

from collections.abc import Sequence

from pbem.games import Chance
from pbem.games.samurai.bots.board import Board, Steps
from pbem.games.samurai.bots.candidates import finish_turn, promising_turns
from pbem.games.samurai.bots.deals import Deal, Dealer
from pbem.games.samurai.bots.evaluation import evaluate, final_value, is_over, stakes
from pbem.games.samurai.bots.heuristics import Evaluator
from pbem.games.samurai.bots.opening import set_up
from pbem.games.samurai.bots.plays import FAST
from pbem.games.samurai.state import View
from pbem.games.samurai.tiles import HAND_SIZE

_ROUND_SIZES = (16, 8, 4, 2)
"""The search has rounds of elimination, and this many candidate turns take part in each."""
_TURNS_A_ROUND = 144
"""A round plays out about this many turns. In an endgame it plays more, but they are quicker."""
_ENDGAME = 7
"""With this many free land hexes or fewer, a playout runs to the end of the game."""
_DEALS_FOR_STAKES = 4


def searching(view: View, legal: Sequence[str], chance: Chance) -> str:
    if view.stage != "tiles":
        return set_up(view, legal, chance)
    if len(legal) == 1:
        return legal[0]
    turn = _Search(view, chance).best_turn()
    if turn:
        return " ".join(turn[0])
    # The search finds no turn when the hand holds only tiles that can change nothing.
    return "end" if view.played else chance.choice(legal)


class _Search:
    def __init__(self, view: View, chance: Chance) -> None:
        self._view, self._seat, self._chance = view, view.mover, chance
        self._board = Board.of(view)
        self._dealer = Dealer(view)
        deals = [self._dealer.deal(chance) for _ in range(_DEALS_FOR_STAKES if None in view.captured else 1)]
        self._evaluators = [Evaluator(seat, stakes(seat, self._board, deals)) for seat in range(view.seats)]

    def best_turn(self) -> Steps:
        """Return the best rest of the turn. All candidates get the same deals, so luck favours none."""
        view = self._view
        hand = [tile for tile in view.hand if tile in FAST or not view.normal_played]
        turns: list[Steps] = [()] if view.played else []
        turns += promising_turns(self._board, self._evaluators[self._seat], hand)
        if len(turns) < 2:
            return turns[0] if turns else ()
        # Each step of a turn is searched afresh with half the playouts of the last, to bound the total.
        playouts = _TURNS_A_ROUND // (view.seats * 2 ** len(view.played))
        scores = dict.fromkeys(turns, 0.0)
        for size in _ROUND_SIZES:
            del turns[size:]
            for _ in range(playouts // size):
                deal = self._dealer.deal(self._chance)
                for turn in turns:
                    scores[turn] += self._playout(turn, deal)
            turns.sort(key=scores.__getitem__, reverse=True)
        return turns[0]

    def _playout(self, turn: Steps, deal: Deal) -> float:
        """Play `turn`, let every seat reply greedily with this one last, and evaluate the result."""
        view, board, seat = self._view, self._board.copy(), self._seat
        deal = Deal([tiles.copy() for tiles in deal.tiles], deal.captured)
        board.play(seat, turn)
        turns_left = view.seats if len(board.land) > _ENDGAME else 2 * _ENDGAME
        while True:
            for step in turn:
                deal.tiles[seat].remove(step[0])
            if is_over(view, board):
                return final_value(self._seat, board, deal)
            if not turns_left:
                return evaluate(self._seat, board, deal, seat)
            turns_left -= 1
            seat = (seat + 1) % view.seats
            turn = finish_turn(board, self._evaluators[seat], deal.tiles[seat][:HAND_SIZE])
