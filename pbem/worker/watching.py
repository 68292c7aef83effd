"""`pbem run --watch`: a tick when mail arrives or the operator acts, and one a minute for the clocks."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from sqlmodel import func, select

from pbem.mail.imap import FAILURES, Mailbox, open_mailbox
from pbem.mail.transport import Unreachable
from pbem.settings import Maildir, Server, spool
from pbem.store.database import StoreError
from pbem.store.schema import check_schema
from pbem.store.tables import Message, News
from pbem.worker.tick import tick
from pbem.worker.worker import Worker

_BETWEEN_TICKS, _GLANCE, _LONGEST_BACK_OFF = 60.0, 0.4, 60.0


def watch(worker: Worker, complain: Callable[[str], None]) -> None:
    """Until the worker is stopped. A failure that lasts is told once."""
    told: list[str] = []
    back_off = 1.0
    with closing(_Listener(worker)) as listener:
        while not worker.is_stopping:
            worker.failures = []
            listener.renew()  # before the tick, so that nothing can arrive unnoticed in between
            try:
                check_schema(worker.database)
                has_ticked = tick(worker)
                listener.note_queues()
            except StoreError as error:
                worker.fail(str(error))
                worker.database.close()
                has_ticked = False
            for failure in worker.failures:
                if failure not in told:
                    complain(failure)
            told = worker.failures
            is_well = has_ticked and listener.is_connected and not worker.cannot_send
            listener.wait(_BETWEEN_TICKS if is_well else back_off)
            back_off = 1.0 if is_well else min(back_off * 2, _LONGEST_BACK_OFF)


class _Listener:
    """Knows when a tick would find something new."""

    def __init__(self, worker: Worker) -> None:
        self._worker, self._connection = worker, ExitStack()
        self._mailbox: Mailbox | None = None
        inbox = worker.settings.inbox
        self._server = inbox if isinstance(inbox, Server) else None
        self._maildirs = {spool(worker.settings.home), *([inbox.path] if isinstance(inbox, Maildir) else [])}
        self._stamps: list[int] = []
        self._queues: object = None

    @property
    def is_connected(self) -> bool:
        return self._server is None or self._mailbox is not None

    def renew(self) -> None:
        """A mailbox that cannot be reached is for the tick to report."""
        self._stamps = self._stamps_now()
        if self._mailbox:
            self._ask(Mailbox.listen)
        if self._server and not self._mailbox:
            with suppress(Unreachable):
                self._mailbox, folder = (
                    self._connection.enter_context(open_mailbox(self._server)),
                    self._server.folder,
                )
                self._ask(lambda mailbox: mailbox.select(folder))
                self._ask(Mailbox.listen)

    def note_queues(self) -> None:
        self._queues = self._queues_now()

    def wait(self, seconds: float) -> None:
        until, was_connected = time.monotonic() + seconds, self.is_connected
        while not self._worker.is_stopping and time.monotonic() < until:
            if self._mailbox is None:
                time.sleep(_GLANCE)
            elif self._ask(lambda mailbox: mailbox.has_news(_GLANCE)):
                return
            if self._stamps_now() != self._stamps or self.is_connected != was_connected:
                return
            with suppress(StoreError):
                if self._queues_now() != self._queues:
                    return

    def close(self) -> None:
        self._mailbox = None
        with suppress(Unreachable):
            self._connection.close()

    def _ask(self, question: Callable[[Mailbox], bool | None]) -> bool:
        try:
            return bool(self._mailbox and question(self._mailbox))
        except FAILURES:
            self.close()
            return False

    def _stamps_now(self) -> list[int]:
        return [_stamp(path / "new") for path in self._maildirs]

    def _queues_now(self) -> object:
        """They change when the operator acts, or another worker has collected mail."""
        with self._worker.club(read_only=True) as club:
            return [club.session.exec(select(func.max(table.id))).one() for table in (News, Message)]


def _stamp(folder: Path) -> int:
    try:
        return folder.stat().st_mtime_ns
    except OSError:
        return 0
