"""Upgrading and restoring a server's database. Each first saves what it is about to change."""

from contextlib import closing
from datetime import datetime
from itertools import count
from pathlib import Path

from pbem.club.context import Context
from pbem.club.restore import restart_games
from pbem.settings import Settings
from pbem.store import schema
from pbem.store.backups import open_backup, replace_rows, write_backup
from pbem.store.database import Database
from pbem.store.sqlite import Sqlite
from pbem.worker import utc_now


def upgrade(settings: Settings) -> Path | None:
    """Gives the backup, if there was anything to migrate."""
    with closing(schema.connect(settings.database, create=True)) as database:
        revision = schema.revision_of(database)
        if revision is None:
            schema.upgrade(database, utc_now())
        if revision in (None, schema.HEAD):
            return None
        with database.tick_lock(alone=True):
            write_backup(database, saved := _saved_as(settings, "upgrade", utc_now()))
            schema.upgrade(database, utc_now())
        return saved


def restore(settings: Settings, path: Path) -> tuple[int, Path | None]:
    """Gives the number of games that go on, and where the club that was there is kept."""
    with (
        open_backup(path, settings.home, utc_now()) as backup,
        closing(schema.connect(settings.database, create=True)) as database,
        database.tick_lock(alone=True),
    ):
        saved = _set_aside(database, settings)
        schema.upgrade(database, utc_now())
        with backup.transaction(read_only=True) as source, database.transaction() as target:
            replace_rows(source, target)
            return restart_games(Context(target, utc_now())), saved


def _set_aside(database: Database, settings: Settings) -> Path | None:
    """A damaged file is moved away, since that may be the very reason for the restore."""
    if isinstance(database, Sqlite) and database.is_damaged():
        saved = _saved_as(settings, "restore", utc_now()).with_suffix(".damaged")
        database.close()
        for ending in ("", "-wal", "-shm"):
            if (file := Path(f"{database.path}{ending}")).exists():
                file.rename(f"{saved}{ending}")
        database.path.touch(mode=0o600)
        return saved
    if schema.revision_of(database) is None:
        return None
    write_backup(database, saved := _saved_as(settings, "restore", utc_now()))
    return saved


def _saved_as(settings: Settings, act: str, now: datetime) -> Path:
    folder = settings.home / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    stems = (f"before-{act}-{now:%Y%m%d-%H%M%S}{f'-{number}' * (number > 1)}" for number in count(1))
    return folder / f"{next(stem for stem in stems if not any(folder.glob(f'{stem}.*')))}.db"
