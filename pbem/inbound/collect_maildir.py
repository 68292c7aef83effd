"""Collect from a Maildir. Each file is deleted once its message is stored."""

import os
from datetime import UTC, datetime
from pathlib import Path

from pbem.inbound.intake import store_message
from pbem.mail.incoming import ParsedMessage
from pbem.mail.mime import MOST_BYTES, MOST_HEADER_BYTES
from pbem.mail.transports import maildir
from pbem.mail.transports.failures import reason
from pbem.worker import Worker


def collect_maildir(worker: Worker, path: Path, since: datetime | None = None) -> bool:
    """Store the messages that arrived after `since`, and return whether none was missed."""
    try:
        files = maildir.waiting(path)
    except OSError as error:
        worker.report_now(f"Cannot read the Maildir {path}: {reason(error)}.")
        return False
    is_complete = True
    for stamp, file in files:
        if worker.is_stopping or (since and stamp < since.timestamp()):
            continue
        try:
            _collect_file(worker, file, stamp)
        except OSError as error:
            is_complete = False
            if not isinstance(error, FileNotFoundError):  # If a mail client moved it, the next tick finds it.
                worker.report_now(f"Cannot take {file}: {reason(error)}.")
    return is_complete


def _collect_file(worker: Worker, file: Path, stamp: float) -> None:
    with file.open("rb") as stream:
        size = os.fstat(stream.fileno()).st_size
        parsed = ParsedMessage(stream.read(size if size <= MOST_BYTES else MOST_HEADER_BYTES), size)
    with worker.transaction() as context:
        store_message(context, parsed, datetime.fromtimestamp(min(stamp, context.now.timestamp()), UTC))
    file.unlink()
