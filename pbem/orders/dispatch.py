"""Run the orders of a request. Each is checked, then authorized, and only then applied."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pbem.club.play.moves import play_conditionals
from pbem.club.play.queries import get_game, may_know
from pbem.club.refusal import OrderRefused
from pbem.errors import PbemError
from pbem.notices import Happened, Why
from pbem.orders.confirmations import question_about
from pbem.orders.handlers.talk import gives_secret_away
from pbem.orders.registry import ORDERS, Authority, Change, Needs, Phase, as_written
from pbem.orders.request import Request
from pbem.orders.result import Reply, Result, as_preview, refusal
from pbem.orders.select_game import select_games
from pbem.parsing.verbs import CHANGES_POSITION, Order, Verb
from pbem.store.tables import Membership


def dispatch(request: Request) -> Result:
    orders, result = select_games(request)
    request = replace(request, orders=orders)
    if conflict := _conflicting(request):
        return result + Result([refusal("goes_alone", conflict[0].game, *(o.written for o in conflict))])
    with_move = [order for order in orders if order.verb in CHANGES_POSITION or _goes_with_move(order)]
    for phase in Phase:
        if phase is Phase.MOVE:
            for game_id in dict.fromkeys(order.game for order in with_move):
                result += _run_move(request, [order for order in with_move if order.game == game_id])
        result += _run_all(
            request, (o for o in orders if ORDERS[o.verb].phase is phase and o not in with_move)
        )
    questions = [question_about(request, result.unconfirmed)] if result.unconfirmed else []
    return Result([*result.replies, *questions], result.changed)


def authorize(request: Request, order: Order, change: Change) -> Why | None:
    """Return why the player must confirm the change first, or None if it may be made now."""
    proof, needed = request.proof, {ORDERS[order.verb].authority, change.authority}
    seat = request.seat_in(order.game)
    if (
        not proof.is_player
        or (Authority.GAME_TICKET in needed and order.game not in proof.prompts)
        or (Authority.LATEST_TICKET in needed and not (seat and request.answers_latest_prompt(seat)))
    ):
        return "unproven"
    if not all(each.is_sure for each in change.orders or [order]):
        return "unclear"
    return "grave" if Authority.CONFIRMATION in needed and not proof.confirms(order) else None


def _run(request: Request, order: Order) -> Result:
    """Run one order. If it is refused, whatever it had done is rolled back, and the other orders stand."""
    spec = ORDERS[order.verb]
    try:
        if request.player.is_guest and not spec.for_guests:
            raise OrderRefused("guest")
        plan = spec.handler(request, order)
        if not isinstance(plan, Change):
            return Result(plan)
        if why := authorize(request, order, plan):
            return Result(unconfirmed=[(each, why) for each in plan.orders or [order]])
        with request.context.session.begin_nested():
            return Result(plan.apply() or (), changed=not plan.is_repeat)
    except (OrderRefused, PbemError) as error:
        return Result([_refusal_of(request, order, error)])


def _run_all(request: Request, orders: Iterable[Order]) -> Result:
    """Run each order once. Of the orders that one handler merges, it is given the last."""
    distinct = {(ORDERS[o.verb].handler, o.game) if ORDERS[o.verb].merges else o: o for o in orders}
    result = Result()
    for order in distinct.values():
        if request.player.membership != Membership.DELETED:
            result += _run(request, order)
    return result


def _run_move(request: Request, orders: Sequence[Order]) -> Result:
    """Run the move for one game, and then the talk, offers and conditional moves that go with it."""
    game_id, seat = orders[0].game, request.seat_in(orders[0].game)
    move = [order for order in orders if order.verb in CHANGES_POSITION]
    extras = [order for order in dict.fromkeys(orders) if order not in move]
    if seat is None:
        return _run(request, (move or extras)[0])
    if gives_secret_away(request, seat, extras):
        return Result([refusal("secret_talk", game_id)])
    result = _run_all(request, move)
    if any(order.verb is Verb.PREVIEW for order in request.orders):
        result = as_preview(result)
    if result.unconfirmed:
        return Result([question_about(request, [*result.unconfirmed, *((o, "unproven") for o in extras)])])
    # A boast about a move that was not played would give the plan away.
    if move and extras and seat.to_move and (result.has_refusal or not result.changed):
        result += Result([Reply(Happened(item="held_back"), game_id)])
        extras = []
    if conditions := request.orders_for(game_id, Verb.IF):
        result += _run_all(request, [order for order in conditions if order in extras])
        play_conditionals(request.context, get_game(request.context, seat.game_id))
    return result + _run_all(request, [order for order in extras if order not in conditions])


def _goes_with_move(order: Order) -> bool:
    return ORDERS[order.verb].goes_with_move


def _conflicting(request: Request) -> list[Order]:
    """Return orders for one game of which each would settle by itself what happens next in that game."""
    for game_id in dict.fromkeys(order.game for order in request.orders):
        first = {order.verb: order for order in reversed(request.orders) if order.game == game_id}
        if Verb.ACCEPT in first and Verb.DECLINE in first:
            return [first[Verb.ACCEPT], first[Verb.DECLINE]]
        rivals = [
            order for verb, order in first.items() if verb in (*CHANGES_POSITION, Verb.UNDO, Verb.ACCEPT)
        ]
        if len(rivals) > 1 and (Verb.UNDO in first or (Verb.ACCEPT in first and request.proof.offer_id)):
            return rivals[::-1]
    return []


def _refusal_of(request: Request, order: Order, error: OrderRefused | PbemError) -> Reply:
    is_about_game = ORDERS[order.verb].needs is not Needs.NOTHING
    game_id = (
        order.game if is_about_game and may_know(request.context, order.game, request.player.id) else None
    )
    written = as_written(order, game_id)
    if isinstance(error, PbemError):
        return refusal("unusable", game_id, written, detail=error.message, values=error.values)
    return refusal(
        error.cause,
        game_id,
        *error.words or [written],
        detail=error.detail,
        choices=error.choices,
        until=error.until,
    )
