"""Asking for a `yes`, and what `yes` and `no` then do."""

from collections.abc import Sequence

from pbem.club import rate_limits, tickets
from pbem.club.clocks import clock
from pbem.club.play.lobby import stop_mail
from pbem.club.play.queries import get_game
from pbem.club.players import address_book
from pbem.club.players.accounts import add_alias, add_guest, is_blocked, player_at, proven_owner
from pbem.notices import Confirm, Happened, Why
from pbem.orders.request import Desk
from pbem.parsing.verbs import CHANGES_POSITION, Order, Verb
from pbem.store.tables import Confirmation, Seat, Ticket

_DEPEND_ON_POSITION = (Verb.IF, Verb.OFFER, Verb.UNDO)


def ask(desk: Desk, orders: Sequence[Order], seat: Seat | None, why: Why = "unproven") -> None:
    """For changes that came without their ticket, or unclearly. The `yes` holds for this prompt alone."""
    confirmation = Confirmation(
        player_id=desk.player.id,
        orders=_stored(orders),
        game_id=seat.game_id if seat else None,
        prompt=seat.prompt if seat else None,
    )
    put_question(desk, desk.context.add(confirmation), why)
    if seat and any(order.verb in CHANGES_POSITION for order in orders):
        clock.wait_for_confirmation(desk.context, get_game(desk.context, seat.game_id), seat)


def ask_about_the_rest(desk: Desk) -> None:
    """One question for all the orders that wait for a `yes`, with the position if one depends on it."""
    if orders := list(desk.unconfirmed):
        game_id = next((order.game for order in orders if order.verb in _DEPEND_ON_POSITION), None)
        ask(desk, orders, desk.seat_in(game_id), desk.unconfirmed[orders[0]])


def ask_new_address(desk: Desk, address: str) -> None:
    put_question(
        desk, desk.context.add(Confirmation(player_id=desk.player.id, orders=[], new_address=address))
    )


def hold(desk: Desk, orders: Sequence[Order], ticket: Ticket, sender: str | None) -> None:
    """For a ticket from an address that is not its player's. A `yes` makes it as if it were."""
    confirmation = Confirmation(
        player_id=ticket.player_id,
        orders=_stored(orders),
        game_id=ticket.game_id,
        prompt=ticket.prompt,
        held_ticket=ticket.code,
        sender=sender,
    )
    put_question(desk, desk.context.add(confirmation))
    desk.is_held = True
    seat = next(iter(tickets.current_seats(desk.context, ticket)), None)
    if seat and any(order.verb in CHANGES_POSITION for order in orders):
        clock.grant_grace(get_game(desk.context, seat.game_id), seat)


def put_question(desk: Desk, confirmation: Confirmation, why: Why = "unproven") -> None:
    shown = [order.as_written_for(confirmation.game_id) for order in orders_of(confirmation)]
    item = Confirm(
        confirmation=confirmation.id,
        orders=tuple(shown),
        held=confirmation.held_ticket is not None,
        sender=confirmation.sender,
        why=why,
        new_address=confirmation.new_address,
        about=desk.player.name if confirmation.new_address else "",
        adds_alias=confirmation.sender is not None and player_at(desk.context, confirmation.sender) is None,
    )
    desk.tell(item, confirmation.game_id)


def accept(desk: Desk, confirmation: Confirmation) -> list[Order]:
    """The orders that were waiting, now proven for the prompt that they were given at."""
    confirmation.answered = desk.has_authority = True
    if confirmation.game_id is not None and confirmation.prompt is not None:
        desk.prompts[confirmation.game_id] = confirmation.prompt
    if held := tickets.find_ticket(desk.context, confirmation.held_ticket):
        desk.offer_id = held.offer_id
    orders = desk.confirmed = orders_of(confirmation)
    if confirmation.sender and add_alias(desk.context, desk.player, confirmation.sender):
        desk.changed = True
        desk.tell(Happened(item="alias_added", about=confirmation.sender), confirmation.game_id)
    elif not orders:
        desk.refuse("no_order", confirmation.game_id)
    return orders


def decline(desk: Desk, confirmation: Confirmation) -> None:
    confirmation.answered = desk.changed = True
    desk.prompts.clear()
    if confirmation.held_ticket:  # somebody else has it
        tickets.retire(desk.context, [confirmation.held_ticket])
    desk.tell(Happened(item="declined", about=confirmation.sender or ""), confirmation.game_id)


def settle_new_address(desk: Desk, confirmation: Confirmation, address: str, answer: Verb) -> None:
    confirmation.answered = desk.changed = True
    owner = proven_owner(desk.context, address)
    if answer is Verb.STOP and not (owner and owner.is_member):
        stop_mail(desk.context, owner or add_guest(desk.context, address))
    if answer is not Verb.YES:
        rate_limits.use_up(desk.context, rate_limits.unsolicited_mail(address))
        desk.tell(Happened(item="address_declined", about=address))
    elif is_blocked(desk.context, address) or (owner and owner.is_member and owner is not desk.player):
        desk.refuse("address_taken", None, f"address add {address}")
    else:
        address_book.add_proven(desk.context, desk.player, address)
        rate_limits.reset(desk.context, rate_limits.unsolicited_mail(address))
        desk.tell(Happened(item="alias_added", about=address))


def orders_of(confirmation: Confirmation) -> list[Order]:
    return [Order(Verb(order["verb"]), order["text"], order["game"]) for order in confirmation.orders]


def _stored(orders: Sequence[Order]) -> list[dict[str, object]]:
    return [{"verb": order.verb.value, "text": order.text, "game": order.game} for order in orders]
