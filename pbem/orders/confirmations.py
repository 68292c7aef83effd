"""Ask a player to confirm orders, and act on their `yes` or `no`."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from pbem.club import rate_limits, tickets
from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.play.lobby import stop_mail
from pbem.club.play.queries import get_game, seat_of
from pbem.club.players import address_book
from pbem.club.players.accounts import add_alias, add_guest, get_player, is_blocked, player_at, proven_owner
from pbem.notices import Confirm, Doubt, Happened, Why
from pbem.orders.registry import as_written
from pbem.orders.request import Proof, Request
from pbem.orders.result import Question, Reply, Result, refusal
from pbem.parsing.verbs import CHANGES_POSITION, Order, Verb
from pbem.store.tables import Confirmation, Player, Ticket

_DEPEND_ON_POSITION = (*CHANGES_POSITION, Verb.IF, Verb.OFFER, Verb.UNDO)
_MOST_SIGNATURE_LINES = 40


def question_about(request: Request, unconfirmed: Sequence[tuple[Order, Why]]) -> Question:
    """Return one question for these orders. If one depends on a position, the `yes` holds for that alone."""
    orders, why = [order for order, _ in unconfirmed], unconfirmed[0][1]
    seat = request.seat_in(next((order.game for order in orders if order.verb in _DEPEND_ON_POSITION), None))
    confirmation = Confirmation(player_id=request.player.id, orders=stored(orders))
    if seat:
        confirmation.game_id, confirmation.prompt = seat.game_id, seat.prompt
    if request.proof.is_player and request.ticket:  # Any other answer is a reply to the same mail as this.
        answered = (
            earlier_ticket(request.context, tickets.open_confirmation(request.context, request.ticket))
            or request.ticket
        )
        confirmation.game_id = confirmation.game_id or request.game_id
        confirmation.earlier_ticket = answered.code if answered.game_id == confirmation.game_id else None
    has_steps = any(order.verb is Verb.STEP for order in orders)
    doubt = request.doubts.get(confirmation.game_id if has_steps else None) or request.doubts.get(None)
    if doubt:
        game = get_game(request.context, seat.game_id) if seat else None
        can_time_out = bool(game and game.pace and game.timeout != "wait")
        stands = doubt.stands and why == "unclear" and can_time_out
        confirmation.doubt = doubt.changed(stands=stands).model_dump(mode="json")
    confirmation.chat = list(request.chat)
    return Question(confirmation, why)


def question_about_sender(request: Request, orders: Iterable[Order], ticket: Ticket) -> Question:
    """Return the question whether the ticket's player meant orders that came from another address."""
    confirmation = Confirmation(player_id=ticket.player_id, orders=stored(orders), sender=request.address)
    confirmation.game_id, confirmation.prompt = ticket.game_id, ticket.prompt
    confirmation.held_ticket, confirmation.chat = ticket.code, list(request.chat)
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
        doubt=doubt_of(confirmation),
    )
    return Reply(item, confirmation.game_id)


def accept(request: Request, confirmation: Confirmation) -> tuple[Request, Result]:
    """Add the confirmed orders to the request, proven for the prompt at which they were given."""
    confirmation.answered = True
    game_id, orders, prompts = confirmation.game_id, orders_of(confirmation), dict(request.proof.prompts)
    if game_id is not None and confirmation.prompt is not None:
        prompts[game_id] = confirmation.prompt
    first_ticket = tickets.find_ticket(request.context, confirmation.held_ticket)
    if first_ticket:
        prompts |= tickets.prompts_proven(request.context, first_ticket)
    offer_id = first_ticket.offer_id if first_ticket else request.proof.offer_id
    proof = Proof(is_player=True, prompts=prompts, offer_id=offer_id, confirmed=orders)
    chat = [*(confirmation.chat or ()), *request.chat]
    request = replace(request, proof=proof, orders=[*orders, *request.orders], chat=chat)
    if doubt := doubt_of(confirmation):
        remember_signature(request.player, doubt.signature)
    if confirmation.sender and add_alias(request.context, request.player, confirmation.sender):
        added = Happened(item="alias_added", about=confirmation.sender)
        return request, Result([Reply(added, game_id)], changed=True)
    return request, Result([] if orders else [refusal("no_order", game_id)])


