"""Work out how a server is doing, for `pbem status`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlmodel import col, func, select

from pbem.club import account_pauses
from pbem.club.clocks.outages import installation
from pbem.club.context import Context
from pbem.club.correspondence.letters import waiting_letters
from pbem.club.outbox import sent_in_a_day
from pbem.club.play.missing_rules import games_without_rules
from pbem.operate.holdups import holdup_of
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
from pbem.store.tables.games import UNFINISHED
from pbem.times.durations import describe_duration

_TICK_IS_LATE = timedelta(minutes=10)
_COLLECT_IS_LATE = _MAIL_IS_LATE = timedelta(minutes=30)
_SENDING_IS_LATE = timedelta(hours=2)
_BOUNCE_IS_RECENT = timedelta(days=1)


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
    games_without_rules: Sequence[int]
    waiting_letters: int
    """How many letters to the organiser wait for an operator's address."""
    refused: int
    """How many unsent mails the server has refused for good."""
    last_bounce: datetime | None
    """When a mail last came back through a fault of ours."""
    inbox_held_up: str | None
    outbox_held_up: str | None
    mail_goes_on: datetime | None
    outbox_needs_help: bool


def status_of(context: Context, settings: Settings) -> Status:
    session, server = context.session, installation(context)
    incoming = select(func.count(), func.min(Message.arrived_at))
    waiting, oldest_waiting = session.exec(incoming.where(Message.status == MessageStatus.WAITING)).one()
    notices = select(func.count(), func.min(OutboxEntry.waiting_since))
    unsent, oldest_notice = session.exec(notices.where(OutboxEntry.status == OutboxStatus.WAITING)).one()
    news = select(func.min(News.due_at)).where(News.due_at <= context.now)
    unbuilt = session.exec(news.group_by(col(News.player_id), col(News.game_id), col(News.address))).all()
    count = select(func.count())
    late = select(Seat.game_id).where(col(Seat.deadline) < context.now).distinct().order_by(col(Seat.game_id))
    members = select(Player.name).where(Player.membership == Membership.MEMBER).order_by(Player.name_key)
    refused = count.where(OutboxEntry.status == OutboxStatus.WAITING, col(OutboxEntry.is_refused))
    inbox, holdup = account_pauses.find(context, account_pauses.INBOX), holdup_of(context, settings)
    return Status(
        last_tick=server.ticked_at,
        last_collect=server.collected_at,
        waiting=waiting,
        oldest_waiting=oldest_waiting,
        quarantined=session.exec(count.where(Message.status == MessageStatus.QUARANTINED)).one(),
        unsent=unsent + len(unbuilt),
        oldest_unsent=min(filter(None, (oldest_notice, *unbuilt)), default=None),
        sent_in_24h=sent_in_a_day(context),
        daily_mail_limit=settings.daily_mail_limit,
        players=session.exec(count.where(Player.membership == Membership.MEMBER)).one(),
        running_games=session.exec(count.where(Game.status == GameStatus.ACTIVE)).one(),
        late_games=session.exec(late).all(),
        bouncing=session.exec(members.join(Address).where(col(Address.bouncing_since).is_not(None))).all(),
        games_without_rules=sorted(game.id for game in games_without_rules(context, *UNFINISHED)),
        waiting_letters=len(waiting_letters(context)),
        refused=session.exec(refused).one(),
        last_bounce=server.bounced_at,
        inbox_held_up=inbox.reason if inbox else None,
        outbox_held_up=holdup.sentence if holdup else None,
        mail_goes_on=holdup.until if holdup else None,
        outbox_needs_help=holdup is not None and not holdup.passes,
    )


def is_ticking(status: Status, now: datetime) -> bool:
    """Return whether a tick has run lately. That is the only problem which a restart could mend."""
    return status.last_tick is not None and now - status.last_tick <= _TICK_IS_LATE


def problems_in(status: Status, now: datetime) -> list[str]:
    """List what the operator must see to. A late player or a bouncing address is not such a problem."""
    overdue = partial(_overdue, now)
    found = []
    if status.last_tick is None:
        found.append(
            "No tick has run yet; add the cron line that pbem init prints, or start pbem run --watch."
        )
    elif age := overdue(status.last_tick, _TICK_IS_LATE):
        found.append(f"No tick has run for {age}; see to cron or the service, and try pbem run by hand.")
    elif status.inbox_held_up:
        found.append(f"The mailbox is not being read. {status.inbox_held_up}")
    elif status.last_collect is None or overdue(status.last_collect, _COLLECT_IS_LATE):
        found.append("The mailbox is not being read; see pbem doctor.")
    if age := overdue(status.oldest_waiting, _MAIL_IS_LATE):
        found.append(f"Incoming mail has waited for {age}; try pbem run by hand.")
    if count := len(status.games_without_rules):
        found.append(f"Games whose rules cannot be loaded: {count}; see pbem doctor.")
    if status.quarantined:
        found.append(f"Quarantined mails: {status.quarantined}; see pbem mail list --status quarantined.")
    if count := status.waiting_letters:
        found.append(f"Letters from players that reach nobody: {count}; see pbem letters, and set operator.")
    return found + _problems_in_sending(status, now)


def _problems_in_sending(status: Status, now: datetime) -> list[str]:
    found = []
    if status.last_bounce and now - status.last_bounce < _BOUNCE_IS_RECENT:
        found.append("Mail has come back through a fault of ours; see pbem mail list --status ignored.")
    if status.refused:
        found.append(f"Refused mails: {status.refused}; see pbem log, and then run pbem mail resend.")
    age = _overdue(now, status.oldest_unsent, _SENDING_IS_LATE)
    if status.outbox_held_up and (age or status.outbox_needs_help):
        found.append(status.outbox_held_up)
    elif age and status.unsent > status.refused:
        found.append(f"Outgoing mail has waited for {age}; see pbem log.")
    return found


def _overdue(now: datetime, since: datetime | None, limit: timedelta) -> str:
    """Return how long ago `since` was, in words, or an empty string if that is within the limit."""
    return describe_duration(now - since) if since and now - since > limit else ""
