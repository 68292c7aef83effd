"""A lost database is restored. Nothing puts an empty club in its place, or in that of its backup."""

import pytest

from pbem.operate import upgrade_and_restore
from tests.support.host import Host, on_postgres, on_sqlite

pytestmark = on_sqlite


def lose(host):
    for path in host.home.glob("pbem.db*"):
        path.unlink()


@pytest.mark.parametrize("is_emptied", [False, True])
def test_every_command_advises_restore_and_the_moves_wait(host, turn, tmp_path, is_emptied):
    host.pbem("backup", tmp_path / "backup")
    host.post(turn.reply("a1"))
    lose(host)
    if is_emptied:
        (host.home / "pbem.db").touch()
    commands = ("run", "status", "init", "init --address play@example.org", "db upgrade", "run")
    assert [each for each in commands if "run pbem restore" not in host.fails(*each.split())] == []
    assert "run pbem restore" in host.fails("backup", tmp_path / "backup")
    assert len(list((host.home / "inbox/new").iterdir())) == 1
    host.pbem("restore", tmp_path / "backup")
    host.tick(host.tick().to("Ann").reply("a1"))
    assert host.steps() == ["a1"]


def test_a_restore_that_fails_leaves_no_empty_club(host, turn, tmp_path, monkeypatch):
    host.pbem("backup", tmp_path / "backup")
    lose(host)
    monkeypatch.setattr(upgrade_and_restore, "restart_games", None)
    host.fails("restore", tmp_path / "backup")
    assert "run pbem restore" in host.fails("run")


def test_a_new_club_must_be_asked_for_and_does_not_replace_the_old_ones_backup(host, tmp_path):
    host.pbem("backup", backup := tmp_path / "backup")
    good = backup.read_bytes()
    lose(host)
    host.pbem("init", "--new-club")
    assert ("of another club" in host.fails("backup", backup), backup.read_bytes()) == (True, good)
    host.pbem("backup", backup, "--replace")
    host.pbem("backup", backup)
    assert backup.read_bytes() != good


def test_a_club_that_was_set_back_does_not_replace_a_later_backup(host, turn, tmp_path):
    host.pbem("backup", tmp_path / "early")
    host.tick(turn.reply("a1"))
    host.pbem("backup", tmp_path / "late")
    host.pbem("restore", tmp_path / "early")
    assert "more mails than the club does (1 against 0)" in host.fails("backup", tmp_path / "late")


def test_settings_that_were_written_by_hand_need_only_init(tmp_path):
    (tmp_path / "pbem.toml").write_text('address = "games@example.org"')
    host = Host(tmp_path)
    assert "run pbem init" in host.fails("run")
    host.pbem("init")
    assert host.tick() == []


@on_postgres
def test_an_empty_postgresql_gets_a_club_only_in_a_home_that_has_had_none(host, turn, postgres, tmp_path):
    unused = Host(tmp_path / "unused")
    unused.pbem("init", "--address", "games@example.org")
    for each in (host, unused):
        each.set(database=postgres.new_database())
    assert "run pbem restore" in host.fails("init")
    unused.pbem("init")
