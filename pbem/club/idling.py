"""A game that nobody touches is cancelled, a week after a warning."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import col, select

from pbem.club import clocks, turns
from pbem.club.club import Club
from pbem.club.games import IDLE_WARNING, game_numbered, seats_of
from pbem.club.outbox import has_unsent_mail
from pbem.notices import Announced
from pbem.store.tables import Game, Seat


def idle_games(club: Club, collected_at: datetime) -> Sequence[int]:
    return club.session.all(select(Game.id).where(col(Game.idle_at) <= collected_at))


def deal_with(club: Club, game_id: int, collected_at: datetime) -> None:
    game = game_numbered(club, game_id)
    if game.idle_at is None or game.idle_at > collected_at:  # it has been touched, or dealt with, meanwhile
        return
    playing = [seat for seat in seats_of(club, game) if not seat.bot]
    if any(_is_only_slow(club, game, seat) for seat in playing):
        game.idle_at, game.is_idle = club.now + IDLE_WARNING, False
    elif not game.is_idle:
        game.idle_at, game.is_idle = club.now + IDLE_WARNING, True
        for seat in playing:
            club.tell_seat(seat, Announced(item="idle"))
    elif not any(has_unsent_mail(club, seat, before=club.now) for seat in playing):
        turns.cancel(club, game, "timeout")


def _is_only_slow(club: Club, game: Game, seat: Seat) -> bool:
    """A long pace, a vacation or a coming timeout will move the game on by itself."""
    if seat.deadline is not None:
        return game.timeout != "wait" or seat.deadline > club.now
    return seat.to_move and clocks.standstill(club, game, seat) == "vacation"
