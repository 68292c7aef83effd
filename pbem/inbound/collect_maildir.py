"""Collecting a Maildir's files, each of which is deleted once it is stored."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path

from pbem.inbound.intake import store_message
from pbem.mail.incoming import ParsedMessage
from pbem.mail.mime import MOST_BYTES, MOST_HEADER_BYTES
from pbem.worker import Worker

_MAILS_AT_ONCE, _BYTES_AT_ONCE = 100, 1_000_000


def collect_files(worker: Worker, files: Iterable[tuple[float, Path]]) -> list[OSError]:
    """Gives the failures of those that could not be read or deleted."""
    problems: list[OSError] = []
    for batch in _batches(worker, files, problems):
        with worker.transaction() as context:
            for stamp, _, letter in batch:
                store_message(
                    context, letter, datetime.fromtimestamp(min(stamp, context.now.timestamp()), UTC)
                )
        for _, file, _ in batch:
            with _noting(problems, file):
                file.unlink()
    return problems


def _batches(
    worker: Worker, files: Iterable[tuple[float, Path]], problems: list[OSError]
) -> Iterator[list[tuple[float, Path, ParsedMessage]]]:
    """To share a commit: many small mails, or one large one."""
    batch, room = [], _BYTES_AT_ONCE
    for stamp, file in takewhile(lambda _: not worker.is_stopping, files):
        with _noting(problems, file), file.open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            batch.append(
                (
                    stamp,
                    file,
                    ParsedMessage(stream.read(size if size <= MOST_BYTES else MOST_HEADER_BYTES), size),
                )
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
