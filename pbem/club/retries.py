"""Decide when a mail that did not leave is tried again, and when it is given up."""

from datetime import timedelta

from sqlmodel import col, func, select

from pbem.club.context import Context
from pbem.store.tables import OutboxEntry, OutboxStatus

GIVE_UP_AFTER = timedelta(days=5)

_LONGEST_WAIT = timedelta(hours=1)
_BETWEEN_COPIES = (
    timedelta(minutes=1),
    timedelta(minutes=15),
    timedelta(hours=3),
    timedelta(days=1),
    GIVE_UP_AFTER,
)
_LONGEST_ANSWER = timedelta(minutes=15)  # If no answer is recorded by then, its worker has died.


def defer(context: Context, entry: OutboxEntry, reason: str) -> None:
    """Put off the next attempt, twice as long each time, but by an hour at most."""
    entry.due_at = context.now + min(timedelta(minutes=2 ** min(entry.attempts, 10)), _LONGEST_WAIT)
    entry.attempts += 1
    entry.reason = reason


def begin_attempt(context: Context, entry: OutboxEntry) -> None:
    """Count a copy before it leaves, so that copies stay few even if their outcome can never be stored."""
    entry.unanswered += 1
    if entry.unanswered > 1:
        _wait_between_copies(context, entry)


def record_lost_answer(context: Context, entry: OutboxEntry, reason: str) -> None:
    _wait_between_copies(context, entry)
    entry.attempts += 1
    entry.reason = reason


def hold(context: Context, entry: OutboxEntry) -> None:
    """Keep a mail that the server has refused for good. It falls due only to be given up."""
    entry.is_refused = True
    entry.due_at = max(entry.waiting_since + GIVE_UP_AFTER, context.now + _LONGEST_WAIT)


def is_exhausted(entry: OutboxEntry) -> bool:
    """Return whether the mail is refused for good, or has had all its copies."""
    return entry.is_refused or entry.unanswered >= len(_BETWEEN_COPIES)


def await_answer(context: Context, entry: OutboxEntry) -> None:
    """Keep every tick's hands off a mail whose answer is slow to come."""
    entry.due_at = entry.awaited_until = context.now + _LONGEST_ANSWER


def is_awaited(context: Context, entry: OutboxEntry) -> bool:
    return entry.awaited_until is not None and entry.awaited_until > context.now


def awaited_answers(context: Context) -> int:
    return context.session.exec(
        select(func.count()).where(col(OutboxEntry.awaited_until) > context.now)
    ).one()


def release(context: Context, **columns: object) -> int:
    """Make the unsent mails with these columns due at once, and return their number."""
    unsent = context.find(OutboxEntry, status=OutboxStatus.WAITING, **columns)
    released = [entry for entry in unsent if not is_awaited(context, entry)]
    for entry in released:
        entry.is_refused, entry.unanswered, entry.due_at = False, 0, min(entry.due_at, context.now)
    return len(released)


def _wait_between_copies(context: Context, entry: OutboxEntry) -> None:
    entry.due_at = context.now + _BETWEEN_COPIES[min(entry.unanswered, len(_BETWEEN_COPIES)) - 1]
