import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from pbem.resources import resource_folder
from pbem.store import database as engines
from pbem.store.schema import HEAD, open_database
from tests.support.mails import letter


def test_tables_and_migrations_agree(host):
    with open_database(host.home / "pbem.db") as database, database.transaction() as session:
        context = MigrationContext.configure(session.connection(), opts={"compare_type": True})
        assert compare_metadata(context, SQLModel.metadata) == []
    assert ScriptDirectory(str(resource_folder("migrations"))).get_heads() == [HEAD]


def test_commits_are_durable_and_references_are_checked(host, monkeypatch):
    monkeypatch.setattr(engines, "_engine", engines._engine.durable)
    with open_database(host.home / "pbem.db") as database, database.transaction() as session:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [session.connection().exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas] == [
            "wal",
            2,
            1,
        ]


def test_a_newer_database_is_refused_untouched(host):
    with closing(sqlite3.connect(host.home / "pbem.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (host.home / "pbem.db").read_bytes()
    assert "newer pbem" in host.fails("run")
    assert "newer pbem" in host.fails("init")
    assert (host.home / "pbem.db").read_bytes() == before


def test_a_damaged_database_is_one_sentence(host):
    (host.home / "pbem.db").write_bytes(b"not a database" * 100)
    assert "cannot be used" in host.fails("run")


def test_a_database_of_the_first_schema_plays_on(clock, host):
    """It has a running game, a finished one, and a reminder that could not leave."""
    for path in host.home.glob("pbem.db*"):
        path.unlink()
    with closing(sqlite3.connect(host.home / "pbem.db")) as database:
        database.executescript((Path(__file__).parent / "stored/0001.sql").read_text("utf-8"))
    clock.tick(timedelta(days=5))
    assert "run pbem init" in host.fails("run")
    host.pbem("init")
    assert "a reminder: please move by Fri 15 Jan" in host.tick().to("Ben").words
    host.verify(2)
    reply = letter(
        "b1", From="ben@example.com", Subject="Re: Niya #1: your move, turn 2 against Ann [tck546xjsjwt7]"
    )
    assert host.tick(reply).kinds == [("ann", "turn"), ("ben", "receipt")]
    assert (host.steps(), host.show()["timeout"]) == (["a1", "b1"], "wait")
