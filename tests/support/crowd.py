"""A large club, made by copying the rows of a small one."""

import random

from sqlalchemy import Column, Integer, MetaData, String, Table, case, func, literal, null, select, true
from sqlmodel import SQLModel, UTCDateTime

_ONE_OF_A_KIND = ("installation", "cursor", "block", "tally")
_TAGGED = ("name_key", "address", "sender", "fingerprint")
_CODES = ("code", "unsubscribe_code", "ticket_code", "token")
_TAG = 6
STRIDE = 2000
"""A copy's numbers are its original's, plus so many for each copy."""


def multiply(database, copies, *, dated=None):
    """Every player, game and mail, so many times more, and all `dated` alike. Gives each copy's tag."""
    chance = random.Random(1)
    tags = set()
    while len(tags) < copies:  # spread over the indexes, as real codes are
        tags.add("".join(chance.choices("0123456789abcdefghjkmnpqrstvwxyz", k=_TAG - 1)) + "7")
    tags = chance.sample(sorted(tags), copies)
    crowd = Table(
        "crowd", MetaData(), Column("shift", Integer), Column("tag", String), prefixes=["TEMPORARY"]
    )
    with database.transaction() as session:
        connection = session.connection()
        crowd.create(connection)
        connection.execute(
            crowd.insert(), [{"shift": STRIDE * n, "tag": tag} for n, tag in enumerate(tags, 1)]
        )
        for table in SQLModel.metadata.sorted_tables:
            if table.name not in _ONE_OF_A_KIND:
                _copy(connection, table, crowd, dated)
        crowd.drop(connection)
        if database.is_shared:
            connection.exec_driver_sql("ANALYZE")
    return tags


def tagged_code(code, tag):
    return tag + code[_TAG:]


def _copy(connection, table, crowd, dated):
    def copied(column):
        if column.name in _CODES:
            return crowd.c.tag + func.substr(column, _TAG + 1, type_=String)
        if column.name == "id" or column.name.endswith("_id") or column.foreign_keys:
            return column + crowd.c.shift
        if dated and isinstance(column.type, UTCDateTime):
            return case((column.is_(None), null()), else_=literal(dated, UTCDateTime()))
        return crowd.c.tag + column if column.name in _TAGGED else column

    is_numbered = "id" in table.c
    assert not is_numbered or (connection.scalar(select(func.max(table.c.id))) or 0) < STRIDE
    rows = select(*map(copied, table.c)).select_from(crowd.join(table, true())).order_by(crowd.c.shift)
    connection.execute(table.insert().from_select(table.c.keys(), rows))
    if is_numbered and connection.dialect.name == "postgresql":
        connection.execute(
            select(func.setval(func.pg_get_serial_sequence(table.name, "id"), func.max(table.c.id)))
        )
