"""Write and read backups. Each is an SQLite database, whatever its source, so migrations can update it."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, MetaData, Table, func, select
from sqlmodel import Session, SQLModel

from pbem.errors import PbemError
from pbem.store.database import Database, StoreError
from pbem.store.schema import head_revision, migrate, revision_in, revision_of, upgrade
from pbem.store.sqlite import Sqlite

_MAGIC = b"SQLite format 3\0"
_ROWS_AT_ONCE = 500


def write_backup(database: Database, path: Path, *, replaces_any: bool = False) -> None:
    """Write a consistent backup while ticks go on. The file appears whole or not at all.

    Without `replaces_any`, it replaces no backup that holds something which this database lacks.
    """
    if isinstance(database, Sqlite) and path.exists() and path.samefile(database.path):
        raise PbemError(f"{path} is the database itself; choose another name.")
    if path.exists() and not (path.is_file() and (_is_ours(path) or path.stat().st_size == 0)):
        raise PbemError(f"{path} is there already, and is no backup; choose another name.")
    if not path.parent.is_dir():
        raise PbemError(f"There is no folder {path.parent}.")
    with tempfile.TemporaryDirectory(prefix=".pbem-backup-", dir=path.parent) as scratch:
        temporary = Path(scratch, "backup")
        temporary.touch(mode=0o600)
        try:
            _fill(temporary, database)
        except (sqlite3.Error, StoreError) as error:
            raise PbemError(f"The backup {path} could not be written ({str(error).rstrip('.')}).") from None
        if not replaces_any and path.exists() and path.stat().st_size:
            _check_nothing_is_lost(path, temporary)
        _sync(temporary)
        temporary.replace(path)
    _sync(path.parent)


@contextmanager
def open_backup(path: Path, scratch_in: Path, now: datetime) -> Iterator[Database]:
    """Yield a copy of the backup that has been checked and migrated to this program's schema."""
    if not _is_sqlite(path):
        raise PbemError(f"{path} is not a backup that pbem backup wrote.")
    with tempfile.TemporaryDirectory(prefix=".pbem-restore-", dir=scratch_in) as scratch:
        temporary = Path(scratch, "backup")
        shutil.copyfile(path, temporary)
        journal = path.with_name(f"{path.name}-wal")
        if journal.exists():  # The database of a copied home has its last commits there.
            shutil.copyfile(journal, f"{temporary}-wal")
        with closing(Sqlite(temporary)) as backup:
            backup.name = str(path)
            with backup.transaction(read_only=True) as session:
                verdict = session.connection().exec_driver_sql("PRAGMA integrity_check").scalar()
            if verdict != "ok" or revision_of(backup) is None:
                raise PbemError(f"{path} is damaged, or is not a backup that pbem backup wrote.")
            upgrade(backup, now)
            yield backup


def load_backup(backup: Database, target: Session) -> None:
    """Give the target its tables and the backup's rows. A failure then leaves no empty club behind."""
    migrate(target, head_revision())
    with backup.transaction(read_only=True) as source:
        replace_rows(source, target)


def replace_rows(source: Session, target: Session) -> None:
    """Replace all the target's rows by the source's. Their schemas must agree, but need not be the latest."""
    reading, writing = source.connection(), target.connection()
    theirs, ours = ({table.name: table for table in _tables(each)} for each in (reading, writing))
    for table in reversed(ours.values()):
        writing.execute(table.delete())
    for name, table in ours.items():
        at_once = 5 if name == "rawmessage" else _ROWS_AT_ONCE  # A raw message may have 40 MB.
        for rows in reading.execute(
            select(theirs[name]), execution_options={"yield_per": at_once}
        ).partitions():
            writing.execute(
                table.insert(), [{k: _in_utc(v) for k, v in row._asdict().items()} for row in rows]
            )
        if writing.dialect.name == "postgresql" and "id" in table.columns:
            sequence = writing.scalar(select(func.pg_get_serial_sequence(name, "id")))
            following = (writing.scalar(select(func.max(table.c.id))) or 0) + 1
            # Unlike setval, this is undone if the restore fails.
            writing.exec_driver_sql(f"ALTER SEQUENCE {sequence} RESTART WITH {following:d}")


def _fill(temporary: Path, database: Database) -> None:
    if isinstance(database, Sqlite):
        with (
            closing(sqlite3.connect(database.path, timeout=30)) as live,
            closing(sqlite3.connect(temporary)) as copy,
        ):
            live.backup(copy)
    else:
        with database.transaction(read_only=True) as source, closing(Sqlite(temporary)) as backup:
            revision = revision_in(source, database.name) or "base"
            with backup.transaction() as target:
                migrate(target, revision)
                replace_rows(source, target)
    with closing(sqlite3.connect(temporary)) as copy:
        copy.execute("PRAGMA journal_mode = DELETE")  # That leaves one file, readable without write access.
        if copy.execute("PRAGMA integrity_check").fetchone() != ("ok",):  # It must not replace a good backup.
            raise StoreError("the database is damaged; see pbem doctor")


def _tables(connection: Connection) -> list[Table]:
    """Return our tables as the database has them, each after those that it refers to."""
    metadata = MetaData()
    metadata.reflect(connection)
    return [table for table in metadata.sorted_tables if table.name in SQLModel.metadata.tables]


def _in_utc(value: object) -> object:
    """Return a time in UTC, and any other value as it is. SQLite gives no zone, and PostgreSQL its own."""
    if not isinstance(value, datetime):
        return value
    return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC


def _is_ours(path: Path) -> bool:
    """Return whether the file is a pbem database."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as other:
        return bool(other.execute("SELECT 1 FROM installation, alembic_version").fetchone())
    return False


def _check_nothing_is_lost(old: Path, new: Path) -> None:
    try:
        (old_club, *old_counts), (new_club, *new_counts) = _census(old), _census(new)
    except sqlite3.DatabaseError:  # The old backup is damaged.
        return
    advice = "choose another name, or give pbem backup the flag --replace"
    if old_club != new_club:
        raise PbemError(f"{old} is the backup of another club, or of this one before it was lost; {advice}.")
    for what, before, now in zip(("players", "games", "mails"), old_counts, new_counts, strict=True):
        if before > now:
            raise PbemError(f"{old} holds more {what} than the club does ({before} against {now}); {advice}.")


def _census(path: Path) -> tuple[Any, ...]:
    """Return when a club was founded, and how many rows it has in three tables that only ever grow."""
    counts = ", ".join(f"(SELECT count(*) FROM {table})" for table in ("player", "game", "message"))
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as backup:
        return tuple(backup.execute(f"SELECT created_at, {counts} FROM installation").fetchone())


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
