"""`offer draw` and `undo`, and `accept` and `decline` where they answer one."""

from pbem.club.play import consent, offers, undo
from pbem.club.play.queries import seats_of
from pbem.notices import OfferKind
from pbem.orders.request import Desk, Refuse
from pbem.parsing.verbs import Order, Verb
from pbem.store.tables import Game, GameStatus, Offer, Seat


def make_offer(desk: Desk, order: Order) -> None:
    context, (game, seat) = desk.context, desk.table_of(order)
    kind: OfferKind = "undo" if order.verb is Verb.UNDO else "draw"
    _check_running(game, seat)
    standing = offers.open_offer(context, game)
    # Two who offer a draw at the same time agree.
    agrees = (
        standing
        and kind == standing.kind == "draw"
        and seat.number in offers.waiting_for(context, game, standing)
    )
    if standing and not agrees:
        raise Refuse("offer_open")
    if not standing and consent.was_declined_here(context, game, seat, kind):
        raise Refuse("offer_again")
    if kind == "draw" and any(each.player_id is None for each in seats_of(context, game)):
        raise Refuse("bots_play_on")
    back_to = _start_of_undo(desk, game, seat) if kind == "undo" else None
    if desk.was_confirmed(order) and _has_moved_on(desk, seat):
        raise Refuse("overtaken")
    if not desk.may(order):
        return
    if standing:
        consent.accept(context, game, standing, seat)
    else:
        consent.make(context, game, seat, kind, back_to)
    desk.changed = True


def answer_offer(desk: Desk, order: Order) -> None:
    """Only that which the answered mail showed."""
    context, (game, seat) = desk.context, desk.table_of(order)
    offer = context.session.get(Offer, desk.offer_id) if desk.offer_id else None
    if offer is None or offer.game_id != game.id or order.text not in ("", offer.kind):
        ticket = desk.sender.ticket
        raise Refuse("no_offer", "begun" if ticket and ticket.is_invitation else "")
    if offer.ended_as:
        raise Refuse("offer_ended", offer.ended_as)
    _check_running(game, seat)
    if order.verb is Verb.DECLINE:
        consent.decline(context, game, offer, seat)
    elif seat.number in offers.waiting_for(context, game, offer):
        consent.accept(context, game, offer, seat)
    else:
        raise Refuse("offer_open")
    desk.changed = True


def _check_running(game: Game, seat: Seat) -> None:
    if game.ended_at or seat.bot:
        raise Refuse("game_over")
    if game.status == GameStatus.PAUSED:
        raise Refuse("paused")


def _start_of_undo(desk: Desk, game: Game, seat: Seat) -> int:
    undone = undo.from_last_turn(desk.context, game, {seat.number})
    if not undone:
        raise Refuse("nothing_to_undo")
    if any(step.reveal for step in undone):
        raise Refuse("undo_reveal")
    return undone[0].number


def _has_moved_on(desk: Desk, seat: Seat) -> bool:
    """A `yes` holds for the position that its question showed, and for any move that went with it."""
    has_steps = any(order.verb is Verb.STEP for order in desk.confirmed)
    return not has_steps and desk.prompts.get(seat.game_id, seat.prompt) != seat.prompt
