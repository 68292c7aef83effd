"""Notice when the server has not been reading its mail, and when the system clock has jumped."""

from datetime import datetime, timedelta

from sqlmodel import col, delete, select, update

from pbem.club import account_pauses
from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.play.queries import get_game, touch
from pbem.notices import ClubNews, Happened
from pbem.store.tables import (
    Competition,
    Game,
    Installation,
    News,
    OutboxEntry,
    OutboxStatus,
    Player,
    RateLimitUsage,
    Seat,
)

_LONGEST_GAP = timedelta(days=1)
_JUMP = timedelta(minutes=10)


def installation(context: Context) -> Installation:
    return context.session.get_one(Installation, 1)


def record_collect(context: Context, began_at: datetime, *, is_complete: bool) -> None:
    """Record a collect. One that is incomplete, or follows a long gap, may have left moves queued."""
    server = installation(context)
    if not is_complete or (server.collected_at and began_at - server.collected_at > _LONGEST_GAP):
        server.disturbed_at = context.now
    if is_complete:
        server.collected_at = began_at


def check_system_clock(context: Context) -> datetime | None:
    """Restart every running turn if the system clock has jumped, and then return the last tick's time.

    A jump forward looks like an outage and is as harmless, unless it ends a spell of being behind. The
    deadlines that were given in that spell have then all passed at once.
    """
    server = installation(context)
    last, server.ticked_at = server.ticked_at, context.now
    if last is None:
        return None
    has_jumped = context.now < last - _JUMP
    if has_jumped:
        server.behind_until = max(last, server.behind_until or last)
        server.collected_at = server.disturbed_at = None
    elif server.behind_until and context.now >= server.behind_until:
        has_jumped, server.behind_until = context.now > last + _JUMP, None
    if has_jumped:
        _start_afresh(context)
    return last if has_jumped else None


def _start_afresh(context: Context) -> None:
    """Replace every stored time that a wrong clock may have made too early or too late."""
    now = context.now
    context.session.exec(delete(RateLimitUsage))
    account_pauses.end(context, account_pauses.INBOX, account_pauses.OUTBOX)
    context.session.exec(update(Competition).where(col(Competition.due_at) > now).values(due_at=now))
    context.session.exec(update(News).values(due_at=now))
    context.session.exec(
        update(OutboxEntry)
        .where(col(OutboxEntry.status) == OutboxStatus.WAITING)
        .values(due_at=now, waiting_since=now, awaited_until=None)
    )
    context.session.exec(update(Seat).where(col(Seat.bot_due_at).is_not(None)).values(bot_due_at=now))
    for player in context.session.exec(select(Player).where(col(Player.was_away_until) > now)).all():
        player.away_until, player.was_away_until = player.was_away_until, None
    for game in context.session.exec(select(Game).where(col(Game.idle_at).is_not(None))).all():
        touch(context, game)
    for seat in context.session.exec(select(Seat).where(col(Seat.deadline).is_not(None))).all():
        allowed = seat.allowed_seconds
        clock.reset(context, get_game(context, seat.game_id), seat)
        seat.seconds_left = seat.allowed_seconds = allowed
        context.tell_seat(seat, ClubNews(item="clock_restarted"))
        context.tell_seat(seat, Happened(item="your_turn"))
