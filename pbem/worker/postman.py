"""Sending sealed notices, outside any transaction, and noting how each has fared."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from pbem.club import deliveries, outbox
from pbem.club.club import Club
from pbem.club.telling import tell_operator
from pbem.mail.transport import Cause, NoAnswer, QuotaUsedUp, Rejected, Send, Unreachable
from pbem.notices import Notice, Timing
from pbem.store.database import StoreError
from pbem.store.locks import Lock, Scope
from pbem.store.tables import Outbox, Urgency
from pbem.worker.drafts import Draft, write_drafts
from pbem.worker.seal import seal_waiting
from pbem.worker.worker import LOOKAHEAD, Worker, summary_of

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
            with worker.club(read_only=True) as club:
                if (allowed := outbox.quota_allows(club, worker.settings.daily_mail_limit)) is None:
                    return False
                claimed = LOOKAHEAD * worker.batch if worker.database.is_shared else 0  # by others, at most
                due = outbox.due_notices(club, allowed.up_to, claimed + self._at_once, self._deferred)
                most = min(self._at_once, max(allowed.mails - claimed, 1))
                ours = claims.take_some(club.session, Lock.NOTICE, due, int, most)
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
        with self._worker.club(read_only=True) as club:
            allowed = outbox.quota_allows(club, self._worker.settings.daily_mail_limit)
        if allowed is None or allowed.up_to is not Urgency.ANSWER:
            return
        self._has_warned = True
        summary = "The daily_mail_limit is nearly used up, so receipts and other news wait; see pbem status."
        with self._worker.club() as club:
            tell_operator(club, self._worker.settings.operator, summary)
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
            with self._changing(number) as (club, entry):
                entry.due_at = club.now  # to the back of the queue, in case this mail is the cause
            raise
        except Exception as error:
            with self._changing(number) as (club, entry):
                self._defer(club, entry, summary_of(error))
                summary = f"A mail could not be written ({summary_of(error)}); it will be tried again."
                self._worker.report(club, summary, error)

    def _attempt(self, number: int, draft: Draft) -> None:
        notice, timing = draft.notice, draft.timing
        if draft.dropped_for:
            with self._changing(number) as (club, entry):
                deliveries.hand_over(club, entry, notice, timing, draft.dropped_for)
            return
        try:
            self._send(notice.address, draft.raw)
        except Rejected as refusal:
            self._silences += isinstance(refusal, NoAnswer)
            with self._changing(number) as (club, entry):
                self._note_refusal(club, entry, notice, timing, refusal)
            return
        with self._changing(number, draft.scope) as (club, entry):
            entry.wording = draft.wording
            deliveries.hand_over(club, entry, notice, timing)

    def _note_refusal(
        self, club: Club, entry: Outbox, notice: Notice, timing: Timing, refusal: Rejected
    ) -> None:
        refused = f"A mail to {notice.address} was not accepted ({refusal})"
        is_for_operator = notice.items[0].item == "failure"
        if notice.name is None and not is_for_operator:  # the address may be forged, and gets no second try
            deliveries.hand_over(club, entry, notice, timing, str(refusal))
        elif refusal.cause is Cause.NO_SUCH_ADDRESS:
            deliveries.hand_over(club, entry, notice, timing, str(refusal))
            if is_for_operator:
                self._worker.fail(f"{refused}; check the setting operator.")
            elif deliveries.mark_bouncing(club, notice.address):
                self._worker.report(club, f"{refused}; see pbem player set-address.")
        elif deliveries.is_hopeless(club, entry, notice):
            deliveries.hand_over(club, entry, notice, timing, str(refusal))
            self._worker.report(club, f"{refused}; after five days it is given up.")
        else:
            self._defer(club, entry, str(refusal))
            if not refusal.temporary or entry.attempts > _QUIET_ATTEMPTS:
                self._worker.report(club, f"{refused}; it will be tried again.")

    def _defer(self, club: Club, entry: Outbox, reason: str) -> None:
        deliveries.defer(club, entry, reason)
        self._deferred.add(entry.id)

    @contextmanager
    def _changing(self, number: int, scope: Scope | None = None) -> Iterator[tuple[Club, Outbox]]:
        with self._worker.club(scope) as club:
            if (fresh := club.session.get(Outbox, number)) is None:
                raise _Erased
            yield club, fresh
