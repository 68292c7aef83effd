"""Write and remove our files in a folder that may hold other people's too.

Each of our files proves by itself that it is ours, so no list of them can be lost or go stale. A page has a
signature near its start that names its own path, which a copy's does not. A picture is named by its hash.
"""

import fcntl
import hashlib
import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from pbem.errors import PbemError

_SIGNED, _PICTURES = (".html", ".json"), (".png", ".svg")
_SIGNED_WITHIN = 512  # The signature stands within this many bytes of a file's start.
_UNFINISHED = ".pbem-publish.tmp"


def signature(name: str) -> str:
    """Return the words that the file at this path must hold, in double quotes, to count as ours."""
    return f"pbem publish {name}"


def picture_name(content: bytes, suffix: str) -> str:
    return f"pictures/{hashlib.sha256(content).hexdigest()[:12]}{suffix}"


class Folder:
    """This is one run's work on a folder. Files are named by their paths within it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.written = self.removed = 0
        self._wanted: set[str] = set()

    def is_ours(self, name: str) -> bool:
        file = self.path / name
        if file.is_symlink() or not file.is_file() or not os.access(file, os.R_OK):
            return False
        if file.suffix in _PICTURES:
            return name.startswith("pictures/") and name == picture_name(file.read_bytes(), file.suffix)
        with file.open("rb") as opened:
            return os.fsencode(f'"{signature(name)}"') in opened.read(_SIGNED_WITHIN)

    def check_free(self, name: str) -> None:
        if os.path.lexists(self.path / name) and not self.is_ours(name):
            raise PbemError(
                f"{self.path / name} is not from pbem publish; move it, or choose another folder."
            )

    def write(self, files: Mapping[str, bytes]) -> None:
        """Write those of the files that differ, in order and each in one move. Write none if one is taken."""
        for name in files:
            self.check_free(name)
        for name, content in files.items():
            file = self.path / name
            if not file.exists() or file.read_bytes() != content:
                file.parent.mkdir(parents=True, exist_ok=True)
                (self.path / _UNFINISHED).unlink(missing_ok=True)
                with (self.path / _UNFINISHED).open("xb") as unfinished:
                    unfinished.write(content)
                (self.path / _UNFINISHED).replace(file)
                self.written += 1
        self._wanted.update(files)

    def keep(self, names: Collection[str]) -> bool:
        """Keep these files as they are. Return False, and keep none, if there are none or one is missing."""
        is_whole = all(name in self._wanted or (self.path / name).is_file() for name in names)
        if is_whole:
            self._wanted.update(names)
        return is_whole and bool(names)

    def remove_the_rest(self) -> None:
        """Remove our files that this run has neither written nor kept, and the folders that this empties."""
        (self.path / _UNFINISHED).unlink(missing_ok=True)
        for file in list(self.path.rglob("*")):
            name = file.relative_to(self.path).as_posix()
            if file.suffix in _SIGNED + _PICTURES and name not in self._wanted and self.is_ours(name):
                file.unlink()
                self.removed += 1
                with suppress(OSError):  # A folder that still holds something stays.
                    for parent in Path(name).parents[:-1]:
                        (self.path / parent).rmdir()


@contextmanager
def open_folder(path: Path) -> Iterator[Folder]:
    """Make the folder if need be, and wait until no other run is writing to it."""
    path.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(path, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield Folder(path)
    finally:
        os.close(descriptor)
