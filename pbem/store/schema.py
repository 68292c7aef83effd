"""Opening a database whose schema is this program's, and bringing one up to date."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import inspect
from sqlmodel import Session

from pbem.errors import PbemError
from pbem.resources import resource_folder
from pbem.store.database import Database
from pbem.store.tables import Installation

HEAD = "0004"
"""The last migration, repeated here so that a tick need not import Alembic. Revisions count up."""


@contextmanager
def open_database(path: Path) -> Iterator[Database]:
    if not path.exists():
        raise PbemError(f"There is no database at {path}; run pbem init.")
    with closing(Database(path)) as database:
        with database.transaction(read_only=True) as session:
            if _revision(session, path) != HEAD:
                raise PbemError(f"The database {path} needs an upgrade; run pbem init.")
        yield database


def upgrade(path: Path, now: datetime) -> None:
    """Create or migrate the database, in one transaction."""
    from alembic import command
    from alembic.config import Config

    path.touch(mode=0o600)
    with closing(Database(path)) as database, database.transaction() as session:
        _revision(session, path)
        config = Config(attributes={"connection": session.connection()})
        config.set_main_option("script_location", str(resource_folder("migrations")).replace("%", "%%"))
        command.upgrade(config, "head")
        if session.get(Installation, 1) is None:
            session.add(Installation(id=1, created_at=now.replace(microsecond=0)))  # IMAP counts seconds


def _revision(session: Session, path: Path) -> str | None:
    connection = session.connection()
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision and revision > HEAD:
        raise PbemError(f"The database {path} was made by a newer pbem; upgrade the program.")
    return revision
