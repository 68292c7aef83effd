"""Cancel a game that nobody touches, a week after a warning."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import col, select

from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.outbox import has_unsent_mail
from pbem.club.play import moves
from pbem.club.play.queries import IDLE_WARNING
from pbem.notices import ClubNews
from pbem.store.tables import Game, Seat


def idle_games(context: Context, collected_at: datetime) -> Sequence[int]:
    return context.session.exec(select(Game.id).where(col(Game.idle_at) <= collected_at)).all()


def warn_or_cancel(context: Context, game: Game, collected_at: datetime) -> None:
    """Warn the players of an idle game, or cancel it if they have been warned."""
    if game.idle_at is None or game.idle_at > collected_at:  # It has changed since it was found.
        return
    playing = [seat for seat in game.seat_rows if not seat.bot]
    if any(_is_only_slow(context, game, seat) for seat in playing):
        game.idle_at, game.is_idle = context.now + IDLE_WARNING, False
    elif not game.is_idle:
        game.idle_at, game.is_idle = context.now + IDLE_WARNING, True
        for seat in playing:
            context.tell_seat(seat, ClubNews(item="idle"))
    elif not any(has_unsent_mail(context, seat, before=context.now) for seat in playing):
        moves.cancel(context, game, "timeout")


def _is_only_slow(context: Context, game: Game, seat: Seat) -> bool:
    """Return whether a long pace, a vacation or a coming timeout explains the silence."""
    if seat.deadline is not None:
        return game.timeout != "wait" or seat.deadline > context.now
    return seat.to_move and clock.standstill(context, game, seat) == "vacation"
