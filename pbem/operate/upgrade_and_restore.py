"""Upgrade or restore a server's database, after saving what is about to change."""

from contextlib import closing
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
    """Create or migrate the database. Return the backup, if there was anything to migrate."""
    with closing(schema.connect(settings.database, create=True)) as database:
        revision = schema.revision_of(database)
        if revision is None:
            schema.upgrade(database, utc_now())
        if revision in (None, schema.head_revision()):
            return None
        with database.tick_lock(alone=True):
            write_backup(database, saved := _backup_path(settings, "upgrade"))
            schema.upgrade(database, utc_now())
        return saved


def restore(settings: Settings, path: Path) -> tuple[int, Path | None]:
    """Replace the club with a backup. Return how many games go on, and where the old club is saved."""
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
    """Save the database before a restore. A damaged file cannot be copied, so it is moved away."""
    if isinstance(database, Sqlite) and database.is_damaged():
        saved = _backup_path(settings, "restore").with_suffix(".damaged")
        database.close()
        for ending in ("", "-wal", "-shm"):
            if (file := Path(f"{database.path}{ending}")).exists():
                file.rename(f"{saved}{ending}")
        database.path.touch(mode=0o600)
        return saved
    if schema.revision_of(database) is None:
        return None
    write_backup(database, saved := _backup_path(settings, "restore"))
    return saved


def _backup_path(settings: Settings, action: str) -> Path:
    """Return a new path in the home's backups, named for what is about to be done and for the time."""
    folder = settings.home / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    stem = f"before-{action}-{utc_now():%Y%m%d-%H%M%S}"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(folder / f"{name}.db" for name in names if not any(folder.glob(f"{name}.*")))
