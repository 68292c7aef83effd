"""A tick's cost follows the work due, and not the size of the club."""

import re
import shutil
import sqlite3
from contextlib import closing, contextmanager
from datetime import timedelta

import psycopg
import pytest
from sqlalchemy import event
from sqlalchemy.pool import Pool

from tests.support.crowd import multiply
from tests.support.host import START, Host, on_postgres, on_sqlite
from tests.support.mails import letter

TABLES = re.compile(r"\b(?:FROM|UPDATE|INTO) (\w+)")
NEVER_IN_A_TICK_ON_A_MAILDIR = {"alembic_version", "cursor", "pagelink"}


@pytest.fixture
def turns(clock, host):
    """A turn mail of each of three games, in a club that has rows of every kind."""
    host.set(signup="open", daily_mail_limit="400", operator="op@example.org")
    host.json("game", "new", "niya", "Cleo", "Dev", "-orated=yes")
    while host.position(1).to_move:
        host.let_bots_play(1)
    host.tick()
    host.write("Dev", "open niya 2")
    host.niya("Ann", "Ben", public="yes", pace="2d")
    host.niya("Cleo", "bot-random", pace="2d")
    host.niya("Dev", "Ann", pace="2d")
    return {mail.game: mail for mail in host.tick() if mail.kind == "turn"}


def crowd(host, copies=500):
    with host.database() as database:
        multiply(database, copies, dated=START - timedelta(days=2))
    later = f"'{START + timedelta(days=999):%Y-%m-%d %H:%M:%S.%f}'"
    for table, columns in {
        "seat": "remind_at deadline",
        "game": "expires_at idle_at",
        "ticket": "issued_at",
        "outbox": "sealed_at",
        "rawmessage": "stored_at",
    }.items():
        key = {"seat": "game_id", "ticket": "player_id", "rawmessage": "message_id"}.get(table, "id")
        for column in columns.split():
            host.sql(f"UPDATE {table} SET {column} = {later} WHERE {key} > 2000 AND {column} IS NOT NULL")


def live_through_a_month(host, clock, turns):
    host.post(turns[4].reply("a1"), letter("help", From="zoe@example.net"), letter("resign"))
    mails = host.tick(turns[3].reply("a1\noffer draw\nnote think\nsay hello"))
    for words in (
        "games; lobby; history; record; hint",
        "challenge niya Clea",
        "challenge niya yan@example.net",
    ):
        host.tick(mails.all_to("Ben")[-1].reply(words))
    host.write("Cleo", "watch 3; vacation 2d; set quiet 23-7; address add cleo@example.net")
    host.pbem("event", "new", "spring", "niya", "Ann", "Ben", "Dev", "--format", "swiss", "-opace=1d")
    host.tick(mails.all_to("Ben")[-1].reply("events; table; stats Ann; enter sprnig"))
    host.tick(host.write("Dev", "delete me").to("Dev").reply("yes"))
    for days in (1, 0.7, 0.4, 0.4, 7, 30, 90, 8):
        clock.tick(timedelta(days=days))
        host.tick()
    assert host.show(3)["status"] == "finished"


@contextmanager
def on_each_connection(prepare):
    def listener(connection, _):
        prepare(connection)

    event.listen(Pool, "connect", listener)
    try:
        yield
    finally:
        event.remove(Pool, "connect", listener)


def assert_all_tables_are_in(statements, host):
    met = {name for sql in statements for name in TABLES.findall(sql)}
    listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    if not host.postgres_url:
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    assert {name for (name,) in host.sql(listing)} - met <= NEVER_IN_A_TICK_ON_A_MAILDIR


@on_sqlite
@pytest.mark.slow
def test_sqlite_scans_no_table_and_takes_no_more_steps_in_a_large_club(clock, host, turns, tmp_path):
    small = Host(shutil.copytree(host.home, tmp_path / "small"))
    small.environment, small.greetings = host.environment, dict(host.greetings)
    crowd(small, 40)  # enough to fill the lists of the lobby
    crowd(host)
    statements, steps = set(), []

    def watch(connection):
        connection.set_trace_callback(statements.add)
        connection.set_progress_handler(lambda: steps.append(None), 20)

    counts = []
    with on_each_connection(watch):
        for each in (small, host):
            clock.move_to(START)
            live_through_a_month(each, clock, turns)
            counts.append(len(steps) - sum(counts))
        host.write("Ann", "standings")  # it counts the rated players, by an index
    assert 0 < counts[1] < 1.1 * counts[0]

    def scans(sql):
        return [
            row[-1] for row in database.execute(f"EXPLAIN QUERY PLAN {sql}") if row[-1].startswith("SCAN")
        ]

    ours = {sql for sql in statements if TABLES.search(sql) and not re.search("alembic|sqlite_", sql)}
    assert_all_tables_are_in(ours, host)
    with closing(sqlite3.connect(host.home / "pbem.db")) as database:
        assert {sql: found for sql in ours if (found := scans(sql))} == {}
        assert scans("SELECT * FROM game WHERE seed = ''")


@on_postgres
def test_postgresql_has_an_index_for_every_statement(clock, host, turns):
    crowd(host)
    statements, execute = {}, psycopg.Cursor.execute

    def noting(cursor, sql, values=None, **options):
        statements[str(sql)] = values
        return execute(cursor, sql, values, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(psycopg.Cursor, "execute", noting)
        live_through_a_month(host, clock, turns)
        host.write("Ann", "standings")

    def scans(sql, values=None):
        plan = connection.execute(f"EXPLAIN {sql}", values)
        return [line for (line,) in plan if "Seq Scan" in line]

    ours = {
        sql: each
        for sql, each in statements.items()
        if TABLES.search(sql) and not re.search("alembic|pg_", sql)
    }
    assert_all_tables_are_in(ours, host)
    with host.database() as database, database.transaction() as session:
        connection = session.connection().connection.driver_connection
        connection.execute("SET enable_seqscan = off")  # or it rightly scans the tables that are empty
        assert {sql: found for sql, values in ours.items() if (found := scans(sql, values))} == {}
        assert scans("SELECT * FROM game WHERE seed = ''")
