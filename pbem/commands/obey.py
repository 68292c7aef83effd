"""A player's mail, from its words to its effects."""

from dataclasses import replace

from pbem.club.games import game_numbered
from pbem.commands import confirmations
from pbem.commands.account import switch_mail
from pbem.commands.desk import Desk
from pbem.commands.leave import extend, take_vacation
from pbem.commands.moves import Move, change_position, stray_in
from pbem.commands.reading import read_letter, refuse_talk, vocabulary_for, with_games
from pbem.commands.sender import Proof
from pbem.commands.settings import change_settings
from pbem.games.registry import rules_names
from pbem.mail.letter import Letter
from pbem.mail.mime import OverLimit
from pbem.notices import Asked
from pbem.orders.grammar import Reading
from pbem.orders.table import ANSWERS, CHANGES_POSITION, MANNERS, QUESTIONS, SWITCHES_MAIL, Order, Verb
from pbem.store.tables import Confirmation


def obey(desk: Desk, letter: Letter) -> None:
    vocabulary = vocabulary_for(desk, letter)
    try:
        reading = read_letter(desk, letter, vocabulary)
    except OverLimit as error:
        desk.refuse(error.limit, desk.game_id)
        return
    ticket, confirmation = desk.sender.ticket, desk.sender.confirmation
    answers = {order.verb for order in reading.orders} & ANSWERS
    orders = [order for order in reading.orders if order.verb not in ANSWERS]
    if confirmation and answers == {Verb.YES}:  # "yes, b3" says one thing twice
        agreed = {(order.verb, order.text) for order in confirmations.orders_of(confirmation)}
        orders = [order for order in orders if (order.verb, order.text) not in agreed]

    # A question's ticket answers it from any address, or people with forwarded mail never could.
    if ticket and desk.sender.proof is Proof.OTHER_ADDRESS and (orders or not confirmation):
        if (placed := with_games(desk, orders, reading.games_mentioned)) is not None:
            confirmations.hold(desk, _without_doubtful_steps(desk, placed, reading), ticket, letter.sender)
    elif confirmation and len(answers) == 1:
        _answer_confirmation(desk, confirmation, Verb.YES in answers, orders, reading)
    elif confirmation and (answers or not orders):
        confirmations.put(desk, confirmation, "again")
    elif reading.fault:
        desk.refuse(reading.fault.cause, desk.game_id, reading.fault.words, detail=reading.fault.guess)
    elif Verb.NO in answers or (answers and not orders):  # "no, b3" may be about b3
        desk.refuse("nothing_to_confirm", desk.game_id, *(o.written for o in reading.orders))
    elif orders:
        _carry_out(desk, orders, reading)
    else:
        refuse_talk(desk, reading.first_talk, vocabulary)


def _without_doubtful_steps(desk: Desk, orders: list[Order], reading: Reading) -> list[Order]:
    """The talk is not kept with a held mail, so a step that it would refuse must not wait for a `yes`."""
    for game_id in {order.game for order in orders if order.verb in CHANGES_POSITION}:
        seat = desk.seat_in(game_id)
        if seat and stray_in(game_numbered(desk.club, seat.game_id), seat, _move(game_id, orders, reading)):
            return []
    return orders


def _move(game_id: int | None, orders: list[Order], reading: Reading) -> Move:
    changes = [order for order in orders if order.verb in CHANGES_POSITION]
    held = {order.game for order in orders if order.verb is Verb.HOLD}
    # A `hold` that stands with no game's steps in particular is for all of them.
    holds = game_id in held or (bool(held) and held.isdisjoint(order.game for order in changes))
    previews = any(order.verb is Verb.PREVIEW for order in orders)
    return Move([order for order in changes if order.game == game_id], holds, previews, reading.talk)


def _answer_confirmation(
    desk: Desk, confirmation: Confirmation, is_yes: bool, others: list[Order], reading: Reading
) -> None:
    """With `yes`, another move makes two moves. With `no`, it is asked about in its turn."""
    if is_yes:
        agreed = confirmations.accept(desk, confirmation)
        _carry_out(desk, agreed + others, replace(reading, stands_alone=True))
    else:
        confirmations.decline(desk, confirmation)
        _carry_out(desk, others, reading)


def _carry_out(desk: Desk, unplaced: list[Order], reading: Reading) -> None:
    orders = with_games(desk, unplaced, reading.games_mentioned) or []
    changes = [order for order in orders if order.verb in CHANGES_POSITION]
    manners = [order.verb for order in orders if order.verb in MANNERS]
    if manners and not changes:
        desk.refuse("needs_steps", desk.game_id, *manners)
    # Before the steps, to which a setting may apply.
    change_settings(desk, [order for order in orders if order.verb is Verb.SET])
    for game_id in dict.fromkeys(order.game for order in changes):
        if seat := desk.seat_in(game_id):
            change_position(desk, seat, _move(game_id, orders, reading))
    for order in dict.fromkeys(orders):
        if order.verb in QUESTIONS:
            _answer_question(desk, order)
        elif order.verb is Verb.VACATION:
            take_vacation(desk, order)
        elif order.verb is Verb.EXTEND and (seat := desk.seat_in(order.game)):
            extend(desk, seat, order)
    if switches := [order.verb for order in orders if order.verb in SWITCHES_MAIL]:
        switch_mail(desk, switches[-1], among_talk=not reading.stands_alone)


def _answer_question(desk: Desk, order: Order) -> None:
    if order.verb is Verb.GAMES:
        desk.tell(Asked(item="games"), None)
    elif order.verb is Verb.RULES:
        own = game_numbered(desk.club, order.game).rules if order.game else ""
        wanted = order.text or own
        for name in [wanted] if wanted else rules_names():
            desk.tell(Asked(item="rules", rules=name), order.game if name == own else None)
    else:
        desk.tell(Asked.model_validate({"item": order.verb.value}), order.game)
