"""Define a database, its transactions, and the claims that outlast a transaction."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field

from sqlalchemy import Connection, Engine, event, exc
from sqlalchemy.orm import sessionmaker
from sqlmodel import Session

from pbem.errors import PbemError
from pbem.store import locks
from pbem.store.locks import Lock

_new_session = sessionmaker(class_=Session, expire_on_commit=False)


@event.listens_for(_new_session, "loaded_as_persistent")
@event.listens_for(_new_session, "pending_to_persistent")
def _keep_row(session: Session, row: object) -> None:
    """Keep each row alive as long as its session, so that `get` need not query for it a second time."""
    session.info.setdefault("rows", []).append(row)


class StoreError(PbemError):
    """The database itself failed, as when the disk is full. No message or game is to blame."""


@dataclass
class Claims:
    """The pieces of work that this worker has taken. Others leave them alone until it lets go or dies."""

    held: list[tuple[Lock, int]] = field(default_factory=list)

    def take(self, session: Session, kind: Lock, key: int = 0) -> bool:
        """Claim a piece of work. Return False if another worker has it."""
        if not locks.has_locks(session):
            return True
        if is_ours := locks.call(session.connection(), "pg_try_advisory_lock", kind, key):
            self.held.append((kind, key))
        return is_ours


class Database(ABC):
    is_shared: bool
    """Whether several ticks can work on the database at once."""

    def __init__(self, name: str, engine: Engine) -> None:
        self.name, self.engine = name, engine

    @contextmanager
    def transaction(self, *, read_only: bool = False) -> Iterator[Session]:
        """Run the block in a transaction. One that may write first waits until it is the only writer."""
        with self.translating_errors(), _new_session(bind=self.engine) as session, session.begin():
            self._begin(session.connection(), read_only=read_only)
            yield session

    @contextmanager
    def claims(self) -> Iterator[Claims]:
        """Let the block take claims, and release them when it ends."""
        claims = Claims()
        try:
            yield claims
        except BaseException:
            with suppress(StoreError):
                self._release_all(claims)
            raise
        self._release_all(claims)

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
        """Turn the database's own failures into `StoreError`. Any other error is a bug, and passes."""
        try:
            yield
        except exc.DBAPIError as error:
            # A full disk ends SQLite's transaction, so rolling back to a savepoint raises a second error.
            link: BaseException | None = error
            while link:
                if isinstance(link, exc.DBAPIError) and (cause := self._describe_breakdown(link)):
                    raise StoreError(f"The database {self.name} cannot be used: {cause}.") from None
                link = link.__context__
            raise

    def close(self) -> None:
        """Close the connections. They open again when the database is next used."""
        self.engine.dispose()

    @abstractmethod
    def follow_restore(self) -> None:
        """Make sure that the next transaction sees the club as a restore has left it."""

    @abstractmethod
    def tick_lock(self, *, alone: bool) -> AbstractContextManager[bool]:
        """Take the lock that a tick holds, and yield False if no tick may start.

        With `alone`, wait until all ticks have ended, and keep new ones out.
        """

    @abstractmethod
    def _begin(self, connection: Connection, *, read_only: bool) -> None: ...

    @abstractmethod
    def _describe_breakdown(self, error: exc.DBAPIError) -> str | None:
        """Return what is wrong with the database, or None if the statement or its data is to blame."""

    def _release_all(self, claims: Claims) -> None:
        for kind, key in claims.held:
            self._release("pg_advisory_unlock", kind, key)

    def _release(self, function: str, kind: Lock, key: int = 0) -> None:
        """Release a lock. If it is gone, so are the connection and the tick's lock, and the tick must end."""
        with (
            self.translating_errors(),
            self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection,
        ):
            was_held = locks.call(connection, function, kind, key)
        if not was_held:
            raise StoreError(f"The connection to the database {self.name} was lost.")
