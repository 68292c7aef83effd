"""The operator gives a player time off, or retires them."""

import pytest

from tests.club.disputes.test_results import play
from tests.support import competitions

pytestmark = pytest.mark.usefixtures("clock")


def test_a_granted_vacation_stops_the_clocks_and_is_not_charged(host, turn, clock):
    host.tick(turn.reply("vacation 10d"))
    clock.tick(2 * 86400)
    assert host.pbem("player", "vacation", "Ann", "60d") == "Ann is away until 2100-03-11 09:00 UTC.\n"
    mails = host.tick()
    assert "none of your own vacation" in mails.to("Ann").words
    assert "Ann is on vacation until" in mails.to("Ben").words
    clock.tick(20 * 86400)
    assert (host.tick(), host.show()["deadlines"][0]) == ([], None)
    assert host.pbem("player", "vacation", "Ann", "off") == "Ann is back.\n"
    (back,) = (each for each in host.tick() if each.kind == "turn")
    assert host.show()["deadlines"][0] == "2100-02-06T09:00:00Z"
    assert "28 days of vacation left" in host.tick(back.reply("vacation")).to("Ann").words


@pytest.mark.parametrize(
    ("length", "error"), [("off", "not on vacation"), ("soon", "not a length"), ("400d", "to 365 days")]
)
def test_a_bad_vacation_is_refused(host, length, error):
    assert error in host.fails("player", "vacation", "Ann", length)


@pytest.mark.slow
def test_a_retired_player_leaves_all_and_can_come_back(host):
    play(host, "Ann", "Ben")
    competitions.new(host, "round-robin", names=("Ann", "Ben", "Cleo"))
    host.tick()
    assert host.pbem("player", "retire", "Ann") == "Ann is retired, and has resigned #3 and #4.\n"
    last = host.tick().to("Ann")
    assert ("no longer in the club" in last.subject, competitions.points(host)[-1]) == (True, ("Ann", 0))
    assert "Ann" not in host.pbem("standings")
    assert host.write("Dev", "challenge niya Ann").kinds == [("dev", "refusal")]
    assert "retired already" in host.fails("player", "retire", "Ann")
    assert "has left the club" in host.fails("game", "reopen", 3)
    host.tick(last.reply("start"))
    assert "Ann" in host.pbem("standings")
    assert "not retired" in host.fails("player", "retire", "Ann", "--undo")


def test_the_operator_takes_a_retired_player_back(host):
    host.pbem("player", "retire", "Ann")
    host.tick()
    assert "is retired" in host.fails("event", "new", "cup", "niya", "Ann", "Ben", "--format", "swiss")
    host.pbem("player", "retire", "Ann", "--undo")
    assert (host.tick().kinds, host.player("Ann")["stopped"]) == ([("ann", "info")], False)


def test_several_players_are_retired_all_or_none(host):
    assert "Zed" in host.fails("player", "retire", "Ann", "Zed")
    assert len(host.pbem("player", "retire", "Ann", "ben@example.com", "ann").splitlines()) == 2
    assert host.pbem("player", "retire", "Ann", "Ben", "--undo").count("is back") == 2
