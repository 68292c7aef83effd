"""How a server is doing, for a person or a monitor."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import col, func, select

from pbem.club.clocks.outages import installation
from pbem.club.context import Context
from pbem.club.outbox import sent_in_a_day
from pbem.durations import describe_duration
from pbem.settings import Settings
from pbem.store.tables import (
    Address,
    Game,
    GameStatus,
    Membership,
    Message,
    MessageStatus,
    News,
    OutboxEntry,
    OutboxStatus,
    Player,
    Seat,
)

TICK_IS_LATE = timedelta(minutes=10)
_COLLECT_IS_LATE = _MAIL_IS_LATE = timedelta(minutes=30)
_SENDING_IS_LATE = timedelta(hours=2)


@dataclass(frozen=True)
class Status:
    last_tick: datetime | None
    last_collect: datetime | None
    waiting: int
    oldest_waiting: datetime | None
    quarantined: int
    unsent: int
    oldest_unsent: datetime | None
    sent_in_24h: int
    daily_mail_limit: int | None
    players: int
    running_games: int
    late_games: Sequence[int]
    bouncing: Sequence[str]


def status_of(context: Context, settings: Settings) -> Status:
    session, watch = context.session, installation(context)
    incoming = select(func.count(), func.min(Message.arrived_at))
    ((waiting, oldest_waiting),) = session.exec(incoming.where(Message.status == MessageStatus.WAITING)).all()
    sealed = select(func.count(), func.min(OutboxEntry.waiting_since)).where(
        OutboxEntry.status == OutboxStatus.WAITING
    )
    mails = select(func.min(News.due_at)).where(News.due_at <= context.now)
    unsealed = session.exec(mails.group_by(col(News.player_id), col(News.game_id), col(News.address))).all()
    ((unsent, oldest_sealed),) = session.exec(sealed).all()
    late = select(Seat.game_id).where(col(Seat.deadline) < context.now).distinct().order_by(col(Seat.game_id))
    members = select(Player.name).where(Player.membership == Membership.MEMBER).order_by(Player.name_key)
    return Status(
        last_tick=watch.ticked_at,
        last_collect=watch.collected_at,
        waiting=waiting,
        oldest_waiting=oldest_waiting,
        quarantined=session.exec(
            select(func.count()).where(Message.status == MessageStatus.QUARANTINED)
        ).one(),
        unsent=unsent + len(unsealed),
        oldest_unsent=min(filter(None, (oldest_sealed, *unsealed)), default=None),
        sent_in_24h=sent_in_a_day(context),
        daily_mail_limit=settings.daily_mail_limit,
        players=session.exec(select(func.count()).where(Player.membership == Membership.MEMBER)).one(),
        running_games=session.exec(select(func.count()).where(Game.status == GameStatus.ACTIVE)).one(),
        late_games=session.exec(late).all(),
        bouncing=session.exec(members.join(Address).where(col(Address.bouncing_since).is_not(None))).all(),
    )


def problems_in(status: Status, now: datetime) -> list[str]:
    """What the operator must see to. A late player, or one whose address bounces, is not among that."""

    def overdue(since: datetime | None, limit: timedelta) -> str:
        return describe_duration(now - since) if since and now - since > limit else ""

    found = []
    if status.last_tick is None:
        found.append(
            "No tick has run yet; add the cron line that pbem init prints, or start pbem run --watch."
        )
    elif age := overdue(status.last_tick, TICK_IS_LATE):
        found.append(f"No tick has run for {age}; see to cron or the service, and try pbem run by hand.")
    elif status.last_collect is None or overdue(status.last_collect, _COLLECT_IS_LATE):
        found.append("The mailbox is not being read; see pbem doctor.")
    if age := overdue(status.oldest_waiting, _MAIL_IS_LATE):
        found.append(f"Incoming mail has waited for {age}; try pbem run by hand.")
    if status.quarantined:
        found.append(f"Quarantined mails: {status.quarantined}; see pbem mail list --status quarantined.")
    if age := overdue(status.oldest_unsent, _SENDING_IS_LATE):
        found.append(f"Outgoing mail has waited for {age}; see pbem log, and any daily_mail_limit.")
    return found
