"""A clear move that we only asked about is played when its time runs out, so that asking costs no game."""

from collections.abc import Sequence

from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.play.queries import get_game
from pbem.club.players.accounts import get_player
from pbem.notices import Happened
from pbem.orders import confirmations
from pbem.orders.dispatch import dispatch
from pbem.orders.request import Proof, Request
from pbem.orders.result import Reply
from pbem.orders.select_game import select_games
from pbem.orders.unsaid import with_chat_settled
from pbem.parsing.prose.asides import Aside
from pbem.parsing.prose.doubts import LIKELY_DOUBT, is_doubtful
from pbem.parsing.verbs import CHANGES_POSITION, Verb
from pbem.settings import Settings
from pbem.store.tables import Confirmation, Seat

_TAKE_A_MOVE_BACK = (*CHANGES_POSITION, Verb.NO, Verb.UNDO)


def play_held_move(settings: Settings, context: Context, seat: Seat) -> bool:
    """Play the move that waits for the seat's yes, if it stands. Return whether anything was played."""
    if (question := next(iter(_standing(context, seat)), None)) is None:
        return False
    question.answered, prompt, orders = True, seat.prompt, confirmations.orders_of(question)
    proof = Proof(is_player=True, prompts={seat.game_id: prompt}, confirmed=orders)
    player, chat = get_player(context, question.player_id), question.chat or ()
    request = Request(context, settings, player, proof, seat.game_id, orders=orders, chat=chat)
    result = with_chat_settled(request, dispatch(request), only_offers=True)
    if not result.changed:
        return False
    context.tell_seat(seat, Happened(item="held_move_played"))
    for reply in (each for each in result.replies if isinstance(each, Reply)):
        context.tell(player.id, reply.item, reply.game_id)
    if seat.to_move and seat.deadline:  # The turn goes on, as it does after a draw, and needs a little time.
        game = get_game(context, seat.game_id)
        clock.require_new_warning(game, seat)
        clock.schedule(game, seat)
    return True


def withdraw_if_in_doubt(request: Request, asides: Sequence[Aside]) -> None:
    """Let a held move no longer stand once its writer has sent another move, a no, or second thoughts."""
    orders = [*select_games(request)[0], *request.orders_with(Verb.NO)]
    moved = {each.game or request.game_id for each in orders if each.verb in _TAKE_A_MOVE_BACK}
    for game_id in {request.game_id, *request.games_mentioned, *moved}:
        seat = request.seat_in(game_id)
        for question in _standing(request.context, seat) if seat and seat.to_move else ():
            if game_id in moved or any(is_doubtful(each, LIKELY_DOUBT) for each in asides):
                confirmations.withdraw(question)


def _standing(context: Context, seat: Seat) -> list[Confirmation]:
    """Return the open questions about this prompt whose move stands, the latest first."""
    asked = context.find(Confirmation, player_id=seat.player_id, game_id=seat.game_id, prompt=seat.prompt)
    doubts = ((each, confirmations.doubt_of(each)) for each in reversed(asked) if not each.answered)
    return [question for question, doubt in doubts if doubt and doubt.stands]
