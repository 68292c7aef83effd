"""Connect to SQLite, on which one tick runs at a time."""

import fcntl
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc

from pbem.store.database import Database, StoreError

_BUSY_SECONDS = 30
# Without secure_delete, the words of a player who has left would stay in the file's free pages.
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")


class Sqlite(Database):
    is_shared = False

    def __init__(self, path: Path) -> None:
        super().__init__(str(path), _engine(path))
        self.path, self._inode = path, path.stat().st_ino

    @contextmanager
    def tick_lock(self, *, alone: bool) -> Iterator[bool]:
        """Lock a file beside the database. The kernel frees it when its holder dies, however that happens."""
        with self.path.with_name("tick.lock").open("a") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | (0 if alone else fcntl.LOCK_NB))
            except BlockingIOError:
                ours = False
            else:
                ours = True
                self.follow_restore()
            yield ours

    def follow_restore(self) -> None:
        """Reconnect if a restore has put another file in the place of the open one."""
        try:
            inode = self.path.stat().st_ino
        except FileNotFoundError:
            raise StoreError(f"The database {self.path} is gone; run pbem restore.") from None
        if inode != self._inode:
            self.close()
            self._inode = inode

    def is_damaged(self) -> bool:
        """Return whether the file is corrupt, as opposed to busy or short of room."""
        try:
            with closing(sqlite3.connect(self.path, timeout=_BUSY_SECONDS)) as connection:
                return bool(connection.execute("PRAGMA quick_check").fetchone()[0] != "ok")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

    def _begin(self, connection: Connection, *, read_only: bool) -> None:
        connection.exec_driver_sql("BEGIN" if read_only else "BEGIN IMMEDIATE")

    def _describe_breakdown(self, error: exc.DBAPIError) -> str | None:
        # SQLITE_ERROR means a wrong statement, and the other subclasses of DatabaseError mean wrong data.
        cause = error.orig
        is_broken = type(cause) in (sqlite3.OperationalError, sqlite3.DatabaseError)
        is_bug = getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
        return str(cause) if is_broken and not is_bug else None


def _engine(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _BUSY_SECONDS},
        hide_parameters=True,  # Otherwise an error's text would hold seeds and tickets.
        json_serializer=lambda value: to_json(value).decode(),  # This is several times as fast as json.
        json_deserializer=from_json,
    )

    @event.listens_for(engine, "connect")
    def _configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None  # The driver's own BEGIN would come too late to exclude a writer.
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine
