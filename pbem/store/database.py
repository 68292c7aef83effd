"""A database, its transactions, and the claims that outlast one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from sqlalchemy import Connection, Engine, exc

from pbem.errors import PbemError
from pbem.store import locks
from pbem.store.locks import Lock, Scope
from pbem.store.session import Session

Piece = TypeVar("Piece")


class StoreError(PbemError):
    """The database itself failed, as when the disk is full. No message or game is to blame."""


@dataclass
class Claims:
    """Pieces of work that no other worker takes while this one lives."""

    held: list[tuple[Lock, int]] = field(default_factory=list)

    def take(self, session: Session, kind: Lock, key: int = 0) -> bool:
        if not locks.has_locks(session):
            return True
        is_ours = locks.call(session.connection, "pg_try_advisory_lock", kind, key)
        self.held += [(kind, key)] * is_ours
        return is_ours

    def take_some(
        self, session: Session, kind: Lock, pieces: Iterable[Piece], key: Callable[[Piece], int], most: int
    ) -> list[Piece]:
        return list(islice((each for each in pieces if self.take(session, kind, key(each))), most))


class Database(ABC):
    is_shared: bool
    """Whether several ticks can work on it at once."""

    def __init__(self, name: str, engine: Engine) -> None:
        self.name, self.engine = name, engine

    @contextmanager
    def transaction(self, *, read_only: bool = False, scope: Scope | None = None) -> Iterator[Session]:
        """Commits, unless the block raises. A writer waits for its turn at the start."""
        with self.failures(), self.engine.connect() as connection, connection.begin():
            self._begin(connection, read_only=read_only, scope=scope)
            yield (session := Session(connection))
            session.flush()

    @contextmanager
    def claims(self) -> Iterator[Claims]:
        claims = Claims()
        try:
            yield claims
        except BaseException:
            with suppress(StoreError):
                self._release_all(claims)
            raise
        self._release_all(claims)

    @contextmanager
    def failures(self) -> Iterator[None]:
        """Tells the database's own failures from wrong statements and wrong data, which are bugs."""
        try:
            yield
        except exc.DBAPIError as error:
            if cause := self._breakdown(error):
                raise StoreError(f"The database {self.name} cannot be used: {cause}.") from None
            raise

    def close(self) -> None:
        """It opens again when it is next used."""
        self.engine.dispose()

    @abstractmethod
    def tick_lock(self, *, alone: bool) -> AbstractContextManager[bool]:
        """For one tick, and False if none may start; or `alone`, which waits until all have ended."""

    @abstractmethod
    def _begin(self, connection: Connection, *, read_only: bool, scope: Scope | None) -> None: ...

    @abstractmethod
    def _breakdown(self, error: exc.DBAPIError) -> str | None: ...

    def _release_all(self, claims: Claims) -> None:
        for kind, key in claims.held:
            self._release("pg_advisory_unlock", kind, key)

    def _release(self, function: str, kind: Lock, key: int) -> None:
        """A lock that is gone went with its connection, and so did the tick's own: the tick must end."""
        with (
            self.failures(),
            self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection,
        ):
            was_held = locks.call(connection, function, kind, key)
        if not was_held:
            raise StoreError(f"The connection to the database {self.name} was lost.")
