"""Explain, for `pbem status`, why outgoing mail waits and when it goes on."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlmodel import col, select

from pbem.club import account_pauses, outbox
from pbem.club.context import Context
from pbem.mail.transports.failures import Trouble
from pbem.notices import Urgency
from pbem.settings import Settings
from pbem.store.tables import OutboxEntry, OutboxStatus

_PASSING = (Trouble.RATE, Trouble.BUSY, Trouble.QUOTA)


class Holdup(NamedTuple):
    sentence: str
    until: datetime
    passes: bool
    """It ends without the operator's help."""


def holdup_of(context: Context, settings: Settings) -> Holdup | None:
    """Return what keeps mail from leaving just now: the provider's refusal, or our own daily limit."""
    if pause := account_pauses.find(context, account_pauses.OUTBOX):
        until = account_pauses.paused_until(context, account_pauses.OUTBOX, settings.outbox) or context.now
        sentence = f"Sending is paused. {pause.reason} It is tried again at {_shown(until)}."
        return Holdup(sentence, until, pause.trouble in _PASSING)
    limit = settings.daily_mail_limit
    if limit is None or (allowed := outbox.urgency_allowed(context, limit)) is Urgency.COURTESY:
        return None
    quota = f"The quota of {limit} mails a day (daily_mail_limit) is"
    if allowed is None:
        until = _when_fewer_sent(context, limit)
        return Holdup(f"{quota} used up; mail goes on at {_shown(until)}.", until, passes=True)
    until = _when_fewer_sent(context, limit - limit // 5)
    sentence = f"{quota} nearly used up; turn mails leave, and other news goes on at {_shown(until)}."
    return Holdup(sentence, until, passes=True)


def _when_fewer_sent(context: Context, count: int) -> datetime:
    """Return when fewer than `count` mails will have left in the 24 hours before."""
    sent = select(col(OutboxEntry.sent_at)).where(OutboxEntry.status == OutboxStatus.SENT)
    sent_at = context.session.exec(
        sent.order_by(col(OutboxEntry.sent_at).desc()).offset(count - 1).limit(1)
    ).first()
    return sent_at + timedelta(days=1) if sent_at else context.now


def _shown(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"
