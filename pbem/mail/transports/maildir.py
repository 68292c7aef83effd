"""Read and write Maildirs. Unlike `mailbox.Maildir`, it syncs the folder after a rename."""

import os
import shutil
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


def create(maildir: Path) -> None:
    for folder in (maildir, maildir / "tmp", maildir / "new", maildir / "cur"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def add(maildir: Path, message: BinaryIO) -> None:
    """Add a message atomically. It is on disk when this returns."""
    name = f"{time.time_ns()}.{uuid.uuid4().hex}.pbem"
    temporary = maildir / "tmp" / name
    try:
        with open(temporary, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            shutil.copyfileobj(message, file)
            file.flush()
            os.fsync(file.fileno())
        # The file system's own stamp is too coarse to keep two quick messages in order.
        os.utime(temporary, ns=(time.time_ns(),) * 2)
        temporary.rename(maildir / "new" / name)
    finally:
        temporary.unlink(missing_ok=True)
    folder = os.open(maildir / "new", os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def waiting(maildir: Path) -> list[tuple[float, Path]]:
    """Return each message's arrival time and path, oldest first. A client may have moved some to cur/."""
    return sorted([*_files(maildir / "new"), *_files(maildir / "cur")])


def _files(folder: Path) -> Iterator[tuple[float, Path]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            try:
                if entry.is_file() and not entry.name.startswith("."):
                    yield entry.stat().st_mtime, Path(entry.path)
            except FileNotFoundError:  # It was moved while we looked, and the next tick will find it.
                continue
