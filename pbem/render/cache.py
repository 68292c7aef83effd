"""What is costly to make and the same in every tick, kept in the home, since cron starts each tick afresh.

It never holds a player's data. A file that is missing, damaged, out of date or unwritable only costs time.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

_folder: Path | None = None


def use_folder(path: Path | None) -> None:
    global _folder
    _folder = path


def folder() -> Path | None:
    return _folder


def read(name: str, source: str) -> bytes | None:
    """What was kept under `name`, if it was made from this `source`."""
    try:
        kept = (_folder / name).read_bytes() if _folder else b""
    except OSError:
        return None
    seal, content = kept[:32], kept[32:]
    return content if seal == _seal(source, content) else None


def write(name: str, source: str, content: bytes) -> None:
    """In place, since a reader knows a file that is half written by its seal."""
    if _folder:
        with suppress(OSError):
            _folder.mkdir(mode=0o700, exist_ok=True)
            with open(_folder / name, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(_seal(source, content) + content)


def _seal(source: str, content: bytes) -> bytes:
    return hashlib.sha256(hashlib.sha256(source.encode()).digest() + content).digest()
