"""Select the game that each order is for. Where that is in doubt, nothing is done."""

from dataclasses import replace

from pbem.club.play.queries import ended_games, may_know, rules_of, running_games
from pbem.notices import Asked, Cause
from pbem.orders.registry import ORDERS, Needs
from pbem.orders.request import Request
from pbem.orders.result import Reply, Result, refusal
from pbem.parsing.verbs import ABOUT_NEW_GAMES, CHANGES_POSITION, Order, Verb


def select_games(request: Request) -> tuple[list[Order], Result]:
    """Return the orders with their games, and any refusal. If one game is not clear, keep only a letter."""
    orders, result = _without_early_talk(request)
    letters = [replace(order, game=None) for order in request.orders_with(Verb.ORGANISER)]
    selected = []
    for order in orders:
        if order.verb is Verb.SAY and order.game is None and _takes_note(request):
            selected.append(order)
            continue
        needs = ORDERS[order.verb].needs
        # The seat that the ticket was sent for may have been given to somebody else since.
        ticket_game = request.ticket.game_id if request.ticket and needs is Needs.GAME else None
        named = request.game_id or ticket_game if order.game is None else order.game
        is_known = (
            named is None or needs is Needs.NUMBER or may_know(request.context, named, request.player.id)
        )
        if not is_known:
            return letters, result + _refuse(request, "no_such_game", f"#{named}")
        is_open = order.game is None and needs is Needs.GAME
        candidates = _candidates(request, order) if is_open else [order.game or request.game_id]
        if len(candidates) != 1:
            return letters, result + _refuse(request, "which_game", order.written)
        selected.append(replace(order, game=candidates[0]))
    return selected, result


def _takes_note(request: Request) -> bool:
    """Return whether talk that names no game can only be the note of a challenge. It then keeps no game."""
    for_tables = (o for o in request.orders if ORDERS[o.verb].needs is not Needs.NOTHING)
    return bool(request.orders_with(Verb.CHALLENGE)) and all(order.verb is Verb.SAY for order in for_tables)


def _without_early_talk(request: Request) -> tuple[list[Order], Result]:
    """Refuse talk that may be for a new game and is no challenge's note. It must not go to another game."""
    is_new_games = any(order.verb in ABOUT_NEW_GAMES for order in request.orders)
    early = request.orders_for(None, Verb.SAY) if is_new_games and not _takes_note(request) else []
    replies = [refusal("early_talk", None, *(order.written for order in early))] if early else []
    return [order for order in request.orders if order not in early], Result(replies)


def _refuse(request: Request, cause: Cause, words: str) -> Result:
    games = [Reply(Asked(item="games"))] if request.player.is_member else []
    return Result([refusal(cause, None, words), *games])


def _candidates(request: Request, order: Order) -> list[int | None]:
    """Return the games that the order could be for. Talk of another game makes that one a candidate."""
    mentioned = request.games_mentioned if order.verb in CHANGES_POSITION else ()
    if request.game_id and not mentioned:
        return [request.game_id]
    running = running_games(request.context, request.player)
    if order.verb is Verb.REMATCH or (order.verb is Verb.RECORD and not running):
        return [game.id for game in ended_games(request.context, request.player, 2)]
    likely: list[int | None] = []
    if request.game_id:
        likely = [request.game_id]
    elif order.verb is Verb.STEP:
        likely = [game.id for game, seat in running if seat.to_move and rules_of(game).is_step(order.text)]
    return list({*likely, *(game.id for game, _ in running if game.id in mentioned or not likely)})
