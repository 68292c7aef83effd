"""Keep to the provider's limits: a pause that it has caused, `mails_per_minute`, and few connections."""

from datetime import timedelta

from pbem.club import account_pauses, outbox, rate_limits, retries
from pbem.club.account_pauses import OUTBOX
from pbem.club.context import Context
from pbem.settings import Settings
from pbem.store.tables import RateLimitUsage
from pbem.worker import Worker

SHORT_WAIT = 5.0
"""A tick sleeps through a wait of up to so many seconds. After a longer one, a later tick sends the mail."""

_MOST_CONNECTIONS = 3  # Exchange Online allows no more.
_RECENT_MAILS = "minute mails"
_STALE_PAUSE = timedelta(hours=2)


def is_time_to_connect(worker: Worker) -> bool:
    """Return whether any mail is due, and may leave now or after a short wait."""
    with worker.transaction(read_only=True) as context:
        up_to = outbox.urgency_allowed(context, worker.settings.daily_mail_limit)
        if up_to is not None and (outbox.next_due_news(context) or outbox.next_due_notice(context, up_to)):
            is_soon = seconds_to_wait(context, worker.settings) <= SHORT_WAIT
            return is_soon and retries.awaited_answers(context) < _MOST_CONNECTIONS
        pause = account_pauses.find(context, OUTBOX)
    if pause and context.now - pause.until > _STALE_PAUSE:  # No mail is left whose success could end it.
        with worker.transaction() as context:
            account_pauses.record_success(context, OUTBOX, worker.settings.outbox)
    return False


def seconds_to_wait(context: Context, settings: Settings) -> float:
    """Return how long it is until the next mail may leave."""
    until = account_pauses.paused_until(context, OUTBOX, settings.outbox) or context.now
    ready_at, most = until.timestamp(), settings.mails_per_minute
    if most and len(recent := _last_minute(context)) >= most:
        ready_at = max(ready_at, recent[-most] + 60)
    return ready_at - context.now.timestamp()


def count_mail(context: Context, settings: Settings) -> None:
    """Count an attempt against `mails_per_minute`, which all workers share."""
    if settings.mails_per_minute:
        rate_limits.store(context, _RECENT_MAILS, [*_last_minute(context), context.now.timestamp()])


def _last_minute(context: Context) -> list[float]:
    usage = context.session.get(RateLimitUsage, _RECENT_MAILS)
    return [time for time in (usage.times if usage else []) if context.now.timestamp() - time < 60]
