"""Finding news and sealed notices, and how many mails the sending quota lets go."""

import sys
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import col, func, select

from pbem.club.context import Context
from pbem.notices import Notice
from pbem.store.tables import News, OutboxEntry, OutboxStatus, Seat, Urgency

_THINKING = select(Seat.number).where(Seat.game_id == News.game_id, col(Seat.bot_due_at) <= bindparam("now"))
_DUE_NEWS = (
    select(News)
    .where(News.due_at <= bindparam("now"), ~_THINKING.exists())
    .order_by(col(News.due_at), col(News.id))
    .limit(bindparam("most"))
)
_DUE_NOTICES = (
    select(OutboxEntry.id)
    .where(
        OutboxEntry.status == OutboxStatus.WAITING,
        OutboxEntry.urgency <= bindparam("up_to"),
        OutboxEntry.due_at <= bindparam("now"),
    )
    .order_by(col(OutboxEntry.urgency), col(OutboxEntry.due_at), col(OutboxEntry.id))
    .limit(bindparam("most"))
)


class Allowance(NamedTuple):
    up_to: Urgency
    """The least urgent mail that may leave."""
    mails: int
    """How many may, before that changes."""


def due_news(context: Context, most: int) -> Sequence[News]:
    """The oldest first. A game's news waits for a bot's answer."""
    return context.session.exec(_DUE_NEWS, params={"now": context.now, "most": most}).all()


def due_notices(context: Context, up_to: Urgency, most: int, but: Collection[int] = ()) -> Sequence[int]:
    due = context.session.exec(
        _DUE_NOTICES, params={"up_to": up_to, "now": context.now, "most": most + len(but)}
    ).all()
    return [each for each in due if each not in but][:most]


def sent_in_a_day(context: Context) -> int:
    sent = select(func.count()).where(OutboxEntry.status == OutboxStatus.SENT)
    return context.session.exec(sent.where(col(OutboxEntry.sent_at) > context.now - timedelta(days=1))).one()


def quota_allows(context: Context, limit: int | None) -> Allowance | None:
    """A quota's last fifth is kept for mail that games wait for."""
    if limit is None:
        return Allowance(Urgency.COURTESY, sys.maxsize)
    left, kept = limit - sent_in_a_day(context), limit // 5
    if left > kept:
        return Allowance(Urgency.COURTESY, left - kept)
    return Allowance(Urgency.ANSWER, left) if left > 0 else None


def find_entry(context: Context, code: str) -> OutboxEntry | None:
    return context.find_first(OutboxEntry, code=code)


def notice_in(entry: OutboxEntry) -> Notice:
    return Notice.model_validate_json(entry.notice)


def unsent_notices(context: Context, seat: Seat) -> Sequence[OutboxEntry]:
    return context.find(
        OutboxEntry, player_id=seat.player_id, game_id=seat.game_id, status=OutboxStatus.WAITING
    )


def has_unsent_mail(context: Context, seat: Seat, *, before: datetime) -> bool:
    """Of this game, and not merely waiting for this tick's send."""
    news = context.find(News, player_id=seat.player_id, game_id=seat.game_id)
    return any(each.due_at < before for each in news) or bool(unsent_notices(context, seat))


def drop(entry: OutboxEntry, reason: str) -> None:
    """If it has not left. It starts no clock, so another mail must take its place where a move is due."""
    if entry.status == OutboxStatus.WAITING:
        entry.status, entry.reason = OutboxStatus.DROPPED, reason
