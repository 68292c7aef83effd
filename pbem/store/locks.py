"""Take PostgreSQL's advisory locks, which end with their connection. SQLite, with one writer, needs none."""

from enum import IntEnum

from sqlalchemy import Connection
from sqlmodel import Session


class Lock(IntEnum):
    """What is locked. Workers of different releases may meet, so a number never changes its meaning."""

    CLUB = 1
    TICK = 5
    COLLECT = 6
    MESSAGE = 7
    BOT = 8
    NOTICE = 10


def has_locks(session: Session) -> bool:
    return session.get_bind().dialect.name == "postgresql"


def is_unclaimed(session: Session, kind: Lock, key: int) -> bool:
    """Return whether no other worker has claimed the row. If so, none can until the transaction ends."""
    return not has_locks(session) or call(session.connection(), "pg_try_advisory_xact_lock", kind, key)


def call(connection: Connection, function: str, kind: Lock, key: int = 0) -> bool:
    """Call one of PostgreSQL's advisory lock functions, and return its answer."""
    key %= 2**31  # A lock's key has 32 bits. Two rows that share a key merely take turns.
    sql = f"SELECT {function}(%s::int, %s::int)"
    return bool(connection.exec_driver_sql(sql, (kind.value, key)).scalar())
