"""Moving a club loses no ticket and no mail, and the club goes on in only one place."""

import shutil

import pytest

from pbem.errors import PbemError
from pbem.settings import load_settings
from pbem.tick.jobs import tick
from pbem.worker import Worker
from tests.support.host import Host, on_both, on_sqlite

pytestmark = on_sqlite


@pytest.fixture
def new_home(host, tmp_path):
    def make(name="new"):
        (tmp_path / name).mkdir()
        shutil.copy(host.home / "pbem.toml", tmp_path / name)
        return Host(tmp_path / name)

    return make


def code_of(host):
    return host.pbem("move", "expect").strip()


@on_both
@pytest.mark.slow
def test_tickets_deadlines_and_mail_on_its_way_in_or_out_all_move(clock, host, turn, new_home, tmp_path):
    host.niya("Cleo", "Dev")
    cleo, deadlines = host.tick().to("Cleo"), host.show(2)["deadlines"]
    host.post(turn.reply("a1"))
    host.pbem("player", "add", "Eve", "eve@example.com", "--welcome")
    clock.tick(3600)
    new = new_home()
    host.pbem("move", "out", tmp_path / "club", code_of(new))
    assert "run pbem move in" in new.fails("restore", tmp_path / "club")
    new.pbem("move", "in", tmp_path / "club")
    assert sorted(new.tick().kinds) == [("ann", "receipt"), ("ben", "turn"), ("eve", "info")]
    assert new.show(2)["deadlines"] == deadlines
    new.tick(cleo.reply("b4"))
    assert (new.steps(1), new.steps(2)) == (["a1"], ["b4"])


def test_a_club_goes_to_postgresql_and_back_in_one_home(host, turn, postgres, tmp_path):
    for database, step, name in ((postgres.new_database(), "a1", "Ben"), ("", "b1", "Ann")):
        host.pbem("move", "out", tmp_path / "club", code_of(host))
        host.set(database=database)
        assert "pbem move" in host.fails("init")
        host.pbem("move", "in", tmp_path / "club")
        host.pbem("deliver", stdin=turn.reply(step))
        turn = host.tick().to(name)
    assert (host.steps(), host.niya("Cleo", "Dev")) == (["a1", "b1"], 2)


@on_both
def test_the_old_home_does_nothing_more_and_its_mail_server_keeps_late_mail(host, turn, new_home, tmp_path):
    with host.database() as database:
        running = Worker(load_settings(host.home, host.environment), database)
        host.pbem("move", "out", tmp_path / "club", code_of(new_home()))
        with pytest.raises(PbemError, match="has moved out"):
            tick(running)
    for command in ("run", "run --watch", "init", "game pause 1", "status --check"):
        assert "has moved out" in host.fails(*command.split())
    assert host.call("deliver", stdin=turn.reply("a1")).exit_code == 75


def test_a_club_moves_into_one_home_once(host, turn, new_home, tmp_path):
    new, other, file = new_home(), new_home("other"), tmp_path / "club"
    host.pbem("move", "out", file, code_of(new))
    assert "moved out already" in host.fails("move", "out", file, code_of(other))
    new.pbem("move", "in", file)
    code_of(new)
    for each in (new, other, host):
        assert "for this home's code" in each.fails("move", "in", file)


def test_a_slip_loses_nothing(host, turn, new_home, tmp_path):
    code = code_of(new := new_home())
    assert "mistyped" in host.fails(
        "move", "out", tmp_path / "club", f"{code[:-1]}{(int(code[-1]) + 1) % 10}"
    )
    host.tick()
    assert "run pbem move out again" in host.fails("move", "out", tmp_path / "none/club", code)
    host.pbem("move", "out", tmp_path / "club", code_of(new))
    new.pbem("init")
    new.pbem("player", "add", "Zoe", "zoe@example.com")
    assert "holds another club" in new.fails("move", "in", tmp_path / "club")
    host.pbem("restore", tmp_path / "club")
    host.pbem("deliver", stdin=host.tick().to("Ann").reply("a1"))
    host.tick()
    assert host.steps() == ["a1"]
