"""The rows of one transaction: each is read once, is one object, and has its changes written.

SQLModel's own session does the same, at four times the cost of all the rest of a turn.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import itemgetter
from typing import Any, Generic, TypeVar, TypeVarTuple

from sqlalchemy import Connection, Delete, Update, exc
from sqlmodel.sql.expression import Select, SelectOfScalar

from pbem.store import statements
from pbem.store.statements import Query
from pbem.store.tables.rows import CHANGES, Changes, Row, shape_of

Stored = TypeVar("Stored", bound=Row)
Result = TypeVar("Result")
Results = TypeVarTuple("Results")
Selection = Query[Result] | SelectOfScalar[Result]


class _Known(Generic[Stored]):
    """What a transaction has seen of one table."""

    def __init__(self, kind: type[Stored], connection: Connection) -> None:
        self.kind, self.shape, self.connection = kind, shape_of(kind), connection
        self.rows: dict[Any, Stored] = {}
        self.changes = Changes()
        self.found: dict[tuple[tuple[str, Any], ...], Sequence[Stored]] = {}
        self.searched: set[str] = set()

    def keep(self, row: Stored) -> Stored:
        vars(row)[CHANGES] = self.changes
        self.rows[self.shape.key_of(vars(row))] = row
        return row

    def row_from(self, columns: Sequence[Any]) -> Stored:
        values = dict(zip(self.shape.columns, columns, strict=True))
        if (row := self.rows.get(self.shape.key_of(values))) is None:
            vars(row := self.kind.__new__(self.kind)).update(values)
            self.keep(row)
        return row

    def find(self, wanted: dict[str, Any]) -> Sequence[Stored]:
        if not self.changes.names.isdisjoint(wanted):
            self.flush()
        if (rows := self.found.get(key := tuple(wanted.items()))) is None:
            null = tuple(name for name, value in key if value is None)
            found = statements.selecting(self.shape.table, tuple(wanted), null).fetch(self.connection, wanted)
            # Sorted here, or the database might go through the whole table for the sake of its order.
            rows = self.found[key] = tuple(sorted(map(self.row_from, found), key=self.key_of))
            self.searched.update(wanted)
        return rows

    def key_of(self, row: Stored) -> Any:
        return self.shape.key_of(vars(row))

    def flush(self) -> None:
        if not self.changes.names.isdisjoint(self.searched):
            self.found.clear()
        for row, names in self.changes.take():
            update = statements.updating(self.shape.table, frozenset(names))
            if update.execute(self.connection, vars(row)).rowcount != 1:
                raise LookupError(f"A changed row of {self.shape.table.name} is gone.")

    def read_again(self, rows: Sequence[Stored]) -> None:
        """Those that are gone are forgotten."""
        self.found.clear()
        for row in rows:
            vars(row).pop(CHANGES, None)
            self.rows.pop(self.key_of(row), None)
            for columns in statements.selecting(self.shape.table, self.shape.key).fetch(
                self.connection, vars(row)
            ):
                vars(row).update(zip(self.shape.columns, columns, strict=True))
                self.keep(row)


class Session:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._tables: dict[type[Row], _Known[Any]] = {}

    def get(self, kind: type[Stored], key: Any) -> Stored | None:
        """A key of several columns is a tuple."""
        known = self._known(kind)
        if (row := known.rows.get(key)) is not None:
            return row
        rows = known.find(dict(zip(known.shape.key, key if isinstance(key, tuple) else [key], strict=True)))
        return rows[0] if rows else None

    def get_one(self, kind: type[Stored], key: Any) -> Stored:
        if (row := self.get(kind, key)) is None:
            raise LookupError(f"A row of {kind.__name__} is missing.")
        return row

    def find(self, kind: type[Stored], **wanted: Any) -> Sequence[Stored]:
        """Those whose columns have these values, in the order of their keys. To ask again costs nothing."""
        return self._known(kind).find(wanted)

    def find_first(self, kind: type[Stored], **wanted: Any) -> Stored | None:
        return next(iter(self.find(kind, **wanted)), None)

    def all(self, selection: Selection[Result], **values: Any) -> list[Result]:
        """Of one table or one column. `values` are for a `Query`."""
        self.flush()
        if isinstance(selection, Query):
            return list(map(self._reader(selection.selected, 0), selection.fetch(self.connection, values)))
        read = self._reader(selection.column_descriptions[0]["expr"], 0)
        return list(map(read, self.connection.execute(selection)))

    def tuples(self, selection: "Select[*Results]") -> list[tuple[*Results]]:
        """Of several."""
        self.flush()
        readers, at = [], 0
        for each in (description["expr"] for description in selection.column_descriptions):
            readers.append(self._reader(each, at))
            at += len(shape_of(each).columns) if isinstance(each, type) else 1
        rows: list[Any] = [tuple(read(row) for read in readers) for row in self.connection.execute(selection)]
        return rows

    def first(self, selection: SelectOfScalar[Result]) -> Result | None:
        return next(iter(self.all(selection.limit(1))), None)

    def one(self, selection: Selection[Result], **values: Any) -> Result:
        (result,) = self.all(selection, **values)
        return result

    def add(self, row: Stored) -> Stored:
        """Stored at once, so that it has its number and later rows can refer to it."""
        if CHANGES in vars(row):
            return row
        known = self._known(type(row))
        known.flush()
        needs_id = vars(row).get("id", 0) is None
        insert = statements.inserting(known.shape.table, with_id=not needs_id)
        cursor: Any = insert.execute(self.connection, vars(row))
        if needs_id:
            vars(row)["id"] = cursor.fetchone()[0] if cursor.description else cursor.lastrowid
        known.found.clear()
        return known.keep(row)

    def put(self, row: Row) -> None:
        """In the place of any that has its key."""
        shape = shape_of(type(row))
        stored = self.get(type(row), shape.key_of(vars(row))) or self.add(row)
        for name in shape.columns:
            setattr(stored, name, vars(row)[name])

    def delete(self, row: Row) -> None:
        self.flush()
        known = self._known(type(row))
        statements.deleting(known.shape.table).execute(self.connection, vars(row))
        vars(row).pop(CHANGES, None)
        known.rows.pop(known.key_of(row), None)
        known.found.clear()

    def change_all(self, statement: Update | Delete) -> None:
        self.flush()
        self.connection.execute(statement)
        known = self._known(statement.entity_description["entity"])
        known.read_again(list(known.rows.values()))

    def read_again(self, row: Row) -> None:
        """For one that another worker may have changed before it was locked."""
        self.flush()
        self._known(type(row)).read_again([row])

    def flush(self) -> None:
        for known in self._tables.values():
            if known.changes.names:
                known.flush()

    @contextmanager
    def savepoint(self) -> Iterator[Callable[[], None]]:
        """What the block did is undone, in the rows too, if it raises or calls what it is given."""

        def undo() -> None:
            statements.execute(self.connection, "ROLLBACK TO SAVEPOINT pbem")
            for kind, known in self._tables.items():
                known.changes.take()
                known.read_again([*known.rows.values(), *before.get(kind, ())])

        self.flush()
        before = {kind: list(known.rows.values()) for kind, known in self._tables.items()}
        statements.execute(self.connection, "SAVEPOINT pbem")
        try:
            yield undo
        except exc.DBAPIError:  # the whole transaction is lost, and the savepoint may have gone with it
            raise
        except Exception:
            undo()
            statements.execute(self.connection, "RELEASE SAVEPOINT pbem")
            raise
        statements.execute(self.connection, "RELEASE SAVEPOINT pbem")

    def _known(self, kind: type[Stored]) -> _Known[Stored]:
        if (known := self._tables.get(kind)) is None:
            known = self._tables[kind] = _Known(kind, self.connection)
        return known

    def _reader(self, selected: Any, at: int) -> Callable[[Sequence[Any]], Any]:
        """Of a whole row or a single value, among the columns of a result."""
        if not isinstance(selected, type):
            return itemgetter(at)
        known: _Known[Any] = self._known(selected)
        return lambda columns: known.row_from(columns[at : at + len(known.shape.columns)])
