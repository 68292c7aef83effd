"""Sending sealed notices, outside any transaction, and noting how each has fared."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import islice

from pbem.club import delivery, outbox
from pbem.club.context import Context
from pbem.club.notify import tell_operator
from pbem.mail.transports.failures import Cause, NoAnswer, QuotaUsedUp, Rejected, Send, Unreachable
from pbem.notices import Notice, Timing
from pbem.outbound.drafts import Draft, write_drafts
from pbem.outbound.seal import seal_waiting
from pbem.store.database import StoreError
from pbem.store.locks import Lock
from pbem.store.tables import OutboxEntry, Urgency
from pbem.worker import LOOKAHEAD, Worker, summary_of

_QUIET_ATTEMPTS = 5  # greylisting is no failure, until it lasts
_MOST_SILENCES = 2  # each may cost a time limit, while moves wait to be collected
_FRESH = timedelta(seconds=1)


class _Erased(Exception):
    """The notice's player was deleted while it was on its way."""


class Postman:
    """Tries each notice at most once in a tick."""

    def __init__(self, worker: Worker, send: Send) -> None:
        self._worker, self._send = worker, send
        self._deferred: set[int] = set()
        self._at_once, self._silences = 1, 0
        self._over_quota: dict[int | None, QuotaUsedUp] = {}
        self._has_warned = False

    def send_next(self) -> bool:
        """A few, each with its own commit. False if none is due."""
        worker = self._worker
        if not self._has_warned and worker.settings.daily_mail_limit:
            self._warn_of_quota()
        with worker.database.claims() as claims:
            with worker.transaction(read_only=True) as context:
                if (allowed := outbox.quota_allows(context, worker.settings.daily_mail_limit)) is None:
                    return False
                claimed = LOOKAHEAD * worker.batch if worker.database.is_shared else 0  # by others, at most
                due = outbox.due_notices(context, allowed.up_to, claimed + self._at_once, self._deferred)
                most = min(self._at_once, max(allowed.mails - claimed, 1))
                ours = list(islice((n for n in due if claims.take(context.session, Lock.NOTICE, n)), most))
            if ours:
                self._send_while_fresh(ours)
        return bool(ours)

    def finish(self) -> None:
        for error in self._over_quota.values():
            raise error

    def _send_while_fresh(self, numbers: list[int]) -> None:
        """Mails cost a third less when written in a row. Each gives a deadline from now, so none may wait."""
        worker, written_at = self._worker, self._worker.clock()
        for sent, (number, draft) in enumerate(write_drafts(worker, numbers).items(), 1):
            with suppress(_Erased):
                self._try(number, draft)
            if self._silences >= _MOST_SILENCES:
                raise Unreachable("The mail server has stopped answering.")
            if worker.is_stopping or abs(worker.clock() - written_at) > _FRESH:
                self._at_once = (sent + 1) // 2
                return
        self._at_once = min(2 * self._at_once, worker.batch)

    def _warn_of_quota(self) -> None:
        """While there is still room for the warning."""
        with self._worker.transaction(read_only=True) as context:
            allowed = outbox.quota_allows(context, self._worker.settings.daily_mail_limit)
        if allowed is None or allowed.up_to is not Urgency.ANSWER:
            return
        self._has_warned = True
        summary = "The daily_mail_limit is nearly used up, so receipts and other news wait; see pbem status."
        with self._worker.transaction() as context:
            tell_operator(context, self._worker.settings.operator, summary)
        seal_waiting(self._worker)

    def _try(self, number: int, draft: Draft | Exception) -> None:
        try:
            if isinstance(draft, Exception):
                raise draft
            self._attempt(number, draft)
        except (StoreError, _Erased):
            raise
        except QuotaUsedUp as error:  # believed once it is said of two readers, lest one block all the others
            self._deferred.add(number)
            with self._changing(number) as (_, entry):
                self._over_quota[entry.player_id] = error
            if len(self._over_quota) > 1:
                raise
        except Unreachable:
            with self._changing(number) as (context, entry):
                entry.due_at = context.now  # to the back of the queue, in case this mail is the cause
            raise
        except Exception as error:
            with self._changing(number) as (context, entry):
                self._defer(context, entry, summary_of(error))
                summary = f"A mail could not be written ({summary_of(error)}); it will be tried again."
                self._worker.report(context, summary, error)

    def _attempt(self, number: int, draft: Draft) -> None:
        notice, timing = draft.notice, draft.timing
        if draft.dropped_for:
            with self._changing(number) as (context, entry):
                delivery.hand_over(context, entry, notice, timing, draft.dropped_for)
            return
        try:
            self._send(notice.address, draft.raw)
        except Rejected as refusal:
            self._silences += isinstance(refusal, NoAnswer)
            with self._changing(number) as (context, entry):
                self._note_refusal(context, entry, notice, timing, refusal)
            return
        with self._changing(number) as (context, entry):
            entry.wording = draft.wording
            delivery.hand_over(context, entry, notice, timing)

    def _note_refusal(
        self, context: Context, entry: OutboxEntry, notice: Notice, timing: Timing, refusal: Rejected
    ) -> None:
        refused = f"A mail to {notice.address} was not accepted ({refusal})"
        is_for_operator = notice.items[0].item == "failure"
        if notice.name is None and not is_for_operator:  # the address may be forged, and gets no second try
            delivery.hand_over(context, entry, notice, timing, str(refusal))
        elif refusal.cause is Cause.NO_SUCH_ADDRESS:
            delivery.hand_over(context, entry, notice, timing, str(refusal))
            if is_for_operator:
                self._worker.fail(f"{refused}; check the setting operator.")
            elif delivery.mark_bouncing(context, notice.address):
                self._worker.report(context, f"{refused}; see pbem player set-address.")
        elif delivery.is_hopeless(context, entry, notice):
            delivery.hand_over(context, entry, notice, timing, str(refusal))
            self._worker.report(context, f"{refused}; after five days it is given up.")
        else:
            self._defer(context, entry, str(refusal))
            if not refusal.temporary or entry.attempts > _QUIET_ATTEMPTS:
                self._worker.report(context, f"{refused}; it will be tried again.")

    def _defer(self, context: Context, entry: OutboxEntry, reason: str) -> None:
        delivery.defer(context, entry, reason)
        self._deferred.add(entry.id)

    @contextmanager
    def _changing(self, number: int) -> Iterator[tuple[Context, OutboxEntry]]:
        with self._worker.transaction() as context:
            if (fresh := context.session.get(OutboxEntry, number)) is None:
                raise _Erased
            yield context, fresh
