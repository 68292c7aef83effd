"""Stage 1. Store each raw message, commit, and only then let go of it."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from pathlib import Path

from pbem.club.messages import take_in
from pbem.club.uptime import installation, note_collect
from pbem.mail import maildir
from pbem.mail.letter import Letter
from pbem.mail.mime import MOST_BYTES, MOST_HEADER_BYTES
from pbem.mail.transport import Unreachable, reason
from pbem.settings import Server, spool
from pbem.store.locks import Lock, Scope
from pbem.worker.worker import Worker

_PATIENCE, _PAUSE = 600, 0.05
_LONGEST_COLLECT = timedelta(minutes=10)
_MAILS_AT_ONCE, _BYTES_AT_ONCE = 100, 1_000_000


def collect(worker: Worker) -> None:
    """One worker at a time. The others wait a little, so as to share in what it brings."""
    worker.collected_at = None
    with worker.database.claims() as claims:
        for _ in range(_PATIENCE):
            with worker.club(read_only=True) as club:
                is_ours = claims.take(club.session, Lock.COLLECT)
            if is_ours:
                _collect(worker)
            if is_ours or worker.is_stopping:
                return
            time.sleep(_PAUSE)
    with worker.club() as club:
        if club.now - (installation(club).collected_at or club.now) > _LONGEST_COLLECT:
            worker.report(club, "Another worker has been reading the mailbox for too long; restart it.")


def _collect(worker: Worker) -> None:
    began_at, is_complete = worker.clock(), False
    try:
        is_complete = _collect_all(worker)
    finally:
        if not worker.is_stopping:
            with worker.club(Scope()) as club:
                note_collect(club, began_at, is_complete=is_complete)
    worker.collected_at = began_at if is_complete and not worker.is_stopping else None


def _collect_all(worker: Worker) -> bool:
    """Whether nothing that has arrived can have been missed."""
    own, inbox = spool(worker.settings.home), worker.settings.inbox
    is_complete = _collect_maildir(worker, own, since=None)
    if isinstance(inbox, Server):
        from pbem.worker.collect_imap import collect_imap  # slow to import

        try:
            collect_imap(worker, inbox, _installed_at(worker))
        except Unreachable as error:
            _report(worker, str(error))
            return False
    elif inbox.path != own:
        is_complete &= _collect_maildir(worker, inbox.path, _installed_at(worker))
    return is_complete


def _report(worker: Worker, sentence: str) -> None:
    with worker.club() as club:
        worker.report(club, sentence)


def _installed_at(worker: Worker) -> datetime:
    with worker.club(read_only=True) as club:
        return installation(club).created_at


def _collect_maildir(worker: Worker, path: Path, since: datetime | None) -> bool:
    try:
        files = maildir.waiting(path)
    except OSError as error:
        _report(worker, f"Cannot read the Maildir {path}: {reason(error)}.")
        return False
    problems: list[OSError] = []
    for batch in _batches(
        worker, (each for each in files if not since or each[0] >= since.timestamp()), problems
    ):
        with worker.club(Scope()) as club:
            for stamp, _, letter in batch:
                take_in(club, letter, datetime.fromtimestamp(min(stamp, club.now.timestamp()), UTC))
        for _, file, _ in batch:
            with _noting(problems, file):
                file.unlink()
    for problem in problems:
        if not isinstance(problem, FileNotFoundError):  # a mail client moved it; the next tick finds it
            _report(worker, f"Cannot take {problem.filename}: {reason(problem)}.")
    return not problems


def _batches(
    worker: Worker, files: Iterable[tuple[float, Path]], problems: list[OSError]
) -> Iterator[list[tuple[float, Path, Letter]]]:
    """To share a commit: many small mails, or one large one."""
    batch, room = [], _BYTES_AT_ONCE
    for stamp, file in takewhile(lambda _: not worker.is_stopping, files):
        with _noting(problems, file), file.open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            batch.append(
                (stamp, file, Letter(stream.read(size if size <= MOST_BYTES else MOST_HEADER_BYTES), size))
            )
            room -= size
        if room <= 0 or len(batch) == _MAILS_AT_ONCE:
            yield batch
            batch, room = [], _BYTES_AT_ONCE
    if batch:
        yield batch


@contextmanager
def _noting(problems: list[OSError], file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        error.filename = file
        problems.append(error)
