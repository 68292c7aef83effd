"""Deciding what a message asks for: to run its orders, to answer a question, or nothing that we can do."""

from dataclasses import replace

from pbem.club.play.queries import get_game, lacks_rules, position_of
from pbem.games import Ambiguous, Refusal
from pbem.inbound.authenticate import Credential, Sender
from pbem.notices import Asked
from pbem.orders import confirmations
from pbem.orders.handlers.steps import stray_beside_move
from pbem.orders.registry import ORDERS
from pbem.orders.request import Request
from pbem.orders.result import Question, Reply, Result, refusal
from pbem.orders.select_game import select_games
from pbem.parsing.grammar import Reading
from pbem.parsing.hedges import answer_to_invitation
from pbem.parsing.verbs import ANSWERS, CHANGES_POSITION, RESPONSES, WORDS, Order, Verb
from pbem.spelling import nearest
from pbem.store.tables import Confirmation, Ticket

_AS_ANSWER = {Verb.ACCEPT: Verb.YES, Verb.DECLINE: Verb.NO}
_AS_RESPONSE = {Verb.YES: Verb.ACCEPT, Verb.NO: Verb.DECLINE}


def decide(request: Request, sender: Sender, reading: Reading) -> tuple[Request, Result]:
    """Return the request with the orders that are to be dispatched, and whatever is settled without them."""
    confirmation, meant = sender.confirmation, _as_meant(sender, reading)
    answers, orders = {order.verb for order in meant} & ANSWERS, _beside_the_answer(meant, confirmation)
    full = replace(request, orders=orders, talk=reading.talk, games_mentioned=reading.games_mentioned)
    if reading.is_over_limit:
        return request, _refuse(request, reading)
    if confirmation and confirmation.new_address:
        verbs = {order.verb for order in meant} & {Verb.STOP} or answers
        if len(verbs) == 1:
            return request, confirmations.settle_new_address(request, confirmation, verbs.pop())
        return request, Result([Question(confirmation, "again")])
    if sender.ticket and _needs_owner(full, sender, sender.ticket):
        return request, _ask_owner(full, sender.ticket)
    if confirmation and len(answers) == 1:
        return (confirmations.accept if Verb.YES in answers else confirmations.decline)(full, confirmation)
    if confirmation and (answers or not orders):
        return request, Result([Question(confirmation, "again")])
    if Verb.NO in answers or not orders:  # "no, b3" may be about b3.
        return request, _refuse(request, reading)
    if sender.credential is Credential.OTHER_ADDRESS:  # Only the answer to an invitation gets this far.
        full = replace(full, proof=replace(full.proof, is_player=True))
    return full, Result()


def _as_meant(sender: Sender, reading: Reading) -> list[Order]:
    """Take `yes` and `accept` as one word, and `no` and `decline`. The answered mail says which is meant."""
    ticket, orders = sender.ticket, reading.orders
    if ticket and ticket.is_invitation and not orders and (verb := answer_to_invitation(reading.talk)):
        return [Order(verb)]
    is_offer = ticket and (ticket.offer_id or ticket.is_invitation)
    verbs = _AS_ANSWER if sender.confirmation else _AS_RESPONSE if is_offer else {}
    return [Order(verbs[order.verb]) if order.verb in verbs and not order.game else order for order in orders]


def _beside_the_answer(meant: list[Order], confirmation: Confirmation | None) -> list[Order]:
    """Leave out `yes` and `no`, and whatever only repeats the question, as in "yes, b3"."""
    is_yes = {order.verb for order in meant} & ANSWERS == {Verb.YES}
    agreed = (
        {(o.verb, o.text) for o in confirmations.orders_of(confirmation)} if confirmation and is_yes else ()
    )
    return [order for order in meant if order.verb not in ANSWERS and (order.verb, order.text) not in agreed]


def _needs_owner(request: Request, sender: Sender, ticket: Ticket) -> bool:
    """Return whether the ticket's player must confirm a message that came from another address.

    A question or an invitation can be answered from anywhere, or people with forwarded mail never could.
    """
    if sender.credential is not Credential.OTHER_ADDRESS:
        return False
    if sender.confirmation:
        return bool(request.orders)
    only_answers = all(
        order.game is None and (order.verb in RESPONSES or ORDERS[order.verb].syntax.only_asks)
        for order in request.orders
    )
    return not (ticket.is_invitation and request.game_id == ticket.game_id and only_answers)


def _ask_owner(request: Request, ticket: Ticket) -> Result:
    orders, result = select_games(request)
    if request.orders and not orders:
        return result
    # A question keeps no talk, so a move that its talk would refuse must not wait for a `yes`.
    seats = (request.seat_in(order.game) for order in orders if order.verb in CHANGES_POSITION)
    selected = replace(request, orders=orders)
    if any(stray_beside_move(selected, get_game(request.context, s.game_id), s) for s in seats if s):
        orders = []
    return result + Result([confirmations.question_about_sender(orders, ticket, request.address)])


def _refuse(request: Request, reading: Reading) -> Result:
    """Say why nothing in the message can be done."""
    game_id, seat = request.game_id, request.seat_in(request.game_id)
    if fault := reading.fault:
        return Result([refusal(fault.cause, game_id, fault.words, detail=fault.guess)])
    if reading.orders:
        return Result([refusal("nothing_to_confirm", game_id, *(order.written for order in reading.orders))])
    if seat and lacks_rules(game := get_game(request.context, seat.game_id)):  # No step of it can be read.
        return Result([refusal("game_over" if game.ended_at else "paused", game_id, reading.first_talk)])
    if seat and seat.to_move:
        try:
            position_of(get_game(request.context, seat.game_id)).read(seat.number, reading.first_words)
        except Ambiguous as half_a_step:  # The rules can say what is missing.
            return Result([refusal("rule", game_id, reading.first_talk, detail=str(half_a_step))])
        except Refusal:
            pass
    words = reading.first_words.split()
    near = nearest(words[0], set(WORDS) - ANSWERS, likeness=0.8) if 0 < len(words) <= 4 else []
    with_help = [] if game_id or near else [Reply(Asked(item="help"))]
    return Result(
        [refusal("no_order", game_id, reading.first_talk, detail=near[0] if near else ""), *with_help]
    )
