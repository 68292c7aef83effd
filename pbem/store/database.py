"""The SQLite database and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc
from sqlmodel import Session

from pbem.errors import PbemError

_BUSY_SECONDS = 30


class StoreError(PbemError):
    """The database itself failed, as when the disk is full. No message or game is to blame."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.engine = _engine(path)
        self._reader = self.engine.execution_options(read_only=True)

    @contextmanager
    def transaction(self, *, read_only: bool = False) -> Iterator[Session]:
        """Commits, unless the block raises. A writer waits for its turn at the start."""
        engine = self._reader if read_only else self.engine
        try:
            with Session(engine, expire_on_commit=False) as session, session.begin():
                yield session
        except exc.DatabaseError as error:
            # SQLITE_ERROR is a wrong statement, and the subclasses are wrong data: both are bugs.
            cause = error.orig
            is_broken = type(cause) in (sqlite3.OperationalError, sqlite3.DatabaseError)
            if not is_broken or getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
                raise
            raise StoreError(f"The database {self.path} cannot be used: {cause}.") from None

    def close(self) -> None:
        self.engine.dispose()


def _engine(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _BUSY_SECONDS},
        hide_parameters=True,  # or an error's text would hold seeds and tickets
    )

    @event.listens_for(engine, "connect")
    def _configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None  # the driver's own BEGIN comes too late to exclude a writer
        # Without secure_delete, the words of a player who has left would stay in the file's free pages.
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def _begin(connection: Connection) -> None:
        read_only = connection.get_execution_options().get("read_only")
        connection.exec_driver_sql("BEGIN" if read_only else "BEGIN IMMEDIATE")

    return engine
