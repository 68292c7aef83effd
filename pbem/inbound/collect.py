"""Collect incoming mail. Each message is stored and committed before the mailbox lets go of it."""

import time
from datetime import datetime, timedelta

from pbem.club import account_pauses
from pbem.club.account_pauses import INBOX
from pbem.club.clocks.outages import installation, record_collect
from pbem.inbound.collect_imap import collect_imap
from pbem.inbound.collect_maildir import collect_maildir
from pbem.mail.transports.failures import AccountRefused, Unreachable
from pbem.resources import spool
from pbem.settings import Server
from pbem.store.locks import Lock
from pbem.worker import Worker

_PATIENCE, _PAUSE = 600, 0.05
_LONGEST_COLLECT = timedelta(minutes=10)


def collect(worker: Worker) -> None:
    """Read the mailbox. If another worker is at it, wait a little, so as to share in the work it brings."""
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
                record_collect(context, began_at, is_complete=is_complete)
    worker.collected_at = began_at if is_complete and not worker.is_stopping else None


def _collect_all(worker: Worker) -> bool:
    """Collect from the server's own spool and from its inbox, and return whether no message was missed."""
    is_complete, inbox = collect_maildirs(worker), worker.settings.inbox
    if not isinstance(inbox, Server):
        return is_complete
    with worker.transaction(read_only=True) as context:
        if account_pauses.paused_until(context, INBOX, inbox):
            return False
        was_refused = account_pauses.find(context, INBOX) is not None
    try:
        collect_imap(worker, inbox, _installed_at(worker))
    except AccountRefused as error:
        with worker.transaction() as context:
            worker.pause(context, INBOX, error)
        return False
    except Unreachable as error:
        worker.report_now(str(error))
        return False
    if was_refused:
        with worker.transaction() as context:
            account_pauses.end(context, INBOX)
    return is_complete


def collect_maildirs(worker: Worker) -> bool:
    """Collect the mail that waits on this machine, and return whether no message was missed."""
    own, inbox = spool(worker.settings.home), worker.settings.inbox
    is_complete = collect_maildir(worker, own)
    if not isinstance(inbox, Server) and inbox.path != own:
        is_complete &= collect_maildir(worker, inbox.path, _installed_at(worker))
    return is_complete


def _installed_at(worker: Worker) -> datetime:
    with worker.transaction(read_only=True) as context:
        return installation(context).created_at
