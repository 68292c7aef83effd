"""What the stages of one tick share."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

from pbem import codes
from pbem.club.context import Context
from pbem.club.notify import tell_operator
from pbem.settings import Settings
from pbem.store.database import Database, StoreError

LOOKAHEAD = 32
"""How far into a queue to look for work that no other worker has claimed."""
_LONGEST_TRACE = 10_000


def utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass
class Worker:
    settings: Settings
    database: Database
    clock: Callable[[], datetime] = utc_now
    failures: list[str] = field(default_factory=list)
    """One sentence each, for standard error."""
    collected_at: datetime | None = None
    """When this tick's collect began, if it was complete."""
    cannot_send: bool = False
    """Found out in this tick, at the cost of a time limit."""
    is_stopping: bool = False
    """Set by a signal. The piece of work in hand is finished."""

    @property
    def lookahead(self) -> int:
        """Return how far into a queue to look for work that no other worker has claimed."""
        return LOOKAHEAD if self.database.is_shared else 1

    @property
    def batch(self) -> int:
        """How many mails to take on at once. Among several workers it is few, so that they share them."""
        return LOOKAHEAD // 4 if self.database.is_shared else LOOKAHEAD

    @contextmanager
    def transaction(self, *, read_only: bool = False) -> Iterator[Context]:
        with self.database.transaction(read_only=read_only) as session:
            yield Context(session, self.clock())

    @contextmanager
    def contained(self, what: str) -> Iterator[None]:
        """A bug within is reported, and keeps nothing else from running."""
        try:
            yield
        except StoreError:
            raise
        except Exception as error:
            with self.transaction() as context:
                self.report(context, f"{what} failed ({summary_of(error)}).", error)

    def fail(self, sentence: str) -> None:
        if (sentence := codes.masked(sentence)) not in self.failures:
            self.failures.append(sentence)

    def report(self, context: Context, summary: str, error: Exception | None = None) -> None:
        """On standard error, and once a day by mail, with the traceback."""
        self.fail(summary)
        tell_operator(
            context, self.settings.operator, codes.masked(summary), trace_of(error) if error else ""
        )


def summary_of(error: Exception) -> str:
    return codes.masked(" ".join(f"{type(error).__name__}: {_storable(str(error))}".split()))[:200]


def trace_of(error: Exception) -> str:
    return codes.masked(_storable("".join(traceback.format_exception(error))))[-_LONGEST_TRACE:]


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\0", "")
