"""Upgrade or restore a server's database, after saving what is about to change."""

from contextlib import closing
from itertools import count
from pathlib import Path

from pbem.club.context import Context
from pbem.club.restore import restart_games
from pbem.errors import PbemError
from pbem.operate.homes import has_had_club, open_for_mail
from pbem.operate.moving import is_expected
from pbem.settings import Settings
from pbem.store import schema
from pbem.store.backups import load_backup, open_backup, write_backup
from pbem.store.database import Database
from pbem.store.sqlite import Sqlite
from pbem.worker import utc_now


def upgrade(settings: Settings, *, new_club: bool = False) -> Path | None:
    """Create or migrate the database. Return the backup, if there was anything to migrate.

    A home that has had a club gets an empty one only with `new_club`, which would use up the waiting moves.
    """
    if not new_club and _is_empty(settings) and has_had_club(settings.home):
        raise PbemError(
            f"This home has had a club, but {settings.database} holds none; run pbem restore with your "
            "latest backup, see pbem move --help, or start again with pbem init --new-club."
        )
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
        if is_expected(settings, backup):
            raise PbemError(
                f"{path} is a club that is moving here; run pbem move in, which keeps its tickets."
            )
        saved = _set_aside(database, settings)
        with database.transaction() as target:
            load_backup(backup, target)
            games = restart_games(Context(target, utc_now()))
    open_for_mail(settings.home)
    return games, saved


def _is_empty(settings: Settings) -> bool:
    if isinstance(settings.database, Path) and not settings.database.exists():
        return True
    with closing(schema.connect(settings.database)) as database:
        return schema.revision_of(database) is None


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
