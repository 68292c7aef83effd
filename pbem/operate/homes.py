"""Look after the folders of a home, and tell whether it has had a club."""

import sqlite3
from contextlib import closing
from pathlib import Path

from pbem.mail.transports import maildir
from pbem.resources import moved_mark, spool


def create_maildirs(home: Path) -> None:
    for folder in (spool(home), home / "outbox"):
        maildir.create(folder)


def open_for_mail(home: Path) -> None:
    """Let `pbem deliver` take mail for the club that this home has just been given."""
    create_maildirs(home)
    moved_mark(home).unlink(missing_ok=True)


def has_had_club(home: Path) -> bool:
    """Return whether a club has lived here. One that `pbem init` made but nobody joined does not count."""
    if (home / "cache").is_dir():  # Mail has been sent.
        return True
    if not (home / "pbem.db").exists():
        return (spool(home) / "new").is_dir() and (home / "outbox/new").is_dir()
    try:
        with closing(sqlite3.connect(home / "pbem.db")) as database:
            return database.execute("SELECT 1 FROM player").fetchone() is not None
    except sqlite3.Error:  # The file is damaged or has been emptied.
        return (spool(home) / "new").is_dir()
