"""A player's mail, from its words to the orders that are to be carried out now."""

from dataclasses import replace

from pbem.club.play.queries import get_game
from pbem.inbound.parse import read_letter, refuse_talk, vocabulary_for
from pbem.mail.mime import OverLimit
from pbem.orders import confirmations
from pbem.orders.dispatch import carry_out, move_in
from pbem.orders.moves import stray_in
from pbem.orders.request import Desk
from pbem.orders.select_game import with_games
from pbem.orders.sender import Proof
from pbem.parsing.grammar import Reading
from pbem.parsing.hedges import answer_to_invitation
from pbem.parsing.verbs import ANSWERS, CHANGES_POSITION, QUESTIONS, RESPONSES, Order, Verb
from pbem.store.tables import Confirmation, Ticket

_AS_ANSWER = {Verb.ACCEPT: Verb.YES, Verb.DECLINE: Verb.NO}
_AS_RESPONSE = {Verb.YES: Verb.ACCEPT, Verb.NO: Verb.DECLINE}


def obey(desk: Desk) -> None:
    vocabulary = vocabulary_for(desk)
    ticket, confirmation = desk.sender.ticket, desk.sender.confirmation
    try:
        reading = read_letter(desk, vocabulary)
    except OverLimit as error:
        desk.refuse(error.limit, desk.game_id)
        return
    meant = _as_meant(desk, reading)
    answers = {order.verb for order in meant} & ANSWERS
    orders = [order for order in meant if order.verb not in ANSWERS]
    if confirmation and answers == {Verb.YES}:  # "yes, b3" says one thing twice
        agreed = {(order.verb, order.text) for order in confirmations.orders_of(confirmation)}
        orders = [order for order in orders if (order.verb, order.text) not in agreed]

    if confirmation and confirmation.new_address:
        _answer_about_address(desk, confirmation, confirmation.new_address, {order.verb for order in meant})
    elif ticket and _is_to_be_held(desk, ticket, orders):
        if (placed := with_games(desk, orders, reading.games_mentioned)) is not None:
            confirmations.hold(
                desk, _without_doubtful_steps(desk, placed, reading), ticket, desk.letter.sender
            )
    elif confirmation and len(answers) == 1:
        _answer_confirmation(desk, confirmation, Verb.YES in answers, orders, reading)
    elif confirmation and (answers or not orders):
        confirmations.put_question(desk, confirmation, "again")
    elif reading.fault:
        desk.refuse(reading.fault.cause, desk.game_id, reading.fault.words, detail=reading.fault.guess)
    elif Verb.NO in answers or (answers and not orders):  # "no, b3" may be about b3
        desk.refuse("nothing_to_confirm", desk.game_id, *(o.written for o in reading.orders))
    elif orders:
        desk.has_authority |= desk.sender.proof is Proof.OTHER_ADDRESS and not confirmation
        carry_out(desk, orders, reading)
    else:
        refuse_talk(desk, reading.first_talk, vocabulary)


def _as_meant(desk: Desk, reading: Reading) -> list[Order]:
    """`yes` and `accept` are one word, and so are `no` and `decline`; the mail they answer says which."""
    ticket, orders = desk.sender.ticket, reading.orders
    if ticket and ticket.is_invitation and not orders and (verb := answer_to_invitation(reading.talk)):
        return [Order(verb)]
    if desk.sender.confirmation:
        verbs = _AS_ANSWER
    elif ticket and (ticket.offer_id or ticket.is_invitation):
        verbs = _AS_RESPONSE
    else:
        return orders
    return [Order(verbs[order.verb]) if order.verb in verbs and not order.game else order for order in orders]


def _is_to_be_held(desk: Desk, ticket: Ticket, orders: list[Order]) -> bool:
    """A question's ticket answers it from any address, or people with forwarded mail never could."""
    if desk.sender.proof is not Proof.OTHER_ADDRESS:
        return False
    if desk.sender.confirmation:
        return bool(orders)
    is_about_it = desk.game_id == ticket.game_id and all(order.game is None for order in orders)
    return not (ticket.is_invitation and is_about_it and {o.verb for o in orders} <= RESPONSES | QUESTIONS)


def _without_doubtful_steps(desk: Desk, orders: list[Order], reading: Reading) -> list[Order]:
    """The talk is not kept with a held mail, so a step that it would refuse must not wait for a `yes`."""
    for game_id in {order.game for order in orders if order.verb in CHANGES_POSITION}:
        seat = desk.seat_in(game_id)
        if seat and stray_in(get_game(desk.context, seat.game_id), seat, move_in(game_id, orders, reading)):
            return []
    return orders


def _answer_about_address(desk: Desk, confirmation: Confirmation, address: str, verbs: set[Verb]) -> None:
    answers = verbs & {Verb.STOP} or verbs & ANSWERS
    if len(answers) == 1:
        confirmations.settle_new_address(desk, confirmation, address, answers.pop())
    else:
        confirmations.put_question(desk, confirmation, "again")


def _answer_confirmation(
    desk: Desk, confirmation: Confirmation, is_yes: bool, others: list[Order], reading: Reading
) -> None:
    """With `yes`, another move makes two moves. With `no`, it is asked about in its turn."""
    if is_yes:
        agreed = confirmations.accept(desk, confirmation)
        carry_out(desk, agreed + others, replace(reading, stands_alone=True))
    else:
        confirmations.decline(desk, confirmation)
        carry_out(desk, others, reading)
