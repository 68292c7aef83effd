"""Asking a player to confirm orders, and acting on their `yes` or `no`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pbem.club import rate_limits, tickets
from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.play.lobby import stop_mail
from pbem.club.play.queries import get_game, seat_of
from pbem.club.players import address_book
from pbem.club.players.accounts import add_alias, add_guest, get_player, is_blocked, player_at, proven_owner
from pbem.notices import Confirm, Happened, Why
from pbem.orders.registry import as_written
from pbem.orders.request import Proof, Request
from pbem.orders.result import Question, Reply, Result, refusal
from pbem.parsing.verbs import CHANGES_POSITION, Order, Verb
from pbem.store.tables import Confirmation, Ticket

_DEPEND_ON_POSITION = (*CHANGES_POSITION, Verb.IF, Verb.OFFER, Verb.UNDO)


def question_about(request: Request, unconfirmed: Sequence[tuple[Order, Why]]) -> Question:
    """Return one question for these orders. If one depends on a position, the `yes` holds for that alone."""
    orders, why = [order for order, _ in unconfirmed], unconfirmed[0][1]
    seat = request.seat_in(next((order.game for order in orders if order.verb in _DEPEND_ON_POSITION), None))
    confirmation = Confirmation(player_id=request.player.id, orders=stored(orders))
    if seat:
        confirmation.game_id, confirmation.prompt = seat.game_id, seat.prompt
    return Question(confirmation, why)


def question_about_sender(orders: Iterable[Order], ticket: Ticket, address: str | None) -> Question:
    """Return the question whether the ticket's player meant orders that came from another address."""
    confirmation = Confirmation(player_id=ticket.player_id, orders=stored(orders), sender=address)
    confirmation.game_id, confirmation.prompt = ticket.game_id, ticket.prompt
    confirmation.held_ticket = ticket.code
    return Question(confirmation)


def ask(context: Context, question: Question) -> Reply:
    """Store the question and return the reply that asks it. A move that waits for it gains some time."""
    confirmation = context.add(question.confirmation)
    orders, is_from_elsewhere = orders_of(confirmation), confirmation.held_ticket is not None
    seat = seat_of(context, confirmation.game_id, confirmation.player_id)
    has_move = question.why != "again" and any(order.verb in CHANGES_POSITION for order in orders)
    if has_move and seat and seat.prompt == confirmation.prompt:
        if is_from_elsewhere:
            clock.grant_grace(get_game(context, seat.game_id), seat)
        else:
            clock.wait_for_confirmation(context, get_game(context, seat.game_id), seat)
    item = Confirm(
        confirmation=confirmation.id,
        orders=tuple(as_written(order, confirmation.game_id) for order in orders),
        held=is_from_elsewhere,
        sender=confirmation.sender,
        why=question.why,
        new_address=confirmation.new_address,
        about=get_player(context, confirmation.player_id).name if confirmation.new_address else "",
        adds_alias=confirmation.sender is not None and player_at(context, confirmation.sender) is None,
    )
    return Reply(item, confirmation.game_id)


def accept(request: Request, confirmation: Confirmation) -> tuple[Request, Result]:
    """Add the confirmed orders to the request, proven for the prompt at which they were given."""
    confirmation.answered = True
    game_id, orders, prompts = confirmation.game_id, orders_of(confirmation), dict(request.proof.prompts)
    if game_id is not None and confirmation.prompt is not None:
        prompts[game_id] = confirmation.prompt
    first_ticket = tickets.find_ticket(request.context, confirmation.held_ticket)
    offer_id = first_ticket.offer_id if first_ticket else request.proof.offer_id
    proof = Proof(is_player=True, prompts=prompts, offer_id=offer_id, confirmed=orders)
    request = replace(request, proof=proof, orders=[*orders, *request.orders])
    if confirmation.sender and add_alias(request.context, request.player, confirmation.sender):
        added = Happened(item="alias_added", about=confirmation.sender)
        return request, Result([Reply(added, game_id)], changed=True)
    return request, Result([] if orders else [refusal("no_order", game_id)])


def decline(request: Request, confirmation: Confirmation) -> tuple[Request, Result]:
    """Drop the orders that waited. A move beside the `no` loses its proof, and is asked about in its turn."""
    confirmation.answered = True
    if confirmation.held_ticket:  # Somebody else has this ticket.
        tickets.retire(request.context, [confirmation.held_ticket])
    reply = Reply(Happened(item="declined", about=confirmation.sender or ""), confirmation.game_id)
    return replace(request, proof=replace(request.proof, prompts={})), Result([reply], changed=True)


def settle_new_address(request: Request, confirmation: Confirmation, answer: Verb) -> Result:
    """Act on the `yes`, `no` or `stop` that came from an address which a player wants to add."""
    context, address = request.context, confirmation.new_address or ""
    owner, confirmation.answered = proven_owner(context, address), True
    if answer is Verb.STOP and not (owner and owner.is_member):
        stop_mail(context, owner or add_guest(context, address))
    if answer is not Verb.YES:
        rate_limits.use_up(context, rate_limits.unsolicited_mail(address))
        reply = Reply(Happened(item="address_declined", about=address))
    elif is_blocked(context, address) or (owner and owner.is_member and owner is not request.player):
        reply = refusal("address_taken", None, f"address add {address}")
    else:
        address_book.add_proven(context, request.player, address)
        rate_limits.reset(context, rate_limits.unsolicited_mail(address))
        reply = Reply(Happened(item="alias_added", about=address))
    return Result([reply], changed=True)


def orders_of(confirmation: Confirmation) -> list[Order]:
    return [Order(Verb(order["verb"]), order["text"], order["game"]) for order in confirmation.orders]


def stored(orders: Iterable[Order]) -> list[dict[str, object]]:
    return [{"verb": order.verb.value, "text": order.text, "game": order.game} for order in orders]