def decline(request: Request, confirmation: Confirmation) -> tuple[Request, Result]:
    """Drop the orders that waited. Unless it corrects our reading, a move beside the `no` is asked about."""
    confirmation.answered = True
    if confirmation.held_ticket:  # Somebody else has this ticket.
        tickets.retire(request.context, [confirmation.held_ticket])
    reply = Reply(Happened(item="declined", about=confirmation.sender or ""), confirmation.game_id)
    asked = {order.text for order in orders_of(confirmation)}
    if not confirmation.doubt or any(order.text in asked for order in request.orders):
        request = replace(request, proof=replace(request.proof, prompts={}))
    return request, Result([reply], changed=True)


def with_words_kept(request: Request, confirmation: Confirmation) -> Request:
    """Add the talk that waited with a move to a request that gives another move in its place."""
    if not (confirmation.doubt and request.proof.is_player and request.orders_with(Verb.STEP)):
        return request
    said = [] if request.orders_with(Verb.SAY) else [o for o in orders_of(confirmation) if o.verb is Verb.SAY]
    chat = list(dict.fromkeys([*(confirmation.chat or ()), *request.chat]))
    return replace(request, orders=[*request.orders, *said], chat=chat)


def earlier_ticket(context: Context, confirmation: Confirmation | None) -> Ticket | None:
    """Return the ticket of the mail that came before a question, whose offer or invitation still holds."""
    return tickets.find_ticket(context, confirmation.earlier_ticket) if confirmation else None


def doubt_of(confirmation: Confirmation) -> Doubt | None:
    return Doubt.model_validate(confirmation.doubt) if confirmation.doubt else None


def is_even(confirmation: Confirmation) -> bool:
    """Return whether the question offers moves that are equally likely, between which a yes cannot choose."""
    return bool(confirmation.doubt and confirmation.doubt["is_even"])


def withdraw(confirmation: Confirmation) -> None:
    """Keep the question open, but never play its move without a yes."""
    confirmation.doubt = (confirmation.doubt or {}) | {"stands": False}


def remember_signature(player: Player, digests: Collection[str]) -> None:
    """Note lines that are the player's signature, so that they are never asked about again."""
    if digests:
        player.signature = list(dict.fromkeys([*sorted(digests), *(player.signature or ())]))[
            :_MOST_SIGNATURE_LINES
        ]


def settle_new_address(request: Request, confirmation: Confirmation, answer: Verb) -> Result:
    """Act on the `yes`, `no` or `stop` that came from an address which a player wants to add or move to."""
    context, address = request.context, confirmation.new_address or ""
    owner, confirmation.answered = proven_owner(context, address), True
    if answer is Verb.STOP and not (owner and owner.is_member):
        stop_mail(context, owner or add_guest(context, address))
    if answer is not Verb.YES:
        rate_limits.use_up(context, rate_limits.unsolicited_mail(address))
        reply = Reply(Happened(item="address_declined", about=address))
    elif is_blocked(context, address) or (owner and owner.is_member and owner is not request.player):
        reply = refusal(
            "address_taken", None, f"address {'change' if confirmation.orders else 'add'} {address}"
        )
    elif confirmation.orders:  # The order was `address change`.
        address_book.move(context, request.player, address, request.settings.operator)
        rate_limits.reset(context, rate_limits.unsolicited_mail(address))
        return Result(changed=True)
    else:
        address_book.add_proven(context, request.player, address)
        rate_limits.reset(context, rate_limits.unsolicited_mail(address))
        reply = Reply(Happened(item="alias_added", about=address))
    return Result([reply], changed=True)


def orders_of(confirmation: Confirmation) -> list[Order]:
    return [Order(Verb(order["verb"]), order["text"], order["game"]) for order in confirmation.orders]


def stored(orders: Iterable[Order]) -> list[dict[str, object]]:
    return [{"verb": order.verb.value, "text": order.text, "game": order.game} for order in orders]
