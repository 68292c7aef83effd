"""News for all at a table, for a player's opponents, and for the operator."""

from pbem.club import caps
from pbem.club.club import Club
from pbem.club.games import running_games, seats_of
from pbem.notices import Failure, Item
from pbem.store.tables import Game, Player, Seat


def tell_table(club: Club, game: Game, news: Item, *, but: Seat | None = None) -> None:
    """Those who still play."""
    for seat in seats_of(club, game):
        if seat is not but and not seat.bot:
            club.tell_seat(seat, news)


def tell_opponents(club: Club, player: Player, news: Item) -> None:
    for game, theirs in running_games(club, player):
        tell_table(club, game, news, but=theirs)


def tell_operator(club: Club, operator: str | None, summary: str, trace: str = "") -> None:
    if operator and caps.spend(club, caps.for_operator(summary), club.now) is not None:
        club.tell_address(operator, Failure(summary=summary, trace=trace))
