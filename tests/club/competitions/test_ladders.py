from datetime import timedelta

import pytest

from tests.support.competitions import FOUR, finish, new, play_by_mail, points, running, shown

pytestmark = pytest.mark.usefixtures("clock")


def ladder(host):
    return [name for name, _ in points(host)]


@pytest.mark.slow
def test_a_challenge_is_played_by_mail_and_the_winner_takes_the_higher_rung(host):
    new(host, "ladder")
    begun = host.tick()
    assert '"climb spring Cleo"' in begun.to("Dev").words
    mails = play_by_mail(host, host.tick(begun.to("Dev").reply("climb spring Ben")))
    assert all("on the ladder spring" in mail.words for mail in mails)
    has_climbed = host.position(1).outcome.winners == (1,)
    assert ladder(host) == (["Ann", "Dev", "Ben", "Cleo"] if has_climbed else list(FOUR))
    host.tick(begun.to("Cleo").reply("climb spring Ann"))
    finish(host, 2, order=("Cleo", "Ann"))
    host.tick()
    assert (ladder(host)[:2], shown(host)["status"]) == (["Cleo", "Ann"], "running")


@pytest.mark.slow
def test_a_challenge_must_be_within_reach_and_both_must_be_free(host):
    host.pbem("player", "add", "Eve", "eve@example.com")
    host.write("Cleo", "vacation 3d")
    new(host, "ladder", "--at-once", 1, names=(*FOUR, "Eve"))
    begun = host.tick()
    host.tick(begun.to("Dev").reply("climb spring Ben"))
    for name, other, why in [
        ("Ann", "Ben", "You are at the top"),
        ("Eve", "Ann", "only Ben, Cleo or Dev"),
        ("Eve", "Eve", "only Ben, Cleo or Dev"),
        ("Eve", "Bne", "did you mean Ben?"),
        ("Eve", "Cleo", "Cleo is away"),
        ("Eve", "Ben", "Ben has all the games"),
        ("Dev", "Ben", "playing Ben on this ladder already"),
        ("Dev", "Ann", "Finish one of your games"),
    ]:
        assert why in host.tick(begun.to(name).reply(f"climb spring {other}")).to(name).words
    assert list(running(host).values()) == [["Ben", "Dev"]]


def test_the_idle_sink_and_are_told(host, clock):
    new(host, "ladder", "-opace=none")
    host.tick(host.tick().to("Dev").reply("climb spring Cleo"))
    clock.tick(timedelta(days=30))
    assert "You have dropped a rung" in host.tick().to("Ben").subject
    assert ladder(host) == ["Ann", "Cleo", "Ben", "Dev"]


def test_whoever_leaves_and_comes_back_begins_at_the_bottom(host):
    new(host, "ladder")
    begun = host.tick()
    host.tick(begun.to("Cleo").reply("climb spring Ann"))
    host.tick(begun.to("Ann").reply("withdraw from spring"))
    host.tick(begun.to("Ann").reply("enter spring"))
    assert ladder(host) == ["Cleo", "Ben", "Dev", "Ann"]


def test_climb_needs_no_name_of_the_only_ladder_and_else_says_who_is_in_reach(host):
    new(host, "ladder")
    begun = host.tick().to("Dev")
    assert "You can challenge Ann, Ben or Cleo" in host.tick(begun.reply("climb spring")).to("Dev").words
    host.tick(begun.reply("climb Ben"))
    assert running(host) == {1: ["Ben", "Dev"]}
    host.pbem("event", "new", "autumn", "niya", "Cleo", "Dev", "--format", "ladder")
    host.tick()
    assert (host.tick(begun.reply("climb Cleo")).kinds, len(running(host))) == ([("dev", "refusal")], 1)
