"""Connect to PostgreSQL. Any number of workers can, each by one connection that holds all its locks."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, exc, make_url

from pbem.errors import PbemError
from pbem.settings import PostgresUrl
from pbem.store import locks
from pbem.store.database import Database, StoreError
from pbem.store.locks import Lock

# Each side gives the other up within about a minute, and the server frees the locks of one that hangs.
_CLIENT = {
    "connect_timeout": 30,
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "tcp_user_timeout": 60_000,
}
_SERVER = (
    "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3; "
    "SET lock_timeout = '2min'; SET statement_timeout = '10min'; "
    "SET idle_in_transaction_session_timeout = '5min'"
)
# These SQLSTATEs are about connections, logins, deadlocks, resources, locks, shutdowns, I/O and rights.
_BREAKDOWNS = ("08", "28", "3D", "40", "53", "55", "57", "58", "XX", "25006", "25P03", "42501")


class Postgres(Database):
    is_shared = True

    def __init__(self, url: PostgresUrl) -> None:
        super().__init__(str(url), _engine(url))

    @contextmanager
    def tick_lock(self, *, alone: bool) -> Iterator[bool]:
        with self.translating_errors(), self.engine.begin() as connection:
            if alone:
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                locks.call(connection, "pg_advisory_lock", Lock.TICK)
            ours = alone or locks.call(connection, "pg_try_advisory_lock_shared", Lock.TICK)
        try:
            yield ours
        finally:
            if ours:
                with suppress(StoreError):
                    self._release("pg_advisory_unlock" if alone else "pg_advisory_unlock_shared", Lock.TICK)

    def follow_restore(self) -> None:
        """Do nothing, since a restore refills the same database."""

    def _begin(self, connection: Connection, *, read_only: bool) -> None:
        if read_only:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        else:
            locks.call(connection, "pg_advisory_xact_lock", Lock.CLUB)

    def _describe_breakdown(self, error: exc.DBAPIError) -> str | None:
        state = getattr(error.orig, "sqlstate", None)
        is_connecting = error.statement is None and isinstance(error, exc.ProgrammingError)
        is_lost = state is None and (
            is_connecting or isinstance(error, exc.OperationalError | exc.InterfaceError)
        )
        is_broken = error.connection_invalidated or is_lost or (state and state.startswith(_BREAKDOWNS))
        return " ".join(str(error.orig).partition("\n")[0].split()).rstrip(".") if is_broken else None


def _engine(url: PostgresUrl) -> Engine:
    parsed = make_url(url.written).set(drivername="postgresql+psycopg")
    try:
        engine = create_engine(
            parsed,
            connect_args={key: value for key, value in _CLIENT.items() if key not in parsed.query},
            pool_size=1,
            max_overflow=0,
            isolation_level="READ COMMITTED",  # What is read after taking a lock is then fresh.
            client_encoding="utf8",
            hide_parameters=True,  # Otherwise an error's text would hold seeds and tickets.
        )
    except ImportError:
        raise PbemError("PostgreSQL needs pbem's extra: in a clone, run pip install '.[postgres]'.") from None

    @event.listens_for(engine, "connect")
    def _configure(connection: Any, _record: object) -> None:
        connection.execute(_SERVER)
        if connection.info.server_version >= 140000:
            connection.execute("SET idle_session_timeout = '15min'")
        connection.commit()

    return engine
