"""What all tables share."""

from collections.abc import Callable, Mapping
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple, Self

from sqlalchemy import BigInteger, Index, Integer, Table, column
from sqlalchemy.orm import class_mapper
from sqlmodel import Field, SQLModel

# SQLite can alter a constraint only if it has a name.
SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
}

CHANGES = "_changes"
"""Where a stored row keeps its session's `Changes`."""

KEPT_BY_KEY = {"sqlite_with_rowid": False}
"""For small rows without a number: one tree to search and to write, where there would be two."""

LONG_NUMBER: Any = BigInteger().with_variant(Integer(), "sqlite")
"""SQLite numbers rows only by a plain INTEGER, which has 64 bits there."""


def sparse_index(name: str) -> Index:
    """Of a column that is null in most rows, which then take no room in it.

    Its migration adds `postgresql_where`. Here that would make every tick on SQLite import the other dialect.
    """
    return Index(None, name, sqlite_where=column(name).is_not(None))


class Row(SQLModel):
    """Only `pbem.store.session` stores these: SQLModel's own session would not see their changes."""

    model_config = SQLModel.model_config | {"defer_build": True}  # rows are never validated

    __eq__, __hash__ = object.__eq__, object.__hash__

    def __new__(cls, **_given: Any) -> Self:
        return object.__new__(cls)

    def __init__(self, **given: Any) -> None:
        shape = shape_of(type(self))
        values = shape.defaults | {name: make() for name, make in shape.factories.items()} | given
        if values.keys() ^ shape.columns:
            raise TypeError(f"The columns {values.keys() ^ shape.columns} are missing or unknown.")
        self.__dict__.update(values)

    def __setattr__(self, name: str, value: Any) -> None:
        values = self.__dict__
        if (changes := values.get(CHANGES)) is not None and values[name] != value:
            changes.note(self, name)
        values[name] = value


class Numbered(Row):
    id: int = Field(default=None, primary_key=True)


class Numerous(Row):
    """A large club would use up 32 bits of these in a few years."""

    id: int = Field(default=None, primary_key=True, sa_type=LONG_NUMBER)


class Changes:
    """The columns of one table's rows that are still to be written."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self._rows: dict[int, tuple[Row, set[str]]] = {}

    def note(self, row: Row, name: str) -> None:
        self._rows.setdefault(id(row), (row, set()))[1].add(name)
        self.names.add(name)

    def take(self) -> list[tuple[Row, set[str]]]:
        taken, self._rows, self.names = list(self._rows.values()), {}, set()
        return taken


class Shape(NamedTuple):
    table: Table
    columns: tuple[str, ...]
    key: tuple[str, ...]
    key_of: Callable[[Mapping[str, Any]], Any]
    defaults: dict[str, Any]
    factories: dict[str, Any]


class _OfTheClass:
    """Stands in for SQLAlchemy's attribute, which queries need, but which would slow every read of a row."""

    def __init__(self, attribute: object) -> None:
        self._attribute = attribute

    def __get__(self, row: Row | None, kind: type[Row]) -> object:
        return self._attribute


@cache
def shape_of(kind: type[Row]) -> Shape:
    table = class_mapper(kind).local_table
    assert isinstance(table, Table)
    for each in table.c:
        type.__setattr__(kind, each.name, _OfTheClass(getattr(kind, each.name)))
    key = tuple(each.name for each in table.primary_key)
    optional = {name: field for name, field in kind.model_fields.items() if not field.is_required()}
    return Shape(
        table,
        tuple(each.name for each in table.c),
        key,
        itemgetter(*key),
        defaults={name: field.default for name, field in optional.items() if not field.default_factory},
        factories={name: field.default_factory for name, field in optional.items() if field.default_factory},
    )
