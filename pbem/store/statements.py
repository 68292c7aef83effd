"""Statements that SQLAlchemy compiles once, and that then go straight to the driver.

Building, looking up and wrapping a statement costs several times as much as running it.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, Generic, TypeVar

from sqlalchemy import (
    BindParameter,
    ClauseElement,
    Connection,
    Dialect,
    Integer,
    Select,
    Table,
    bindparam,
    exc,
    select,
)
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.types import TypeEngine
from sqlmodel import UTCDateTime
from sqlmodel.sql.expression import SelectOfScalar

Result = TypeVar("Result")
Convert = Callable[[Any], Any]

NOW: BindParameter[datetime] = bindparam("now", type_=UTCDateTime())
MOST: BindParameter[int] = bindparam("most", type_=Integer())


def execute(connection: Connection, sql: str, parameters: Any = ()) -> DBAPICursor:
    """Fails as SQLAlchemy's own would, but for naming no parameters: they hold seeds and tickets."""
    try:
        cursor = connection.connection.cursor()
        cursor.execute(sql, parameters)
    except connection.dialect.loaded_dbapi.Error as error:
        raise _wrapped(connection, sql, error) from error
    return cursor


def _wrapped(connection: Connection, sql: str, error: Exception) -> Exception:
    return exc.DBAPIError.instance(sql, None, error, connection.dialect.loaded_dbapi.Error)


class _Compiled:
    def __init__(self, statement: ClauseElement, dialect: Dialect) -> None:
        compiled = statement.compile(dialect=dialect)
        assert isinstance(compiled, SQLCompiler)
        self.sql, self.names = compiled.string, compiled.positiontup or list(compiled.params)
        binds = [compiled.binds[name] for name in self.names]
        self.constants = {
            n: bind.value for n, bind in zip(self.names, binds, strict=True) if not bind.required
        }
        converters = (_writer(bind.type, dialect) for bind in binds)
        self.writers: list[tuple[int, Convert]] = [(at, each) for at, each in enumerate(converters) if each]
        self.readers: list[tuple[int, Convert]] | None = None


class Prepared:
    """Its values are given by the names of its `bindparam`s. It cannot have an `IN` list."""

    def __init__(self, statement: ClauseElement) -> None:
        self.statement = statement
        self._compiled: dict[str, _Compiled] = {}

    def execute(self, connection: Connection, values: Mapping[str, Any]) -> DBAPICursor:
        dialect = connection.dialect
        if (compiled := self._compiled.get(dialect.name)) is None:
            compiled = self._compiled[dialect.name] = _Compiled(self.statement, dialect)
        if compiled.constants:
            values = {**compiled.constants, **values}
        given = _converted([values[name] for name in compiled.names], compiled.writers)
        parameters = given if dialect.positional else dict(zip(compiled.names, given, strict=True))
        return execute(connection, compiled.sql, parameters)

    def fetch(self, connection: Connection, values: Mapping[str, Any]) -> Sequence[Sequence[Any]]:
        cursor, dialect = self.execute(connection, values), connection.dialect
        compiled = self._compiled[dialect.name]
        if compiled.readers is None:
            assert isinstance(self.statement, Select)
            assert cursor.description
            columns = zip(self.statement.selected_columns, cursor.description, strict=True)
            readers = (_reader(column.type, dialect, described[1]) for column, described in columns)
            compiled.readers = [(at, each) for at, each in enumerate(readers) if each]
        try:
            return [_converted(list(row), compiled.readers) for row in cursor.fetchall()]
        except dialect.loaded_dbapi.Error as error:  # SQLite reads as it goes
            raise _wrapped(connection, compiled.sql, error) from error


def _writer(kind: TypeEngine[Any], dialect: Dialect) -> Convert | None:
    if isinstance(kind, UTCDateTime) and dialect.name == "sqlite":
        return _time_as_text
    return kind.dialect_impl(dialect).bind_processor(dialect)


def _reader(kind: TypeEngine[Any], dialect: Dialect, type_code: object) -> Convert | None:
    if isinstance(kind, UTCDateTime) and dialect.name == "sqlite":
        return lambda text: datetime.fromisoformat(f"{text}+00:00")
    return kind.dialect_impl(dialect).result_processor(dialect, type_code)


def _time_as_text(moment: datetime) -> str:
    """What SQLAlchemy would write by a longer way."""
    if moment.tzinfo is None:
        raise ValueError("A time has no zone.")
    return moment.astimezone(UTC).isoformat(" ", "microseconds").removesuffix("+00:00")


def _converted(values: list[Any], converters: list[tuple[int, Convert]]) -> list[Any]:
    for at, convert in converters:
        if values[at] is not None:
            values[at] = convert(values[at])
    return values


class Query(Prepared, Generic[Result]):
    """For a `select` of one table or one column that every turn or every tick needs."""

    def __init__(self, statement: SelectOfScalar[Result]) -> None:
        super().__init__(statement)
        self.selected = statement.column_descriptions[0]["expr"]


@cache
def selecting(table: Table, equal: tuple[str, ...], null: tuple[str, ...] = ()) -> Prepared:
    tests = [table.c[name].is_(None) if name in null else table.c[name] == bindparam(name) for name in equal]
    return Prepared(select(table).where(*tests))


@cache
def inserting(table: Table, *, with_id: bool) -> Prepared:
    names = [column.name for column in table.c if with_id or column.name != "id"]
    return Prepared(table.insert().values({name: bindparam(name) for name in names}))


@cache
def updating(table: Table, names: frozenset[str]) -> Prepared:
    return Prepared(
        table.update().where(*_is_the_row(table)).values({name: bindparam(name) for name in names})
    )


@cache
def deleting(table: Table) -> Prepared:
    return Prepared(table.delete().where(*_is_the_row(table)))


def _is_the_row(table: Table) -> list[Any]:
    return [column == bindparam(column.name) for column in table.primary_key]
