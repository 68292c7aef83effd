"""PostgreSQL's advisory locks, which die with their connection. SQLite has one writer, and needs none.

A writing transaction holds the whole club, as it would in SQLite, unless it names a `Scope`. It then
shares the club, and holds its game and its player. They are always locked in that order.
"""

from enum import IntEnum
from typing import NamedTuple

from sqlalchemy import Connection, text
from sqlmodel import Session


class Lock(IntEnum):
    """Workers of different releases may meet, so these numbers never change."""

    CLUB = 1
    GAME = 2
    PLAYER = 3
    RATINGS = 4
    TICK = 5
    COLLECT = 6
    MESSAGE = 7
    BOT = 8
    SEAL = 9
    NOTICE = 10


class Scope(NamedTuple):
    """All that a transaction may change, besides rows that it has claimed or adds."""

    game_id: int | None = None
    player_id: int | None = None


def has_locks(session: Session) -> bool:
    return session.get_bind().dialect.name == "postgresql"


def lock_scope(session: Session, scope: Scope | None) -> None:
    if scope is None:
        lock(session, Lock.CLUB)
        return
    keys = ((Lock.GAME, scope.game_id), (Lock.PLAYER, scope.player_id))
    calls = [f"pg_advisory_xact_lock({kind:d}, {key:d})" for kind, key in keys if key is not None]
    shared = f"pg_advisory_xact_lock_shared({Lock.CLUB:d}, 0)"
    session.connection().exec_driver_sql(f"SELECT {', '.join((shared, *calls))}")


def lock(session: Session, kind: Lock) -> None:
    """Until the transaction ends."""
    if has_locks(session):
        call(session.connection(), "pg_advisory_xact_lock", kind, 0)


def is_free(session: Session, kind: Lock, key: int) -> bool:
    """Whether no other worker has claimed it. None can then, until the transaction ends."""
    return not has_locks(session) or call(session.connection(), "pg_try_advisory_xact_lock", kind, key)


def call(connection: Connection, function: str, kind: Lock, key: int) -> bool:
    return bool(connection.scalar(text(f"SELECT {function}(:kind, :key)"), {"kind": int(kind), "key": key}))
