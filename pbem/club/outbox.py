"""Finding news and sealed notices, and how many mails the sending quota lets go."""

import sys
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import col, func, select

from pbem.club.club import Club
from pbem.notices import Notice
from pbem.store.statements import MOST, NOW, Query
from pbem.store.tables import News, Outbox, OutboxStatus, Seat, Urgency

_THINKING = select(Seat.number).where(Seat.game_id == News.game_id, col(Seat.bot_due_at) <= NOW)
_DUE_NEWS = Query(
    select(News)
    .where(News.due_at <= NOW, ~_THINKING.exists())
    .order_by(col(News.due_at), col(News.id))
    .limit(MOST)
)
_DUE_NOTICES = Query(
    select(Outbox.id)
    .where(Outbox.status == OutboxStatus.WAITING, Outbox.urgency <= bindparam("up_to"), Outbox.due_at <= NOW)
    .order_by(col(Outbox.urgency), col(Outbox.due_at), col(Outbox.id))
    .limit(MOST)
)


class Allowance(NamedTuple):
    up_to: Urgency
    """The least urgent mail that may leave."""
    mails: int
    """How many may, before that changes."""


def due_news(club: Club, most: int) -> Sequence[News]:
    """The oldest first. A game's news waits for a bot's answer."""
    return club.session.all(_DUE_NEWS, now=club.now, most=most)


def due_notices(club: Club, up_to: Urgency, most: int, but: Collection[int] = ()) -> Sequence[int]:
    due = club.session.all(_DUE_NOTICES, up_to=up_to, now=club.now, most=most + len(but))
    return [each for each in due if each not in but][:most]


def sent_in_a_day(club: Club) -> int:
    sent = select(func.count()).where(Outbox.status == OutboxStatus.SENT)
    return club.session.one(sent.where(col(Outbox.sent_at) > club.now - timedelta(days=1)))


def quota_allows(club: Club, limit: int | None) -> Allowance | None:
    """A quota's last fifth is kept for mail that games wait for."""
    if limit is None:
        return Allowance(Urgency.COURTESY, sys.maxsize)
    left, kept = limit - sent_in_a_day(club), limit // 5
    if left > kept:
        return Allowance(Urgency.COURTESY, left - kept)
    return Allowance(Urgency.ANSWER, left) if left > 0 else None


def entry_with(club: Club, code: str) -> Outbox | None:
    return club.session.find_first(Outbox, code=code)


def notice_in(entry: Outbox) -> Notice:
    return Notice.model_validate_json(entry.notice)


def unsent_notices(club: Club, seat: Seat) -> Sequence[Outbox]:
    return club.session.find(
        Outbox, player_id=seat.player_id, game_id=seat.game_id, status=OutboxStatus.WAITING
    )


def has_unsent_mail(club: Club, seat: Seat, *, before: datetime) -> bool:
    """Of this game, and not merely waiting for this tick's send."""
    news = club.session.find(News, player_id=seat.player_id, game_id=seat.game_id)
    return any(each.due_at < before for each in news) or bool(unsent_notices(club, seat))


def drop(entry: Outbox, reason: str) -> None:
    """If it has not left. It starts no clock, so another mail must take its place where a move is due."""
    if entry.status == OutboxStatus.WAITING:
        entry.status, entry.reason = OutboxStatus.DROPPED, reason
