import sqlite3
from contextlib import closing
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from pbem.store import sqlite as engines
from pbem.store.schema import head_revision
from tests.support.host import on_both, on_sqlite
from tests.support.servers import free_port


@on_both
def test_tables_and_migrations_agree(host):
    with host.database() as database, database.transaction() as session:
        context = MigrationContext.configure(session.connection(), opts={"compare_type": True})
        assert compare_metadata(context, SQLModel.metadata) == []


@on_both
def test_mail_is_numbered_past_32_bits(host, turn):
    host.tick(turn.reply("board"))
    if host.postgres_url:
        for table in ("message", "news", "outbox"):
            host.sql(f"ALTER SEQUENCE {table}_id_seq RESTART WITH {2**32}")
    else:
        host.sql("DELETE FROM rawmessage")
        for table in ("message", "outbox"):
            host.sql(f"UPDATE {table} SET id = id + {2**32}")
    assert host.tick(turn.reply("a1")).kinds == [("ann", "receipt"), ("ben", "turn")]
    assert host.last_mail()["id"] >= 2**32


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


@on_sqlite  # it names its own database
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


@on_both
def test_an_upgrade_saves_the_old_database_and_games_play_on(host, turn, next_release):
    before = head_revision()
    next_release()
    assert "run pbem db upgrade" in host.fails("run")
    saved = Path(host.pbem("db", "upgrade").partition(" is in ")[2].strip())
    with closing(sqlite3.connect(saved)) as database:
        assert database.execute("SELECT * FROM alembic_version").fetchall() == [(before,)]
    assert host.pbem("db", "upgrade") == "The database is up to date.\n"
    assert host.sql("SELECT colour FROM seat") == [("red",)] * 2
    assert host.tick(turn.reply("a1")).kinds == [("ann", "receipt"), ("ben", "turn")]
    host.pbem("restore", saved)
    assert (host.steps(), host.sql("SELECT colour FROM seat")) == ([], [("red",)] * 2)
