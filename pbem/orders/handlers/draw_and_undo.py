"""Handle the orders `offer draw` and `undo`, and the answers to them."""

from functools import partial

from pbem.club.play import consent, offers, undo
from pbem.club.refusal import OrderRefused
from pbem.i18n import N_
from pbem.notices import OfferKind
from pbem.orders.registry import Change, Needs, OrderSpec, Plan
from pbem.orders.request import Request
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Phrase, Syntax
from pbem.store.tables import Game, GameStatus, Offer, Seat

_DRAW = (Phrase(r"(?:offer|propose) (?:you )?(?:a )?(draw)\??"), Phrase(r"(?:a )?(draw) ?\?", is_sure=False))


@OrderSpec(
    Verb.OFFER,
    "game",
    ("offer draw",),
    N_("%(order)s asks the others to end the game in a draw."),
    N_("All must accept. The offer ends when another player declines or moves, and bots play on."),
    Syntax(stands_alone=False, phrases=_DRAW),
    Needs.GAME,
    goes_with_move=True,
)
@OrderSpec(
    Verb.UNDO,
    "game",
    summary=N_("%(order)s asks the others to let you take your last turn back."),
    details=N_(
        "All must accept, and what they played since is taken back too. They are told if anything was "
        "drawn or rolled. A bot always lets you."
    ),
    syntax=Syntax(("takeback",), ("my move", "my last move", "my turn", "my last turn", "last move", "move")),
    needs=Needs.GAME,
)
def make_offer(request: Request, order: Order) -> Plan:
    context, (game, seat) = request.context, request.game_and_seat(order)
    kind: OfferKind = "undo" if order.verb is Verb.UNDO else "draw"
    _check_running(game, seat)
    standing = offers.open_offer(context, game)
    is_asked = standing and seat.number in offers.waiting_for(game, standing)
    if standing and not (is_asked and kind == standing.kind == "draw"):
        raise OrderRefused("offer_open")
    if not standing and consent.was_declined_here(context, game, seat, kind):
        raise OrderRefused("offer_again")
    if kind == "draw" and any(each.player_id is None for each in game.seat_rows):
        raise OrderRefused("bots_play_on")
    back_to = _first_step_to_undo(request, game, seat) if kind == "undo" else None
    if request.proof.confirms(order) and _has_moved_on(request, seat):
        raise OrderRefused("overtaken")
    if standing:  # Two players who offer a draw at the same time agree.
        return Change(partial(consent.accept, context, game, standing, seat))
    return Change(partial(consent.make, context, game, seat, kind, back_to))


def answer_offer(request: Request, order: Order) -> Plan:
    """Accept or decline the offer that the answered mail showed, and no other."""
    context, (game, seat) = request.context, request.game_and_seat(order)
    offer = context.session.get(Offer, request.proof.offer_id) if request.proof.offer_id else None
    if offer is None or offer.game_id != game.id or order.text not in ("", offer.kind):
        raise OrderRefused("no_offer", "begun" if request.ticket and request.ticket.is_invitation else "")
    if offer.ended_as:
        raise OrderRefused("offer_ended", offer.ended_as)
    _check_running(game, seat)
    if order.verb is Verb.DECLINE:
        return Change(partial(consent.decline, context, game, offer, seat))
    if seat.number not in offers.waiting_for(game, offer):
        raise OrderRefused("offer_open")
    return Change(partial(consent.accept, context, game, offer, seat))


def _check_running(game: Game, seat: Seat) -> None:
    if game.ended_at or seat.bot:
        raise OrderRefused("game_over")
    if game.status == GameStatus.PAUSED:
        raise OrderRefused("paused")


def _first_step_to_undo(request: Request, game: Game, seat: Seat) -> int:
    undone = undo.from_last_turn(request.context, game, {seat.number})
    if not undone:
        raise OrderRefused("nothing_to_undo")
    return undone[0].number


def _has_moved_on(request: Request, seat: Seat) -> bool:
    """Return whether the position has changed since the question, other than by a move confirmed with it."""
    has_steps = any(order.verb is Verb.STEP for order in request.proof.confirmed)
    return not has_steps and request.proof.prompts.get(seat.game_id, seat.prompt) != seat.prompt
