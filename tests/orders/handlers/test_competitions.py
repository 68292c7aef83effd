"""The orders about events are common words, so they must not be found in talk, signatures or names."""

from datetime import timedelta

import pytest

from tests.support.competitions import finish, new, shown

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize(
    "words",
    [
        "Table tennis",
        "Enter Sandman",
        "Climb every mountain",
        "Stats department",
        "withdraw that",
        "Ann\n\nEvents",
        "Acme Ltd\nEvents",
        "Event",
    ],
)
def test_talk_and_signatures_are_no_orders(host, turn, words):
    new(host, "ladder", names=())
    answer = host.tick(turn.reply(f"a1\n\n{words}")).to("Ann")
    assert answer.game == 1
    assert answer.kind in ("receipt", "confirmation")


def test_a_player_who_is_called_like_a_new_order_can_still_sign_and_be_challenged(host):
    host.sql("UPDATE player SET name = 'Stats', name_key = 'stats' WHERE name = 'Ann'")
    host.niya("Stats", "Ben")
    mails = host.tick(host.tick().to("Ann").reply("a1\n\nStats"))
    assert mails.kinds == [("ann", "receipt"), ("ben", "turn")]
    assert host.tick(mails.to("Ben").reply("challenge niya Stats")).to("Ann").kind == "invitation"


def test_events_and_tables_are_sent_on_request(host):
    assert "no tournament or ladder" in host.write("Ann", "table").to("Ann").words
    new(host, "swiss", names=())
    assert "enter spring" in host.write("Ann", "events").to("Ann").links
    assert "did you mean spring?" in host.write("Ann", "enter sprnig").to("Ann").words
    assert 'Did you mean "enter spring"' in host.write("Ann", "enter autumn").to("Ann").words
    assert "one of the club's events" in host.write("Ann", "climb autumn").to("Ann").words
    host.write("Ann", "enter spring")
    host.write("Ann", "enter spring")
    assert "Ann (you)" in host.write("Ann", "table?").to("Ann").words
    assert len(shown(host)["table"]) == 1
    host.write("Ann", "withdraw spring")
    assert shown(host)["table"] == []


def test_a_tournament_that_has_begun_takes_no_more_players(host):
    new(host, "swiss", names=("Ben", "Cleo"))
    assert "takes no more players" in host.write("Ann", "enter spring").to("Ann").words


def test_stats_count_games_turns_on_time_and_our_own_games(host, clock):
    host.json("game", "new", "niya", "Ann", "Ben", "-opace=1d", "-otimeout=wait")
    host.tick()
    clock.tick(timedelta(days=2))
    host.let_bots_play(4)
    finish(host, 1)
    host.tick()
    words = host.write("Ben", "stats ann").to("Ben").words
    assert f"Niya 1 1 {host.json('standings')[0]['rating']}" in words
    assert "Of 2 turns, Ann has played 1 on time, which is 50%." in words
    assert "you have won 0, drawn 0 and lost 1" in words
