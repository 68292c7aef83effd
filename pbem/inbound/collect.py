"""Stage 1. Store each raw message, commit, and only then let go of it."""

import time
from datetime import datetime, timedelta
from pathlib import Path

from pbem.club.clocks.outages import installation, note_collect
from pbem.mail.transports import maildir
from pbem.mail.transports.failures import Unreachable, reason
from pbem.resources import spool
from pbem.settings import Server
from pbem.store.locks import Lock
from pbem.worker import Worker

_PATIENCE, _PAUSE = 600, 0.05
_LONGEST_COLLECT = timedelta(minutes=10)


def collect(worker: Worker) -> None:
    """One worker at a time. The others wait a little, so as to share in what it brings."""
    worker.collected_at = None
    with worker.database.claims() as claims:
        for _ in range(_PATIENCE):
            with worker.transaction(read_only=True) as context:
                is_ours = claims.take(context.session, Lock.COLLECT)
            if is_ours:
                _collect(worker)
            if is_ours or worker.is_stopping:
                return
            time.sleep(_PAUSE)
    with worker.transaction() as context:
        if context.now - (installation(context).collected_at or context.now) > _LONGEST_COLLECT:
            worker.report(context, "Another worker has been reading the mailbox for too long; restart it.")


def _collect(worker: Worker) -> None:
    began_at, is_complete = worker.clock(), False
    try:
        is_complete = _collect_all(worker)
    finally:
        if not worker.is_stopping:
            with worker.transaction() as context:
                note_collect(context, began_at, is_complete=is_complete)
    worker.collected_at = began_at if is_complete and not worker.is_stopping else None


def _collect_all(worker: Worker) -> bool:
    """Whether nothing that has arrived can have been missed."""
    own, inbox = spool(worker.settings.home), worker.settings.inbox
    is_complete = _collect_maildir(worker, own, since=None)
    if isinstance(inbox, Server):
        from pbem.inbound.collect_imap import collect_imap  # slow to import

        try:
            collect_imap(worker, inbox, _installed_at(worker))
        except Unreachable as error:
            _report(worker, str(error))
            return False
    elif inbox.path != own:
        is_complete &= _collect_maildir(worker, inbox.path, _installed_at(worker))
    return is_complete


def _report(worker: Worker, sentence: str) -> None:
    with worker.transaction() as context:
        worker.report(context, sentence)


def _installed_at(worker: Worker) -> datetime:
    with worker.transaction(read_only=True) as context:
        return installation(context).created_at


def _collect_maildir(worker: Worker, path: Path, since: datetime | None) -> bool:
    try:
        files = maildir.waiting(path)
    except OSError as error:
        _report(worker, f"Cannot read the Maildir {path}: {reason(error)}.")
        return False
    if not (files := [each for each in files if not since or each[0] >= since.timestamp()]):
        return True
    from pbem.inbound.collect_maildir import (
        collect_files,  # most ticks read nothing, and it is slow to import
    )

    problems = collect_files(worker, files)
    for problem in problems:
        if not isinstance(problem, FileNotFoundError):  # a mail client moved it; the next tick finds it
            _report(worker, f"Cannot take {problem.filename}: {reason(problem)}.")
    return not problems
