"""Backups and restores."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from pbem.operate import upgrade_and_restore
from pbem.settings import load_settings
from pbem.tick.jobs import tick
from pbem.worker import Worker
from tests.support.host import on_both, on_sqlite
from tests.support.mails import letter

pytestmark = on_both


@pytest.mark.slow
def test_after_a_restore_all_get_their_position_and_no_old_mail_plays(clock, host, turn, tmp_path, wait):
    ben = host.tick(turn.reply("a1")).to("Ben")
    question = host.tick(letter("b1", From="ben@example.com")).to("Ben")
    invitation = host.write("Cleo", "challenge samurai Dev").to("Dev")
    host.pbem("game", "remind", 1)
    host.pbem("backup", tmp_path / "backup")
    forgotten = host.play(ben, "b1 c2").to("Ben")
    clock.tick(6 * 86400)
    saved = host.pbem("restore", tmp_path / "backup").partition(" is in ")[2].strip()
    mails = host.tick()
    assert mails.kinds == [("ann", "info"), ("ben", "turn"), ("dev", "invitation")]
    assert "restored from a backup" in mails.to("Ann").words
    assert host.show()["deadlines"] == [None, "2100-01-21T09:00:00Z"]
    host.tick(forgotten.reply("b2"), ben.reply("b2"), question.reply("yes"), invitation.reply("accept"))
    assert (host.steps(), host.show(2)["status"]) == (["a1"], "waiting")
    host.tick(mails.to("Ben").reply("d2"), mails.to("Dev").reply("accept"))
    assert (host.steps(), host.niya("Ann", "Cleo")) == (["a1", "d2"], 3)
    host.pbem("restore", saved)
    assert host.steps() == ["a1", "b1", "c2"]


def test_a_result_that_had_not_left_is_still_told(host, turn, tmp_path):
    host.pbem("game", "cancel", 1)
    host.pbem("backup", tmp_path / "backup")
    host.pbem("restore", tmp_path / "backup")
    assert host.tick().kinds == [("ann", "result"), ("ben", "result")]


@on_sqlite
def test_a_club_goes_to_postgresql_and_back_unchanged(clock, host, turn, postgres, tmp_path):
    def rows(path):
        with closing(sqlite3.connect(path)) as database:
            return {
                t: sorted(database.execute(f"SELECT * FROM {t}"), key=repr)
                for t in ("player", "step", "message", "rawmessage")
            }

    host.tick(turn.reply("a1\nsay Zoë ☺\nvacation 3d"))
    host.pbem("backup", tmp_path / "first")
    host.set(database=postgres.new_database())
    host.pbem("restore", tmp_path / "first")
    host.pbem("backup", tmp_path / "second")
    assert rows(tmp_path / "first") == rows(tmp_path / "second")
    host.tick(host.tick().to("Ben").reply("b1"))
    host.pbem("backup", tmp_path / "second")
    host.set(database="")
    host.pbem("restore", tmp_path / "second")
    assert host.steps() == ["a1", "b1"]


@pytest.mark.slow
def test_a_backup_is_one_private_file_taken_while_a_tick_writes(host, turn, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    with host.database() as database, database.tick_lock(alone=False), database.transaction() as session:
        session.connection().exec_driver_sql("UPDATE player SET name = 'Half' WHERE id = 1")
        done = host.spawn("backup", folder / "club.db")
        assert (done.communicate()[0], done.returncode) == (b"", 0)
    assert [(path.name, path.stat().st_mode & 0o777) for path in folder.iterdir()] == [("club.db", 0o600)]
    host.pbem("restore", folder / "club.db")
    assert host.show()["players"] == ["Ann", "Ben"]


@on_sqlite
def test_what_is_no_backup_is_neither_overwritten_nor_restored(host, turn, tmp_path):
    (tmp_path / "letter").write_text("Dear Ann")
    with closing(sqlite3.connect(tmp_path / "other.db")) as database:
        database.execute("CREATE TABLE cookies (x)")
    host.pbem("backup", tmp_path / "cut")
    (tmp_path / "cut").write_bytes((tmp_path / "cut").read_bytes()[:50_000])
    for name in ("letter", "other.db"):
        assert "is no backup" in host.fails("backup", tmp_path / name)
    assert "the database itself" in host.fails("backup", host.home / "pbem.db")
    assert "no folder" in host.fails("backup", tmp_path / "none/x")
    for name in ("letter", "other.db", "cut", "none"):
        assert name in host.fails("restore", tmp_path / name)
    host.tick(turn.reply("a1"))
    assert ((tmp_path / "letter").read_text(), host.steps()) == ("Dear Ann", ["a1"])


@on_sqlite
@pytest.mark.parametrize("is_lost", [False, True])
def test_a_restore_replaces_a_damaged_or_lost_database(host, turn, tmp_path, is_lost):
    host.pbem("backup", tmp_path / "backup")
    path = host.home / "pbem.db"
    path.unlink() if is_lost else path.write_bytes(b"not a database" * 100)
    assert (".damaged" in host.pbem("restore", tmp_path / "backup")) is not is_lost
    assert host.tick().to("Ann").kind == "turn"


def damage_an_unused_page(host):
    ((page,),) = host.sql("SELECT rootpage FROM sqlite_master WHERE name = 'rating'")
    with (host.home / "pbem.db").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 100)


@on_sqlite
def test_a_damaged_database_never_replaces_a_good_backup(host, tmp_path):
    host.pbem("backup", tmp_path / "backup")
    good = (tmp_path / "backup").read_bytes()
    damage_an_unused_page(host)
    assert "could not be written" in host.fails("backup", tmp_path / "backup")
    assert ((tmp_path / "backup").read_bytes(), "run pbem restore" in host.call("doctor").stdout) == (
        good,
        True,
    )


@on_sqlite
@pytest.mark.slow
def test_a_worker_that_stays_up_leaves_the_damaged_file_behind(host, turn, tmp_path):
    host.pbem("backup", tmp_path / "backup")
    damage_an_unused_page(host)
    with host.database() as database:
        tick(worker := Worker(load_settings(host.home), database))
        assert host.spawn("restore", tmp_path / "backup").wait() == 0
        tick(worker)
        host.post(host.sent().to("Ann").reply("a1"))
        tick(worker)
    assert host.steps() == ["a1"]


def test_a_restore_that_fails_leaves_the_club_as_it_was(host, turn, tmp_path):
    host.pbem("backup", tmp_path / "backup")
    ann = host.play(turn, "a1 b1").to("Ann")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(upgrade_and_restore, "restart_games", None)
        host.fails("restore", tmp_path / "backup")
    host.tick(ann.reply("c2"))
    assert host.steps() == ["a1", "b1", "c2"]


@on_sqlite
def test_mail_that_imap_gives_again_after_a_restore_is_not_obeyed_again(host, turn, dovecot, user, tmp_path):
    host.pbem("backup", tmp_path / "backup")
    subject = turn.message["List-Unsubscribe"].partition("=")[2].rstrip(">")
    for raw in (turn.reply("a1"), letter("", Subject=subject)):
        dovecot.append(user, raw, when=datetime.now(UTC) - timedelta(minutes=1))
    host.tick()
    host.pbem("restore", tmp_path / "backup")
    assert host.tick().kinds == [("ann", "turn"), ("ben", "info")]
    assert {row["reason"] for row in host.json("mail", "list")} == {"arrived before the restore"}
