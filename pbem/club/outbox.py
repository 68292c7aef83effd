"""Find the news and the notices that wait to be sent, and apply the daily limit on mail."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import col, func, select

from pbem.club.context import Context
from pbem.club.tickets import find_ticket
from pbem.notices import Notice, Urgency
from pbem.store.tables import News, OutboxEntry, OutboxStatus, Seat

_BOT_TO_MOVE = select(Seat.number).where(
    Seat.game_id == News.game_id, col(Seat.bot_due_at) <= bindparam("now")
)
_NEXT_DUE_NEWS = (
    select(News)
    .where(News.due_at <= bindparam("now"), ~_BOT_TO_MOVE.exists())
    .order_by(col(News.due_at), col(News.id))
    .limit(1)
)
_NEXT_DUE_NOTICE = (
    select(OutboxEntry)
    .where(
        OutboxEntry.status == OutboxStatus.WAITING,
        OutboxEntry.urgency <= bindparam("up_to"),
        OutboxEntry.due_at <= bindparam("now"),
    )
    .order_by(col(OutboxEntry.urgency), col(OutboxEntry.due_at), col(OutboxEntry.id))
    .limit(1)
)


def next_due_news(context: Context, skip: Collection[int] = ()) -> News | None:
    """Return the oldest news that is due. A game's news waits while one of its bots is to move."""
    due = _NEXT_DUE_NEWS.where(col(News.id).not_in(skip)) if skip else _NEXT_DUE_NEWS
    return context.session.exec(due, params={"now": context.now}).first()


def next_due_notice(context: Context, up_to: Urgency, skip: Collection[int] = ()) -> OutboxEntry | None:
    """Return the most urgent entry that is due, if it is at least as urgent as `up_to`."""
    due = _NEXT_DUE_NOTICE.where(col(OutboxEntry.id).not_in(skip)) if skip else _NEXT_DUE_NOTICE
    return context.session.exec(due, params={"up_to": up_to, "now": context.now}).first()


def sent_in_a_day(context: Context) -> int:
    """Return how many mails have left in the last 24 hours."""
    sent = select(func.count()).where(OutboxEntry.status == OutboxStatus.SENT)
    return context.session.exec(sent.where(col(OutboxEntry.sent_at) > context.now - timedelta(days=1))).one()


def urgency_allowed(context: Context, daily_limit: int | None) -> Urgency | None:
    """Return the lowest urgency of mail that may leave now, or None if the limit is used up.

    The last fifth of the limit is kept for mail that games wait for.
    """
    if daily_limit is None or (left := daily_limit - sent_in_a_day(context)) > daily_limit // 5:
        return Urgency.COURTESY
    return Urgency.ANSWER if left > 0 else None


def room_for_new_games(context: Context, daily_limit: int) -> int:
    """Return how many mails can leave after those that are due, without touching the limit's last fifth."""
    news = select(News.player_id, News.game_id).where(News.due_at <= context.now)
    notices = select(func.count()).where(
        OutboxEntry.status == OutboxStatus.WAITING, OutboxEntry.due_at <= context.now
    )
    due = len(set(context.session.exec(news))) + context.session.exec(notices).one()
    return daily_limit - daily_limit // 5 - sent_in_a_day(context) - due


def find_entry(context: Context, code: str) -> OutboxEntry | None:
    return context.find_first(OutboxEntry, code=code)


def notice_in(entry: OutboxEntry) -> Notice:
    return Notice.model_validate_json(entry.notice)


def unsent_notices(context: Context, seat: Seat) -> Sequence[OutboxEntry]:
    return context.find(
        OutboxEntry, player_id=seat.player_id, game_id=seat.game_id, status=OutboxStatus.WAITING
    )


def unsent_combined(context: Context, player_id: int | None) -> list[OutboxEntry]:
    """Return the player's unsent mails of several games."""
    entries = context.find(OutboxEntry, player_id=player_id, game_id=None, status=OutboxStatus.WAITING)
    return [entry for entry in entries if notice_in(entry).parts]


def take_out(context: Context, entry: OutboxEntry, parts: Collection[Notice], reason: str) -> None:
    """Take parts out of an unsent combined mail and out of its ticket. Drop the mail if none is left."""
    notice = notice_in(entry)
    if not (kept := tuple(part for part in notice.parts if part not in parts)):
        drop(entry, reason)
    elif ticket := find_ticket(context, entry.code):
        entry.notice, ticket.parts = (
            notice.changed(parts=kept).model_dump_json(),
            [part.code for part in kept],
        )


def has_unsent_mail(context: Context, seat: Seat, *, before: datetime) -> bool:
    """Return whether mail for the seat is stuck. News that fell due since `before` is merely on its way."""
    news = context.find(News, player_id=seat.player_id, game_id=seat.game_id)
    if any(each.due_at < before for each in news) or unsent_notices(context, seat):
        return True
    combined = map(notice_in, unsent_combined(context, seat.player_id))
    return any(part.game == seat.game_id for notice in combined for part in notice.parts)


def drop(entry: OutboxEntry, reason: str) -> None:
    """Drop a notice that has not left. It starts no clock, so where a move is due, send another."""
    if entry.status == OutboxStatus.WAITING:
        entry.status, entry.reason = OutboxStatus.DROPPED, reason
