"""PostgreSQL's advisory locks, which die with their connection. SQLite has one writer, and needs none.

A writing transaction holds the whole club, as it would in SQLite, unless it names a `Scope`. It then
shares the club, and holds its game and its player. They are always locked in that order.
"""

from enum import IntEnum
from typing import NamedTuple

from sqlalchemy import Connection

from pbem.store.session import Session
from pbem.store.statements import execute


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
    return session.connection.dialect.name == "postgresql"


def lock_scope(connection: Connection, scope: Scope | None) -> None:
    if scope is None:
        call(connection, "pg_advisory_xact_lock", Lock.CLUB, 0)
        return
    # A null key takes no lock.
    shared, alone = "pg_advisory_xact_lock_shared(%s::int, 0)", "pg_advisory_xact_lock(%s::int, %s::int)"
    keys = (Lock.CLUB.value, Lock.GAME.value, scope.game_id, Lock.PLAYER.value, scope.player_id)
    execute(connection, f"SELECT {shared}, {alone}, {alone}", keys)


def lock(session: Session, kind: Lock) -> None:
    """Until the transaction ends."""
    if has_locks(session):
        call(session.connection, "pg_advisory_xact_lock", kind, 0)


def is_free(session: Session, kind: Lock, key: int) -> bool:
    """Whether no other worker has claimed it. None can then, until the transaction ends."""
    return not has_locks(session) or call(session.connection, "pg_try_advisory_xact_lock", kind, key)


def call(connection: Connection, function: str, kind: Lock, key: int) -> bool:
    key %= 2**31  # a lock's key has 32 bits, and two rows that share one merely take turns
    ((answer,),) = execute(connection, f"SELECT {function}(%s::int, %s::int)", (kind.value, key)).fetchall()
    return bool(answer)
