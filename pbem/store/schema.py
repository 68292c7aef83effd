"""Open a database, check that its schema is this program's, and migrate it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import Session, select

from pbem.errors import PbemError
from pbem.resources import resource_folder, spool
from pbem.settings import PostgresUrl
from pbem.store.database import Database
from pbem.store.postgres import Postgres
from pbem.store.sqlite import Sqlite
from pbem.store.tables import Installation

_migrations = ScriptDirectory(resource_folder("migrations"))


def head_revision() -> str:
    """Return the revision of the last migration."""
    (head,) = _migrations.get_heads()
    return head


def connect(place: Path | PostgresUrl, *, create: bool = False) -> Database:
    """Return the database at `place` without checking its schema."""
    if isinstance(place, PostgresUrl):
        return Postgres(place)
    if not place.exists():
        if not create and spool(place.parent).is_dir():  # Only a home that has had a club has a spool.
            raise PbemError(f"The database {place} is gone; run pbem restore with your latest backup.")
        if not create:
            raise PbemError(f"There is no database at {place}; run pbem init.")
        place.touch(mode=0o600)
    return Sqlite(place)


@contextmanager
def open_database(place: Path | PostgresUrl) -> Iterator[Database]:
    with closing(connect(place)) as database:
        check_schema(database)
        yield database


def check_schema(database: Database) -> None:
    """Raise `PbemError` unless this program can run the club in this database."""
    check_revision(database)
    check_not_moved(database)


def check_not_moved(database: Database) -> None:
    with database.transaction(read_only=True) as session:
        if session.exec(select(Installation.moved_to).where(Installation.id == 1)).first():
            raise PbemError(
                f"The club has moved out of {database.name}; run pbem move in at its new home, "
                "and stop the ticks of this one."
            )


def check_revision(database: Database) -> None:
    if (revision := revision_of(database)) is None:
        raise PbemError(
            f"The database {database.name} is empty; run pbem restore with your latest backup, "
            "or pbem init for a new club."
        )
    if revision != head_revision():
        raise PbemError(f"The database {database.name} needs an upgrade; run pbem db upgrade.")


def revision_of(database: Database) -> str | None:
    """Return the database's revision, or None if it is empty. Raise `PbemError` if a newer pbem made it."""
    with database.transaction(read_only=True) as session:
        return revision_in(session, database.name)


def revision_in(session: Session, name: str) -> str | None:
    """Do as `revision_of` does, within a transaction on the database called `name`."""
    revision = MigrationContext.configure(session.connection()).get_current_revision()
    if revision and revision not in (script.revision for script in _migrations.walk_revisions()):
        raise PbemError(f"The database {name} was made by a newer pbem; upgrade the program.")
    return revision


def upgrade(database: Database, now: datetime) -> None:
    """Create the tables or migrate them, in one transaction."""
    with database.transaction() as session:
        revision_in(session, database.name)
        migrate(session, head_revision())
        if session.get(Installation, 1) is None:
            session.add(Installation(id=1, created_at=now.replace(microsecond=0)))  # IMAP counts seconds.


def migrate(session: Session, revision: str) -> None:
    config = Config(attributes={"connection": session.connection()})
    config.set_main_option("script_location", str(_migrations.dir).replace("%", "%%"))
    command.upgrade(config, revision)
