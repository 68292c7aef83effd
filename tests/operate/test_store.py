import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from pbem.resources import resource_folder
from pbem.settings import load_settings
from pbem.store import sqlite as engines
from pbem.store.backups import replace_rows
from pbem.store.schema import HEAD, connect, migrate
from tests.support.host import Host, on_both, on_sqlite
from tests.support.mails import letter
from tests.support.servers import free_port


@on_both
def test_tables_and_migrations_agree(host):
    with host.database() as database, database.transaction() as session:
        context = MigrationContext.configure(session.connection(), opts={"compare_type": True})
        assert compare_metadata(context, SQLModel.metadata) == []
    assert ScriptDirectory(str(resource_folder("migrations"))).get_heads() == [HEAD]


@on_sqlite
def test_commits_are_durable_and_references_are_checked(host, monkeypatch):
    monkeypatch.setattr(engines, "_engine", engines._engine.durable)
    with host.database() as database, database.transaction() as session:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [session.connection().exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas] == [
            "wal",
            2,
            1,
        ]


@on_both
def test_a_newer_database_is_refused_untouched(host, tmp_path):
    host.pbem("backup", tmp_path / "backup")
    host.sql("UPDATE alembic_version SET version_num = '9999'")
    before = None if host.postgres_url else (host.home / "pbem.db").read_bytes()
    for command in (["run"], ["init"], ["db", "upgrade"], ["restore", tmp_path / "backup"]):
        assert "newer pbem" in host.fails(*command)
    assert before is None or (host.home / "pbem.db").read_bytes() == before
    assert host.sql("SELECT * FROM alembic_version") == [("9999",)]


def test_an_old_postgresql_database_is_backed_up_and_upgraded(postgres, tmp_path):
    old = tmp_path / "old.db"
    with closing(sqlite3.connect(old)) as database:
        database.executescript((Path(__file__).parent / "stored/0001.sql").read_text("utf-8"))
    host = Host(tmp_path / "home")
    host.pbem("init", "--address", "games@example.org")
    host.set(database=postgres.new_database())
    assert "is empty" in host.fails("run")
    source, target = connect(old), connect(load_settings(host.home, host.environment).database)
    with closing(source), closing(target), source.transaction() as reading, target.transaction() as writing:
        migrate(writing, "0001")
        replace_rows(reading, writing)
    assert "The old one is in" in host.pbem("db", "upgrade")
    host.verify(2)
    host.pbem("restore", *(host.home / "backups").iterdir())
    assert host.steps() == ["a1"]


def test_a_postgresql_that_cannot_be_reached_is_one_sentence_without_the_password(host):
    host.set(database=f"postgresql://pbem:hunter2@127.0.0.1:{free_port()}/club")
    error = host.fails("run")
    assert ("postgresql://pbem@127.0.0.1" in error, "refused" in error, "hunter2" in error) == (
        True,
        True,
        False,
    )


@on_sqlite
def test_a_damaged_database_is_one_sentence(host):
    (host.home / "pbem.db").write_bytes(b"not a database" * 100)
    assert "cannot be used" in host.fails("run")


@on_sqlite
def test_a_database_of_the_first_schema_plays_on(clock, host):
    """It has a running game, a finished one, and a reminder that could not leave."""
    for path in host.home.glob("pbem.db*"):
        path.unlink()
    with closing(sqlite3.connect(host.home / "pbem.db")) as database:
        database.executescript((Path(__file__).parent / "stored/0001.sql").read_text("utf-8"))
    clock.tick(timedelta(days=5))
    assert "run pbem db upgrade" in host.fails("run")
    saved = Path(host.pbem("db", "upgrade").partition(" is in ")[2].strip())
    with closing(sqlite3.connect(saved)) as database:
        assert database.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]
    assert host.pbem("db", "upgrade") == "The database is up to date.\n"
    assert "a reminder: please move by Fri 15 Jan" in host.tick().to("Ben").words
    host.verify(2)
    reply = letter(
        "b1", From="ben@example.com", Subject="Re: Niya #1: your move, turn 2 against Ann [tck546xjsjwt7]"
    )
    assert host.tick(reply).kinds == [("ann", "turn"), ("ben", "receipt")]
    assert (host.steps(), host.show()["timeout"]) == (["a1", "b1"], "wait")
