"""Define the base classes, column types and indexes that the tables share."""

from typing import Any

from sqlalchemy import BigInteger, Index, Integer, column
from sqlmodel import Field, SQLModel

# SQLite can alter a constraint only if it has a name.
SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
}

WITHOUT_ROWID = {"sqlite_with_rowid": False}
"""Table option for small rows that have no `id`. SQLite then keeps one tree for them instead of two."""

BIG_ID: Any = BigInteger().with_variant(Integer(), "sqlite")
"""A 64-bit id. SQLite numbers rows only by a plain INTEGER, which has 64 bits there."""


def sparse_index(name: str) -> Index:
    """Return an index that leaves out the rows in which the column is null."""
    is_set = column(name).is_not(None)
    return Index(None, name, sqlite_where=is_set, postgresql_where=is_set)


class Row(SQLModel):
    """A row of any table. A session has one object for each row, so rows compare by identity."""

    __eq__, __hash__ = object.__eq__, object.__hash__


class RowWithId(Row):
    id: int = Field(default=None, primary_key=True)


class RowWithBigId(Row):
    """A row of a table in which a large club would use up 32-bit ids in a few years."""

    id: int = Field(default=None, primary_key=True, sa_type=BIG_ID)
