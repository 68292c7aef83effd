"""Which game each order is for. Where that is in doubt the player is asked, and nothing is done."""

from collections.abc import Collection
from dataclasses import replace

from pbem.club.play.queries import ended_games, may_know, rules_of, running_games
from pbem.notices import Asked, Cause
from pbem.orders.request import Desk
from pbem.parsing.verbs import CHANGES_POSITION, NEEDS_GAME, TAKES_NUMBER, Order, Verb


def with_games(desk: Desk, orders: list[Order], mentioned: Collection[int]) -> list[Order] | None:
    """None, after a refusal, if the game of some order is not the player's or is not clear."""
    placed = []
    for order in orders:
        # A ticket's game may have been given to somebody else since.
        ticket = desk.sender.ticket if order.verb in NEEDS_GAME else None
        named = desk.game_id or (ticket.game_id if ticket else None) if order.game is None else order.game
        if (
            named is not None
            and order.verb not in TAKES_NUMBER
            and not may_know(desk.context, named, desk.player.id)
        ):
            _ask_back(desk, "no_such_game", f"#{named}")
            return None
        candidates = [order.game or desk.game_id]
        if order.game is None and order.verb in NEEDS_GAME:
            candidates = _candidates(desk, order, mentioned if order.verb in CHANGES_POSITION else ())
        if len(candidates) != 1:
            _ask_back(desk, "which_game", order.written)
            return None
        placed.append(replace(order, game=candidates[0]))
    return placed


def _ask_back(desk: Desk, cause: Cause, words: str) -> None:
    desk.refuse(cause, None, words)
    if desk.player.is_member:
        desk.tell(Asked(item="games"))


def _candidates(desk: Desk, order: Order, mentioned: Collection[int]) -> list[int | None]:
    """Talk of another of the player's games may mean that the order is for that one."""
    if desk.game_id and not mentioned:
        return [desk.game_id]
    running = running_games(desk.context, desk.player)
    if order.verb is Verb.REMATCH or (order.verb is Verb.RECORD and not running):
        return [game.id for game in ended_games(desk.context, desk.player, 2)]
    likely: list[int | None] = []
    if desk.game_id:
        likely = [desk.game_id]
    elif order.verb is Verb.STEP:
        likely = [game.id for game, seat in running if seat.to_move and rules_of(game).is_step(order.text)]
    return list({*likely, *(game.id for game, _ in running if game.id in mentioned or not likely)})
