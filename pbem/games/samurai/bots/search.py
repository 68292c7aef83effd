"""`bot`: it tries its most promising turns against guesses at the hidden tiles."""

from collections.abc import Sequence

from pbem.games import Chance
from pbem.games.samurai.bots.appraisal import Appraiser
from pbem.games.samurai.bots.board import Board, Steps
from pbem.games.samurai.bots.deals import Deal, Dealer
from pbem.games.samurai.bots.opening import set_up
from pbem.games.samurai.bots.outlook import is_over, outlook, result, stakes
from pbem.games.samurai.bots.plays import FAST
from pbem.games.samurai.bots.turns import finish_turn, promising_turns
from pbem.games.samurai.state import View
from pbem.games.samurai.tiles import HAND_SIZE

_HEATS = (16, 8, 4, 2)
"""How many turns are in the running in each heat."""
_EFFORT = 144
"""The turns that a heat plays out, but for endgames. Their turns are more, and quicker."""
_ENDGAME = 7
"""With no more free land than this, a trial runs to the end of the game."""
_DEALS_FOR_STAKES = 4


def searching(view: View, legal: Sequence[str], chance: Chance) -> str:
    if view.stage != "tiles":
        return set_up(view, legal, chance)
    if len(legal) == 1:
        return legal[0]
    turn = _Search(view, chance).best_turn()
    if turn:
        return " ".join(turn[0])
    # With no turn to start, it holds only tiles that can change nothing.
    return "end" if view.played else chance.choice(legal)


class _Search:
    def __init__(self, view: View, chance: Chance) -> None:
        self._view, self._seat, self._chance = view, view.mover, chance
        self._board = Board.of(view)
        self._dealer = Dealer(view)
        deals = [self._dealer.deal(chance) for _ in range(_DEALS_FOR_STAKES if None in view.captured else 1)]
        self._appraisers = [Appraiser(seat, stakes(seat, self._board, deals)) for seat in range(view.seats)]

    def best_turn(self) -> Steps:
        """The rest of the turn. All runners meet the same deals, so that luck does not choose among them."""
        view = self._view
        hand = [tile for tile in view.hand if tile in FAST or not view.normal_played]
        turns: list[Steps] = [()] if view.played else []
        turns += promising_turns(self._board, self._appraisers[self._seat], hand)
        if len(turns) < 2:
            return turns[0] if turns else ()
        # Each step of a turn is searched anew, with half the effort of the last, to bound the whole.
        trials = _EFFORT // (view.seats * 2 ** len(view.played))
        scores = dict.fromkeys(turns, 0.0)
        for runners in _HEATS:
            del turns[runners:]
            for _ in range(trials // runners):
                deal = self._dealer.deal(self._chance)
                for turn in turns:
                    scores[turn] += self._trial(turn, deal)
            turns.sort(key=scores.__getitem__, reverse=True)
        return turns[0]

    def _trial(self, turn: Steps, deal: Deal) -> float:
        """The outlook once every seat, this one last, has answered the turn greedily."""
        view, board, seat = self._view, self._board.copy(), self._seat
        deal = Deal([tiles.copy() for tiles in deal.tiles], deal.captured)
        board.play(seat, turn)
        turns_left = view.seats if len(board.land) > _ENDGAME else 2 * _ENDGAME
        while True:
            for step in turn:
                deal.tiles[seat].remove(step[0])
            if is_over(view, board):
                return result(self._seat, board, deal)
            if not turns_left:
                return outlook(self._seat, board, deal, seat)
            turns_left -= 1
            seat = (seat + 1) % view.seats
            turn = finish_turn(board, self._appraisers[seat], deal.tiles[seat][:HAND_SIZE])
