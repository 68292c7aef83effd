"""Queue news for a game's players, for a player's opponents, or for the operator."""

from pbem.club import rate_limits
from pbem.club.context import Context
from pbem.club.play.queries import running_games
from pbem.notices import Failure, Item
from pbem.store.tables import Game, Player, Seat


def tell_players(context: Context, game: Game, news: Item, *, but: Seat | None = None) -> None:
    """Tell everybody who still plays in the game, except the seat `but`."""
    for seat in game.seat_rows:
        if seat is not but and not seat.bot:
            context.tell_seat(seat, news)


def tell_opponents(context: Context, player: Player, news: Item) -> None:
    """Tell the other players of each game that the player is in."""
    for game, theirs in running_games(context, player):
        tell_players(context, game, news, but=theirs)


def tell_operator(context: Context, operator: str | None, summary: str, trace: str = "") -> None:
    """Mail a failure to the operator, if there is one and the rate limits allow it."""
    if (
        operator
        and rate_limits.spend(context, rate_limits.operator_reports(summary), context.now) is not None
    ):
        context.tell_address(operator, Failure(summary=summary, trace=trace))
