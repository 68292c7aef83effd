"""Choose the next notice to send, within the provider's limits, and read what its mail is to say."""

import time
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from pbem.club import delivery, outbox, page_links, retries
from pbem.club.context import Context
from pbem.club.notify import tell_operator
from pbem.club.players.accounts import get_player
from pbem.club.players.export import archive_of
from pbem.club.tickets import find_ticket
from pbem.notices import Notice, Timing, Urgency
from pbem.outbound import pacing
from pbem.store.database import Claims, StoreError
from pbem.store.locks import Lock
from pbem.store.tables import OutboxEntry
from pbem.worker import Worker, summary_of


@dataclass(frozen=True)
class DueNotice:
    entry_id: int
    notice: Notice
    timings: dict[int, Timing]
    """What the mail says of the reader's clocks, by game. Sending it starts them with these deadlines."""
    now: datetime
    page_urls: dict[int, str]
    """The links to the reader's board pages, by game."""
    archive: bytes | None = None
    """The copy of their data that the reader has asked for. It is made only now, so it is never stored."""


def claim_next_notice(worker: Worker, claims: Claims, skip: Collection[int]) -> DueNotice | None:
    """Claim the most urgent notice that may leave, and return None if there is none.

    A notice that is no longer wanted is dropped on the way, and one that cannot be read is deferred.
    """
    has_slept = False
    while not worker.is_stopping:
        # The write lock keeps another worker from recording a notice between our reading and our claiming it.
        with worker.transaction() as context:
            if (entry := _claim_entry(context, claims, worker.settings.daily_mail_limit, set(skip))) is None:
                break
            wait = pacing.seconds_to_wait(context, worker.settings)
            if wait <= 0 and (ready := _prepare(worker, context, entry)):
                return ready
        if wait > 0:
            if has_slept or wait > pacing.SHORT_WAIT:
                break
            time.sleep(wait)
            has_slept = True
    return None


def _prepare(worker: Worker, context: Context, entry: OutboxEntry) -> DueNotice | None:
    """Return the notice with its attempt counted, or None if it is not to leave."""
    try:
        with worker.database.translating_errors():
            due = _read_or_drop(context, entry, worker.settings.web_url)
            if due and retries.is_exhausted(entry) and delivery.is_hopeless(context, entry, due.notice):
                give_up(worker, context, entry, due)
                worker.has_more_to_do = True
            elif due and entry.is_refused:
                retries.hold(context, entry)
            elif due:
                retries.begin_attempt(context, entry)
                pacing.count_mail(context, worker.settings)
                return due
    except StoreError:
        raise
    except Exception as error:
        defer_after_bug(worker, context, entry, error)
        worker.has_more_to_do = True  # The operator's mail about it is still to be built.
    return None


def _claim_entry(context: Context, claims: Claims, limit: int | None, skip: set[int]) -> OutboxEntry | None:
    up_to = outbox.urgency_allowed(context, limit)
    while up_to is not None and (entry := outbox.next_due_notice(context, up_to, skip)):
        if claims.take(context.session, Lock.NOTICE, entry.id):
            return entry
        skip.add(entry.id)
    return None


def _read_or_drop(context: Context, entry: OutboxEntry, web_url: str | None) -> DueNotice | None:
    notice = outbox.notice_in(entry)
    ticket = find_ticket(context, entry.code)
    timings = delivery.timings_for(context, ticket, notice)
    if reason := delivery.reason_to_drop(context, ticket, notice):
        delivery.record(context, entry, notice, timings, dropped_for=reason)
        return None
    page_urls = page_links.urls_for(context, notice, web_url) if web_url else {}
    wants_data = notice.items[0].item == "my_data"
    archive = archive_of(context, get_player(context, entry.player_id or 0)) if wants_data else None
    return DueNotice(entry.id, notice, timings, context.now, page_urls, archive)


def give_up(worker: Worker, context: Context, entry: OutboxEntry, due: DueNotice) -> None:
    """Drop a hopeless notice, which starts its clocks, and tell the operator and the table."""
    address, reason = due.notice.address, entry.reason or "no answer to it could be stored"
    delivery.record(context, entry, due.notice, due.timings, dropped_for=reason)
    delivery.tell_unreached(context, address, is_ours=False)
    sentence = f"A mail to {address} was not accepted ({reason}); after five days it is given up."
    if due.notice.items[0].item == "failure":  # A report of it would be given up and reported in its turn.
        worker.fail(sentence)
    else:
        worker.report(context, sentence)


def defer_after_bug(worker: Worker, context: Context, entry: OutboxEntry, error: Exception) -> None:
    """Put off a notice whose mail could not be made, and tell the operator."""
    retries.defer(context, entry, summary_of(error))
    worker.report(
        context, f"A mail could not be written ({summary_of(error)}); it will be tried again.", error
    )


def warn_if_quota_is_low(worker: Worker) -> None:
    """Tell the operator that the daily limit is nearly used up, while there is still room for that mail."""
    if (limit := worker.settings.daily_mail_limit) is None:
        return
    summary = "The daily_mail_limit is nearly used up, so receipts and other news wait; see pbem status."
    with worker.transaction() as context:
        if outbox.urgency_allowed(context, limit) is Urgency.ANSWER:
            tell_operator(context, worker.settings.operator, summary)
