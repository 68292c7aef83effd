"""Record how each attempt to send a mail has ended, and decide when to stop trying for this tick."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from pbem.club import delivery
from pbem.club.context import Context
from pbem.mail.transports.failures import Cause, NoAnswer, QuotaUsedUp, Rejected, Unreachable
from pbem.outbound.claim import DueNotice, defer_after_bug
from pbem.store.database import StoreError
from pbem.store.tables import OutboxEntry
from pbem.worker import Worker

_UNREPORTED_ATTEMPTS = 5  # Greylisting is no failure, unless it lasts.
_MOST_SILENCES = 2  # Each may cost a whole timeout, while moves wait to be collected.


@dataclass
class Outcomes:
    """The attempts made over one connection.

    A notice's entry may be gone when its attempt ends, since its player can be deleted meanwhile.
    """

    worker: Worker
    postponed: set[int] = field(default_factory=set)
    """The entries whose attempt failed. They are not tried again over this connection."""
    _silences: int = 0
    _quota_errors: dict[int | None, QuotaUsedUp] = field(default_factory=dict)

    def record_sent(self, due: DueNotice, wording: str) -> None:
        """Record that the mail has left, which starts its reader's clock."""
        with self.worker.transaction() as context:
            if entry := context.session.get(OutboxEntry, due.entry_id):
                delivery.record(context, entry, due.notice, due.timings)
                entry.wording = wording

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
                if entry := context.session.get(OutboxEntry, due.entry_id):
                    self._record_failure(context, entry, due, error)
            # A quota error counts once it has come for two readers, so that one reader cannot block the rest.
            is_doubtful = isinstance(error, QuotaUsedUp) and len(self._quota_errors) < 2
            if isinstance(error, Unreachable) and not is_doubtful:
                raise
            self._silences += isinstance(error, NoAnswer)
            if self._silences >= _MOST_SILENCES:
                raise Unreachable("The mail server has stopped answering.") from None

    def raise_if_over_quota(self) -> None:
        """Raise a quota error that came for only one reader, now that the other mail has left."""
        for error in self._quota_errors.values():
            raise error

    def _record_failure(self, context: Context, entry: OutboxEntry, due: DueNotice, error: Exception) -> None:
        match error:
            case QuotaUsedUp():
                self._quota_errors[entry.player_id] = error
            case Unreachable():
                entry.due_at = context.now  # It goes to the back of the queue, in case it is the cause.
            case Rejected():
                self._record_rejection(context, entry, due, error)
            case _:
                defer_after_bug(self.worker, context, entry, error)

    def _record_rejection(
        self, context: Context, entry: OutboxEntry, due: DueNotice, error: Rejected
    ) -> None:
        """Drop or defer a mail that the server did not accept, and tell the operator if that matters."""
        worker, notice = self.worker, due.notice
        refused = f"A mail to {notice.address} was not accepted ({error})"
        is_for_operator = notice.items[0].item == "failure"
        if (
            notice.name is None and not is_for_operator
        ):  # A stranger's address may be forged, so try only once.
            delivery.record(context, entry, notice, due.timings, dropped_for=str(error))
        elif error.cause is Cause.NO_SUCH_ADDRESS:
            delivery.record(context, entry, notice, due.timings, dropped_for=str(error))
            if is_for_operator:
                worker.fail(f"{refused}; check the setting operator.")
            elif delivery.mark_bouncing(context, notice.address):
                worker.report(context, f"{refused}; see pbem player set-address.")
        elif delivery.is_hopeless(context, entry, notice):
            delivery.record(context, entry, notice, due.timings, dropped_for=str(error))
            worker.report(context, f"{refused}; after five days it is given up.")
        else:
            delivery.defer(context, entry, str(error))
            if not error.temporary or entry.attempts > _UNREPORTED_ATTEMPTS:
                worker.report(context, f"{refused}; it will be tried again.")
