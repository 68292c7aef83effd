"""Run `pbem run --watch`: tick when mail arrives or the operator acts, and once a minute for the clocks."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from sqlmodel import col, select

from pbem.club import account_pauses
from pbem.mail.transports.failures import Unreachable
from pbem.mail.transports.imap import FAILURES, Mailbox, open_mailbox
from pbem.resources import spool
from pbem.settings import Maildir, Server
from pbem.store.database import StoreError
from pbem.store.schema import check_schema
from pbem.store.tables import Message, MessageStatus, News
from pbem.tick.jobs import await_late_answers, tick
from pbem.worker import Worker

_BETWEEN_TICKS, _POLL_SECONDS, _LONGEST_BACK_OFF = 60.0, 0.4, 60.0
_LOCAL_ASKS = 5


def watch(worker: Worker, complain: Callable[[str], None]) -> None:
    """Tick until the worker is stopped. Pass each failure to `complain` once, however long it lasts."""
    told: list[str] = []
    back_off = 1.0
    with closing(_Listener(worker)) as listener:
        while not worker.is_stopping:
            worker.failures = []
            try:
                listener.renew()  # This comes first, so that nothing can arrive unnoticed during the tick.
                check_schema(worker.database)
                is_well = tick(worker) and not worker.cannot_send
            except StoreError as error:
                worker.fail(str(error))
                worker.database.close()
                is_well = False
            for failure in worker.failures:
                if failure not in told:
                    complain(failure)
            told = worker.failures
            listener.wait(_BETWEEN_TICKS if is_well else back_off)
            back_off = 1.0 if is_well else min(back_off * 2, _LONGEST_BACK_OFF)
    await_late_answers(worker)


class _Listener:
    """Waits until a tick would find something new."""

    def __init__(self, worker: Worker) -> None:
        self._worker, inbox = worker, worker.settings.inbox
        self._imap = _Idler(inbox) if isinstance(inbox, Server) else None
        self._maildirs = {spool(worker.settings.home), *([inbox.path] if isinstance(inbox, Maildir) else [])}
        self._stamps: list[int] = []
        self._queues: set[object] = set()

    def renew(self) -> None:
        self._stamps = self._stamps_now()
        if self._imap and self._is_login_refused():
            self._imap.rest()
        elif self._imap:
            self._imap.renew()
        self._queues = self._queues_now()

    def wait(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while not self._worker.is_stopping and time.monotonic() < until:
            if self._imap is None:
                time.sleep(_POLL_SECONDS)
            elif self._imap.calls_for_a_tick():
                return
            if any(answer.done() for answer in self._worker.late_answers):
                return
            with suppress(StoreError):
                if self._stamps_now() != self._stamps or self._queues_now() - self._queues:
                    return

    def close(self) -> None:
        if self._imap:
            self._imap.close()

    def _is_login_refused(self) -> bool:
        with self._worker.transaction(read_only=True) as context:
            return account_pauses.find(context, account_pauses.INBOX) is not None

    def _stamps_now(self) -> list[int]:
        return [_stamp(path / "new") for path in self._maildirs]

    def _queues_now(self) -> set[object]:
        """Return the newest news and waiting message, which the operator or another worker may add."""
        news = select(News.id, News.due_at).order_by(col(News.id).desc())
        waiting = select(Message.id, Message.arrived_at).where(Message.status == MessageStatus.WAITING)
        with self._worker.transaction(read_only=True) as context:
            newest = (news, waiting.order_by(col(Message.arrived_at).desc()))
            return {row for each in newest for row in context.session.exec(each.limit(1)).all()}


class _Idler:
    """An IMAP connection that only listens. If it cannot connect, the tick will report that."""

    def __init__(self, server: Server) -> None:
        self._server, self._connection = server, ExitStack()
        self._mailbox: Mailbox | None = None
        self._connected_at, self._retry_at, self._back_off = 0.0, 0.0, 1.0

    def renew(self) -> None:
        try:
            if self._mailbox is None and time.monotonic() >= self._retry_at:
                self._connected_at = time.monotonic()
                self._mailbox = self._connection.enter_context(open_mailbox(self._server))
                self._mailbox.select(self._server.folder)
            if self._mailbox:
                self._mailbox.listen()
        except (Unreachable, *FAILURES):
            self._lose()

    def rest(self) -> None:
        """Stay away until the next tick, which alone tries a login that has been refused."""
        self.close()
        self._retry_at = time.monotonic() + _BETWEEN_TICKS

    def calls_for_a_tick(self) -> bool:
        """Wait a moment, and return whether mail has come, or may have while there was no connection."""
        if self._mailbox is None:
            time.sleep(_POLL_SECONDS)
            return time.monotonic() >= self._retry_at
        try:
            if not self._server.is_loopback:
                return self._mailbox.has_news(_POLL_SECONDS)
            # Dovecot holds word of new mail back for half a second, unless IDLE ends. A provider would take
            # it amiss to be asked so often, but a server on this machine does not.
            mailbox, moment = self._mailbox, _POLL_SECONDS / _LOCAL_ASKS
            return any(mailbox.has_news(moment) or mailbox.listen() for _ in range(_LOCAL_ASKS))
        except FAILURES:
            self._lose()
            return False

    def close(self) -> None:
        self._mailbox = None
        with suppress(Unreachable):
            self._connection.close()

    def _lose(self) -> None:
        """Drop the connection. While connections fail early, retry ever more slowly, to avoid a lockout."""
        self.close()
        was_sound = time.monotonic() - self._connected_at > 2 * _LONGEST_BACK_OFF
        self._back_off = 1.0 if was_sound else self._back_off
        self._retry_at = time.monotonic() + self._back_off
        self._back_off = min(self._back_off * 2, _LONGEST_BACK_OFF)


def _stamp(folder: Path) -> int:
    """Return when a folder last changed, or 0 if it cannot be read."""
    try:
        return folder.stat().st_mtime_ns
    except OSError:
        return 0
