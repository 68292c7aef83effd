"""Record how each attempt to send a mail has ended, and decide when to stop trying for this tick."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from pbem.club import account_pauses, delivery, retries
from pbem.club.account_pauses import OUTBOX
from pbem.club.context import Context
from pbem.mail.transports.failures import (
    AccountRefused,
    ConnectionLost,
    NoAnswer,
    RefusedForGood,
    Rejected,
    RejectionCause,
    Trouble,
    Unreachable,
)
from pbem.outbound.claim import DueNotice, defer_after_bug, give_up
from pbem.store.database import StoreError
from pbem.store.tables import OutboxEntry, OutboxStatus
from pbem.worker import Worker

_UNREPORTED_ATTEMPTS = 5  # Greylisting is no failure, unless it lasts.
_MOST_SILENCES = 2


@dataclass
class Outcomes:
    """The attempts made over one connection.

    A notice's entry may be gone when its attempt ends, since its player can be deleted meanwhile.
    """

    worker: Worker
    postponed: set[int] = field(default_factory=set)
    """The entries whose attempt failed. They are not tried again over this connection."""
    _silences: int = 0
    _doubted: dict[int, tuple[DueNotice, Rejected]] = field(default_factory=dict)
    """The refusals that may have been about the whole account, by entry. The next attempt will show."""

    @property
    def has_doubts(self) -> bool:
        return bool(self._doubted)

    def record_sent(self, due: DueNotice, wording: str) -> None:
        """Record that the mail has left, which starts its reader's clock."""
        self.settle_doubts()
        with self.worker.transaction() as context:
            account_pauses.record_success(context, OUTBOX, self.worker.settings.outbox)
            if entry := _entry_of(context, due):
                entry.unanswered, entry.awaited_until, entry.wording = 0, None, wording
                delivery.record(context, entry, due.notice, due.timings)

    def settle_doubts(self) -> None:
        """Take each doubtful refusal to be about its own mail, since no other reader's has followed it."""
        while self._doubted:
            due, error = self._doubted.popitem()[1]
            with self.worker.transaction() as context:
                if (entry := _entry_of(context, due)) and entry.status == OutboxStatus.WAITING:
                    self._record_rejection(context, entry, due, error)

    def record_awaited(self, due: DueNotice) -> None:
        """Record that the server is slow to answer for the mail, which no tick may send meanwhile."""
        with self.worker.transaction() as context:
            if entry := _entry_of(context, due):
                retries.await_answer(context, entry)

    @contextmanager
    def recording_failure(self, due: DueNotice) -> Iterator[None]:
        """Record a failure of the block against this notice. Raise `Unreachable` to end the sending."""
        try:
            yield
        except StoreError:
            raise
        except Exception as error:
            self.postponed.add(due.entry_id)
            with self.worker.transaction() as context:
                if entry := _entry_of(context, due):
                    entry.awaited_until = None
                    if entry.status == OutboxStatus.WAITING:
                        self._record_failure(context, entry, due, error)
            if isinstance(error, Unreachable) and not isinstance(error, AccountRefused):
                raise
            self._silences += isinstance(error, ConnectionLost)
            if self._silences >= _MOST_SILENCES:
                raise Unreachable("The mail server has stopped answering.") from None

    def _record_failure(self, context: Context, entry: OutboxEntry, due: DueNotice, error: Exception) -> None:
        if not isinstance(error, NoAnswer):
            entry.unanswered = max(entry.unanswered - 1, 0)  # This copy has surely not left.
        readers = {each.notice.address for each, _ in self._doubted.values()}
        match error:
            # A doubtful refusal counts once it has come for two readers, so that one cannot block the rest.
            case AccountRefused(alone=Rejected() as alone) if readers <= {due.notice.address}:
                self._doubted[entry.id], entry.due_at = (due, alone), context.now
            case AccountRefused():
                self._pause(context, entry, error)
            case Unreachable():
                entry.due_at = context.now  # It goes to the back of the queue, in case it is the cause.
            case Rejected():
                self._record_rejection(context, entry, due, error)
            case _:
                defer_after_bug(self.worker, context, entry, error)

    def _pause(self, context: Context, entry: OutboxEntry, error: AccountRefused) -> None:
        """Pause all sending. No mail is to blame, so each goes out afterwards."""
        pause = self.worker.pause(context, OUTBOX, error)
        self.postponed -= {entry.id, *self._doubted}
        self._doubted.clear()
        entry.due_at = context.now
        if pause.refusals > 1 and error.trouble is not Trouble.RATE:
            entry.due_at = pause.until + timedelta(minutes=1)  # Others go first, in case it is the cause.

    def _record_rejection(
        self, context: Context, entry: OutboxEntry, due: DueNotice, error: Rejected
    ) -> None:
        """Drop, hold or defer a mail that the server did not accept, and tell those whom that concerns."""
        worker, notice = self.worker, due.notice
        refused = f"A mail to {notice.address} was not accepted ({error})"
        if notice.name is None and not notice.is_for_operator:
            # A stranger's address may be forged, so it gets only one attempt.
            delivery.record(context, entry, notice, due.timings, dropped_for=str(error))
        elif error.cause is RejectionCause.NO_SUCH_ADDRESS:
            delivery.record(context, entry, notice, due.timings, dropped_for=str(error))
            if notice.is_for_operator:
                worker.fail(f"{refused}; check the setting operator.")
            elif delivery.mark_bouncing(context, notice.address):
                worker.report(context, f"{refused}; see pbem player set-address.")
        elif isinstance(error, NoAnswer):
            retries.record_lost_answer(context, entry, str(error))
            worker.report(context, f"A mail to {notice.address} may not have left ({error}).")
        elif isinstance(error, RefusedForGood):
            retries.defer(context, entry, str(error))
            retries.hold(context, entry)
            worker.report(context, f"{refused}; once that is mended, run pbem mail resend.")
            delivery.tell_unreached(
                context, notice.address, is_ours=error.cause is not RejectionCause.MAILBOX_FULL
            )
        elif delivery.is_hopeless(context, entry, notice):
            entry.reason = str(error)
            give_up(worker, context, entry, due)
        else:
            retries.defer(context, entry, str(error))
            if not error.is_routine or entry.attempts > _UNREPORTED_ATTEMPTS:
                worker.report(context, f"{refused}; it will be tried again.")
            if entry.attempts > _UNREPORTED_ATTEMPTS:
                delivery.tell_unreached(context, notice.address, is_ours=True)


def _entry_of(context: Context, due: DueNotice) -> OutboxEntry | None:
    """Return the notice's entry. After a restore, its id may belong to another."""
    entry = context.session.get(OutboxEntry, due.entry_id)
    return entry if entry and entry.code == due.notice.code else None
