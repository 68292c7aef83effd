"""Give the jobs of a tick what they share: the settings, the database and the failures so far."""

import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

from pbem import codes
from pbem.club import account_pauses
from pbem.club.clocks.outages import installation
from pbem.club.context import Context
from pbem.club.notify import tell_operator
from pbem.mail.transports.failures import AccountRefused, Trouble
from pbem.settings import Settings
from pbem.store.database import Database, StoreError
from pbem.store.tables import AccountPause
from pbem.template_faults import place_in_template

_LOOKAHEAD = 32
_LONGEST_TRACE = 10_000


def utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass
class Worker:
    settings: Settings
    database: Database
    clock: Callable[[], datetime] = utc_now
    failures: list[str] = field(default_factory=list)
    """What went wrong in this tick, one sentence each, for standard error."""
    collected_at: datetime | None = None
    """When this tick began to collect, if that collect was complete."""
    cannot_send: bool = False
    """Whether the outbox has failed in this tick. Another try might cost another timeout."""
    late_answers: dict[Future[None], Callable[[], None]] = field(default_factory=dict)
    """The mail server's answers that are awaited in the background, each with the function to record it."""
    has_more_to_do: bool = False
    """A job that stops early sets this, and the tick then runs all its jobs again."""
    is_stopping: bool = False
    """A signal sets this. The worker finishes the piece of work in hand, and takes no other."""

    @property
    def lookahead(self) -> int:
        """Return how far into a queue to look for work that no other worker has claimed."""
        return _LOOKAHEAD if self.database.is_shared else 1

    @contextmanager
    def transaction(self, *, read_only: bool = False) -> Iterator[Context]:
        with self.database.transaction(read_only=read_only) as session:
            yield Context(
                session,
                self.clock(),
                default_language=self.settings.default_language,
                default_timezone=self.settings.default_timezone,
                default_receipts=self.settings.default_receipts,
                default_digest=self.settings.default_digest,
            )

    @contextmanager
    def reporting_bugs(self, what: str) -> Iterator[None]:
        """Report an exception in the block instead of raising it, unless the database itself has failed."""
        try:
            yield
        except StoreError:
            raise
        except Exception as error:
            self.report_now(f"{what} failed ({summary_of(error)}).", error)

    def fail(self, sentence: str) -> None:
        """Note a failure for standard error."""
        if (sentence := codes.masked(sentence)) not in self.failures:
            self.failures.append(sentence)

    def report(self, context: Context, summary: str, error: Exception | None = None) -> None:
        """Note a failure for standard error, and mail it to the operator at most once a day."""
        self.fail(summary)
        tell_operator(
            context, self.settings.operator, codes.masked(summary), trace_of(error) if error else ""
        )

    def report_now(self, summary: str, error: Exception | None = None) -> None:
        """Report a failure in a transaction of its own."""
        with self.transaction() as context:
            self.report(context, summary, error)

    def pause(self, context: Context, setting: str, error: AccountRefused) -> AccountPause:
        """Leave the inbox or the outbox alone for a while. Mail the operator once, and complain daily."""
        pause = account_pauses.record_refusal(context, setting, getattr(self.settings, setting), error)
        if error.trouble is not Trouble.RATE:  # Whoever is about to be timed out is then warned once more.
            installation(context).disturbed_at = context.now
        if account_pauses.is_worth_reporting(context, pause):
            summary = f"{pause.reason} While that lasts, it is tried ever more seldom; see pbem status."
            if pause.reported_at:
                self.fail(summary)
            else:
                self.report(context, summary)
            pause.reported_at = context.now
        return pause


def summary_of(error: Exception) -> str:
    """Return an error as one short line, with any ticket masked. A template's names its file and line."""
    words = codes.masked(" ".join(_storable(str(error)).split()))[:200]
    return f"{type(error).__name__}{_storable(place_in_template(error))}: {words}".rstrip()


def trace_of(error: Exception) -> str:
    """Return the end of an error's traceback, with any ticket masked."""
    return codes.masked(_storable("".join(traceback.format_exception(error))))[-_LONGEST_TRACE:]


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\0", "")
