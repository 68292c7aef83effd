"""Handle the order `hint`. The bot thinks later in the tick, so that no transaction waits for it."""

from pbem.club import rate_limits
from pbem.club.play import hints, moves
from pbem.club.refusal import OrderRefused
from pbem.i18n import N_
from pbem.orders.registry import Authority, Change, Needs, OrderSpec, Plan
from pbem.orders.request import Request
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Phrase, Syntax


@OrderSpec(
    Verb.HINT,
    "turn",
    summary=N_("%(order)s shows what the bot would play, and why."),
    details=N_("It plays nothing. It works only in unrated games, and the other players are told."),
    syntax=Syntax(phrases=(Phrase(r"(?:(?:give me|can i have|can i get|need) )?(?:a )?hint ?\??"),)),
    needs=Needs.GAME,
    authority=Authority.GAME_TICKET,
)
def hint(request: Request, order: Order) -> Plan:
    game, seat = request.game_and_seat(order)
    moves.check_move(request.context, seat, (), None)
    if game.is_rated:
        raise OrderRefused("rated_hint")
    if not seat.awaits_player:
        raise OrderRefused("not_your_turn")

    def apply() -> None:
        request.spend(rate_limits.hints(request.player.id), "hint_cap", str(rate_limits.HINTS))
        hints.ask(request.context, game, seat)

    return Change(apply)
