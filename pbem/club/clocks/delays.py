"""Tell a table, once a turn, that a timeout is late for a reason of ours."""

from datetime import datetime, timedelta

from sqlmodel import col, select

from pbem.club.clocks.outages import installation
from pbem.club.context import Context
from pbem.club.notify import tell_players
from pbem.club.outbox import has_unsent_mail
from pbem.club.play.queries import get_game
from pbem.club.players.accounts import get_player
from pbem.notices import Happened
from pbem.store.tables import Game, GameStatus, Message, Seat

_LATE = timedelta(hours=1)


def tell_of_late_timeouts(context: Context) -> None:
    before = context.now - _LATE
    untold = select(Seat).where(~col(Seat.delay_told))
    has_timeouts = select(Game.id).where(Game.id == Seat.game_id, Game.timeout != "wait").exists()
    for is_suspect in (col(Seat.deadline) < before, col(Seat.held_by) > 0):
        for seat in context.session.exec(untold.where(is_suspect, has_timeouts)).all():
            game, player = get_game(context, seat.game_id), get_player(context, seat.player_id or 0)
            if game.status == GameStatus.ACTIVE and not player.away_until and _is_late(context, seat, before):
                seat.delay_told = True
                tell_players(context, game, Happened(item="timeout_late", about=player.name), but=seat)


def _is_late(context: Context, seat: Seat, before: datetime) -> bool:
    """Return whether the seat's time would have run out by `before`, had nothing failed on our side."""
    reserve = timedelta(seconds=seat.reserve_seconds)
    if seat.held_by and seat.seconds_left is not None:
        stopped_at = context.session.get_one(Message, seat.held_by).arrived_at
        return stopped_at + timedelta(seconds=seat.seconds_left) + reserve < before
    if seat.deadline is None or seat.deadline + reserve >= before:
        return False
    disturbed_at = installation(context).disturbed_at
    was_disturbed = disturbed_at is not None and seat.wound_at is not None and disturbed_at > seat.wound_at
    return (
        seat.warned_again
        or seat.bounced_at is not None
        or (seat.timeout_at is not None and seat.timeout_at < before)
        or (was_disturbed and not seat.grace_used)
        or has_unsent_mail(context, seat, before=before)
    )
