"""Decide what a message asks for: to run its orders, to answer a question, or nothing that we can do."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.club.play.queries import get_game, lacks_rules, position_of
from pbem.games import Ambiguous, Refusal
from pbem.inbound.authenticate import Credential, Sender
from pbem.inbound.meaning.for_organiser import with_organiser_offered
from pbem.notices import Asked, Happened
from pbem.orders import confirmations
from pbem.orders.dispatch import dispatch
from pbem.orders.registry import ORDERS
from pbem.orders.request import Request
from pbem.orders.result import Question, Reply, Result, as_preview, refusal
from pbem.orders.select_game import select_games
from pbem.orders.unsaid import with_chat_settled
from pbem.parsing.grammar import Reading
from pbem.parsing.language_files import pattern
from pbem.parsing.normalize import plain
from pbem.parsing.prose.courtesy import is_formula
from pbem.parsing.verbs import ANSWERS, CHANGES_POSITION, RESPONSES, WORDS, Order, Verb
from pbem.spelling import nearest
from pbem.store.tables import Confirmation, Ticket


def carry_out(understood: Request, sender: Sender, reading: Reading) -> Result:
    """Run what the message asks for, and then deal with the words that were no order."""
    request, settled = _decide(understood, sender, reading)
    result = with_chat_settled(request, settled + dispatch(request))
    return with_organiser_offered(request, reading, result)


def _decide(understood: Request, sender: Sender, reading: Reading) -> tuple[Request, Result]:
    """Return the request with the orders that are to be dispatched, and whatever is settled without them."""
    confirmation, meant = sender.confirmation, understood.orders
    answers = {order.verb for order in meant if order.is_sure} & ANSWERS
    orders = _beside_the_answer(meant, confirmation)
    full, request = replace(understood, orders=orders), replace(understood, orders=())
    if reading.is_over_limit:
        return request, _refuse(request, reading)
    if confirmation and confirmation.new_address:
        verbs = {order.verb for order in meant} & {Verb.STOP} or answers
        if len(verbs) == 1:
            return request, confirmations.settle_new_address(request, confirmation, verbs.pop())
        return request, Result([Question(confirmation, "again")])
    if sender.ticket and _needs_owner(full, sender, sender.ticket):
        return request, _ask_owner(full, sender.ticket)
    if confirmation:
        return _answer(full, confirmation, answers)
    if Verb.NO in answers or not orders:  # "no, b3" may be about b3.
        return request, _refuse(request, reading)
    if sender.credential is Credential.OTHER_ADDRESS:  # Only the answer to an invitation gets this far.
        full = replace(full, proof=replace(full.proof, is_player=True))
    return full, Result()


def _answer(request: Request, confirmation: Confirmation, answers: set[Verb]) -> tuple[Request, Result]:
    """Take a yes or a no to a question. Other orders are carried out as if it had not been asked."""
    if answers == {Verb.NO}:
        return confirmations.decline(confirmations.with_words_kept(request, confirmation), confirmation)
    if answers == {Verb.YES} and not confirmations.is_even(confirmation):
        return confirmations.accept(request, confirmation)
    if request.orders and len(answers) < 2:
        return confirmations.with_words_kept(request, confirmation), Result()
    return replace(request, orders=()), Result([Question(confirmation, "again")])


def _beside_the_answer(meant: Sequence[Order], confirmation: Confirmation | None) -> list[Order]:
    """Leave out `yes` and `no`, and whatever only repeats the question, as in "yes, b3"."""
    is_yes = {order.verb for order in meant} & ANSWERS == {Verb.YES}
    agreed = set()
    if confirmation and is_yes and not confirmations.is_even(confirmation):
        agreed = {(order.verb, order.text) for order in confirmations.orders_of(confirmation)}
    return [order for order in meant if order.verb not in ANSWERS and (order.verb, order.text) not in agreed]


def _needs_owner(request: Request, sender: Sender, ticket: Ticket) -> bool:
    """Return whether the ticket's player must confirm a message that came from another address.

    A question or an invitation can be answered from anywhere, or people with forwarded mail never could.
    """
    if sender.credential is not Credential.OTHER_ADDRESS:
        return False
    if sender.confirmation or sender.automated_as:
        return bool(request.orders or sender.automated_as)
    only_answers = all(
        order.game is None and (order.verb in RESPONSES or ORDERS[order.verb].syntax.only_asks)
        for order in request.orders
    )
    return not (ticket.is_invitation and request.game_id == ticket.game_id and only_answers)


def _ask_owner(request: Request, ticket: Ticket) -> Result:
    orders, result = select_games(request)
    if request.orders and not orders:
        return result
    # This question is about the sender alone, so a move that is in doubt itself must not wait for its `yes`.
    if any(order.verb in CHANGES_POSITION and not order.is_sure for order in orders):
        orders = []
    return result + Result([confirmations.question_about_sender(request, orders, ticket)])


def _only_thanks(request: Request, reading: Reading) -> bool:
    """Return whether a message is mere courtesy, and does not leave an invitation open by that."""
    is_invited = request.ticket is not None and request.ticket.is_invitation
    first = next((each for each in reading.remarks[:1] if each.is_first_line), None)
    if first is None or request.chat or is_invited or pattern("devices").match(plain(first.written)):
        return False
    return first.is_courtesy or is_formula(first.written)


def _refuse(request: Request, reading: Reading) -> Result:
    """Say why nothing in the message can be done, and that it was only a preview if it asked for one."""
    result = _reasons(request, reading)
    return as_preview(result) if reading.asks_for_preview else result


def _reasons(request: Request, reading: Reading) -> Result:
    game_id, seat = request.game_id, request.seat_in(request.game_id)
    if fault := reading.fault:
        return Result([refusal(fault.cause, game_id, fault.words, detail=fault.guess)])
    if reading.orders:
        return Result([refusal("nothing_to_confirm", game_id, *(order.written for order in reading.orders))])
    if seat and lacks_rules(game := get_game(request.context, seat.game_id)):  # No step of it can be read.
        return Result([refusal("game_over" if game.ended_at else "paused", game_id, reading.first_talk)])
    if _only_thanks(request, reading):
        return Result([Reply(Happened(item="nothing_to_do"), game_id)])
    if seat and seat.to_move:
        try:
            position_of(get_game(request.context, seat.game_id)).read(seat.number, reading.first_words)
        except Ambiguous as half_a_step:  # The rules can say what is missing.
            return Result([refusal("rule", game_id, reading.first_talk, detail=half_a_step.wording)])
        except Refusal:
            pass
    words = reading.first_words.split()
    near = nearest(words[0], set(WORDS) - ANSWERS, likeness=0.8) if 0 < len(words) <= 4 else []
    with_help = [] if game_id or near else [Reply(Asked(item="help"))]
    return Result(
        [refusal("no_order", game_id, reading.first_talk, detail=near[0] if near else ""), *with_help]
    )
