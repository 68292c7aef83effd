"""Run the migrations on the connection that pbem passes, or by hand with `-x database=PATH`."""

from contextlib import closing
from pathlib import Path
from typing import Literal

from alembic import context
from sqlalchemy import Connection
from sqlmodel import AutoString, SQLModel, UTCDateTime

import pbem.store.tables  # noqa: F401  (fills the metadata)
from pbem.store.sqlite import Sqlite


def render_item(kind: str, item: object, _context: object) -> str | Literal[False]:
    """Make new migrations name SQLModel's types by their public paths."""
    if kind == "type" and isinstance(item, AutoString | UTCDateTime):
        return f"sqlmodel.{type(item).__name__}()"
    return False


def migrate(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=SQLModel.metadata,
        render_as_batch=True,
        render_item=render_item,
    )
    context.run_migrations()


if "connection" in context.config.attributes:
    migrate(context.config.attributes["connection"])
else:
    path = Path(context.get_x_argument(as_dictionary=True)["database"])
    with closing(Sqlite(path)) as database, database.transaction() as session:
        migrate(session.connection())
