"""Games whose plug-in is uninstalled, broken or too old."""

from contextlib import contextmanager
from importlib.metadata import EntryPoint

import pytest
import tricks

from pbem.games import registry
from pbem.render import environment
from tests.support.commands import findings
from tests.support.host import on_both


@pytest.fixture
def without_tricks(monkeypatch):
    def forget():
        registry.load_rules.cache_clear()
        environment._all_games.cache_clear()

    @contextmanager
    def without(how="uninstalled"):
        with monkeypatch.context() as patch:
            if how == "uninstalled":
                patch.delitem(registry._entry_points(), "tricks")
            elif how == "broken":
                patch.setitem(
                    registry._entry_points(), "tricks", EntryPoint("tricks", "gone:Tricks", "pbem.games")
                )
            else:
                patch.setattr(tricks.Tricks, "latest_version", 0)
            forget()
            yield
        forget()

    yield without
    forget()


@pytest.mark.parametrize("how", ["uninstalled", "broken", "too old"])
def test_the_operator_is_told_and_all_else_goes_on(host, turn, without_tricks, how):
    host.new("tricks", "Ann", "Cleo")
    host.tick()
    with without_tricks(how):
        assert "rules cannot be loaded: 1" in host.call("status", "--check").stdout
        failure, mails = host.failing_tick(turn.reply("a1\ngames\nhelp options\nrules\nstandings"))
        assert ("rules of tricks cannot be loaded" in failure, host.steps()) == (True, ["a1"])
        assert "A fault of ours has paused this game" in mails.to("Cleo").words
        assert any("Tricks #2 with Cleo: paused" in mail.words for mail in mails.all_to("Ann"))
        assert (findings(host)["rules"][0], host.json("status")["games_without_rules"]) == ("failed", [2])
        assert [game["status"] for game in host.json("game", "list")] == ["active", "paused"]
        assert "Tricks #2: Ann and Cleo (paused)" in host.pbem("game", "show", 2, "--as", "Ann")
        assert "are missing" in host.fails("game", "resume", 2)
        host.pbem("game", "cancel", 2)
        assert host.tick().kinds == [("ann", "result"), ("cleo", "result")]
        assert "All is well" in host.pbem("status")
    host.verify(2)


@on_both
def test_no_time_is_lost_and_the_game_goes_on_when_the_rules_are_back(clock, host, without_tricks, wait):
    host.new("tricks", "Ann", "Ben", pace="1d")
    host.new("tricks", "Cleo", "Dev")
    host.pbem("game", "pause", 2)
    turn, step = host.tick().to("Ann"), host.show(1, "Ann")["legal"][0]
    with without_tricks():
        host.failing_tick()
        answer = host.tick(turn.reply(step)).to("Ann")
        assert (answer.kind, "the game is paused" in answer.subject) == ("refusal", True)
        assert "cannot explain Tricks" in host.tick(turn.reply("rules\nhistory\nrecord")).to("Ann").words
        assert wait(days=2) == []
    answer = host.tick(host.tick().to("Ann").reply(step)).to("Ann")
    assert (answer.kind, host.show()["status"], host.show(2)["status"]) == ("receipt", "active", "paused")


@pytest.mark.slow
def test_players_can_resign_and_be_deleted(host, without_tricks):
    host.new("tricks", "Ann", "Ben")
    host.new("tricks", "Cleo", "Dev", "Ben")
    turn = host.tick().to("Ann")
    with without_tricks():
        host.failing_tick()
        assert "you won" in host.tick(turn.reply("resign")).to("Ben").subject
        assert "Won by Ben, by resignation" in host.pbem("game", "show", 1)
        assert "are missing" in host.fails("game", "export", 1)
        host.tick(host.write("Cleo", "delete me").to("Cleo").reply("yes"))
        host.pbem("player", "delete", "Dev", "--yes")
        assert "score" not in host.tick().to("Ben").words
    for game in (1, 2):
        host.verify(game)


def test_a_waiting_game_can_be_listed_and_left_but_does_not_begin(host, without_tricks):
    invitation = host.write("Ann", "challenge tricks Ben").to("Ben")
    with without_tricks():
        assert "rules of tricks are missing" in host.tick(invitation.reply("accept")).all_to("Ben")[0].words
        assert "Tricks #1" in host.write("Ann", "games").to("Ann").words
        assert host.show()["status"] == "waiting"
        host.write("Ann", "leave 1")
        assert host.show()["status"] == "cancelled"
