"""Opening a database whose schema is this program's, and bringing one up to date."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import inspect
from sqlmodel import Session

from pbem.errors import PbemError
from pbem.resources import resource_folder
from pbem.settings import PostgresUrl
from pbem.store.database import Database
from pbem.store.sqlite import Sqlite
from pbem.store.tables import Installation

HEAD = "0001"
"""The last migration, repeated here so that a tick need not import Alembic. Revisions count up."""


def connect(place: Path | PostgresUrl, *, create: bool = False) -> Database:
    """Whatever its schema."""
    if isinstance(place, PostgresUrl):
        from pbem.store.postgres import Postgres

        return Postgres(place)
    if not place.exists():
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
    if (revision := revision_of(database)) is None:
        raise PbemError(f"The database {database.name} is empty; run pbem init.")
    if revision != HEAD:
        raise PbemError(f"The database {database.name} needs an upgrade; run pbem db upgrade.")


def revision_of(database: Database) -> str | None:
    """None for an empty one. Raises for one that is newer than the program."""
    with database.transaction(read_only=True) as session:
        return revision_in(session, database.name)


def revision_in(session: Session, name: str) -> str | None:
    connection = session.connection()
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision and revision > HEAD:
        raise PbemError(f"The database {name} was made by a newer pbem; upgrade the program.")
    return revision


def upgrade(database: Database, now: datetime) -> None:
    """Create or migrate it, in one transaction."""
    with database.transaction() as session:
        revision_in(session, database.name)
        migrate(session, HEAD)
        if session.get(Installation, 1) is None:
            session.add(Installation(id=1, created_at=now.replace(microsecond=0)))  # IMAP counts seconds


def migrate(session: Session, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": session.connection()})
    config.set_main_option("script_location", str(resource_folder("migrations")).replace("%", "%%"))
    command.upgrade(config, revision)
