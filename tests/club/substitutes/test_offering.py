"""A seat goes to a person who is asked for it, or who finds it in the lobby."""

import pytest

from tests.support import competitions
from tests.support.mails import letter

pytestmark = pytest.mark.usefixtures("clock")


def with_ann_vanished(host):
    host.new("tricks", "Ann", "Ben")
    host.pbem("game", "move", 1, "Ann", "call 1")
    mails = host.tick()
    host.sql("UPDATE seat SET auto = 'kept', turns_missed = 3 WHERE number = 0")
    return mails


def test_a_substitute_gets_the_hand_and_nothing_else_of_the_leaver(host, clock):
    host.set(web_url="https://games.example.org")
    host.json("game", "new", "tricks", "Ann", "Ben")
    first, hand = host.tick().to("Ann"), host.show(1, "Ann")["view"]["hand"]
    mails = host.tick(first.reply("note Secret plan"), first.reply("substitute Cleo"))
    asked = mails.to("Cleo")
    assert (asked.kind, "/s/" in asked.text) == ("invitation", False)
    assert "it would count as your loss" in mails.to("Ann").words
    clock.tick(86400)
    mails = host.tick(asked.reply("Yes, gladly!"))
    assert sorted(mails.kinds) == [("ann", "info"), ("ben", "info"), ("cleo", "turn")]
    assert "Secret plan" not in mails.to("Cleo").text
    assert "Cleo plays in place of Ann" in mails.to("Ben").words
    shown = host.show(1, "Cleo")
    assert (shown["view"]["hand"], shown["rated"]) == (hand, True)
    assert shown["deadlines"][0] == "2100-01-16T09:00:00Z"
    assert host.record()["log"][0]["detail"] == {"before": "Ann", "now": "Cleo"}
    assert host.sql("SELECT code FROM ticket WHERE player_id = 1 AND game_id = 1 AND NOT retired") == []
    assert 'no game "#1"' in host.tick(first.reply("call 1")).to("Ann").words
    host.tick(mails.to("Cleo").reply("call 1"))
    assert host.show()["steps"] == 1


def test_conditional_moves_do_not_pass_to_the_substitute(host, turn):
    mails = host.tick(turn.reply("a1\nif b1 then c2"))
    assert host.sql("SELECT number FROM seat WHERE conditionals != '[]'") == [(0,)]
    host.tick(host.tick(mails.to("Ann").reply("substitute Cleo")).to("Cleo").reply("accept"))
    host.tick(mails.to("Ben").reply("b1"))
    assert host.steps() == ["a1", "b1"]


@pytest.mark.parametrize("end", ["decline", "substitute off", "substitute Dev", "resign", "expiry"])
def test_an_offer_that_has_ended_cannot_be_accepted(host, turn, clock, end):
    asked = host.tick(turn.reply("substitute Cleo")).to("Cleo")
    if end == "expiry":
        clock.tick(15 * 86400)
    else:
        assert host.tick((asked if end == "decline" else turn).reply(end)).to("Ann")
    assert host.tick(asked.reply("accept")).to("Cleo").kind == "refusal"
    assert host.show()["players"] == ["Ann", "Ben"]


def test_a_forged_answer_takes_no_seat(host, turn):
    host.tick(turn.reply("substitute Cleo"))
    mails = host.tick(letter("join 1", From="cleo@example.com"))
    assert (mails.kinds, host.show()["players"]) == ([("cleo", "confirmation")], ["Ann", "Ben"])


def test_nobody_takes_a_seat_who_has_seen_another_hand(host):
    host.new("tricks", "Ann", "Ben")
    host.pbem("game", "replace", 1, "Ben", "Cleo")
    host.pbem("player", "set", "Ben", "name", "Bob")
    mails = host.tick()
    for name in ("Bob", "Cleo", "Ann"):
        assert "may know secrets" in host.tick(mails.to("Ann").reply(f"substitute {name}")).to("Ann").words
    host.tick(host.tick(mails.to("Cleo").reply("substitute Bob")).to("Ben").reply("accept"))
    assert host.show()["players"] == ["Ann", "Bob"]


def test_a_replacement_that_was_logged_by_name_alone_counts_too(host):
    host.new("tricks", "Ann", "Ben")
    host.pbem("game", "replace", 1, "Ben", "Cleo")
    host.sql("""UPDATE logentry SET detail = '{"before": "Ben", "now": "Cleo"}'""")
    assert "may know secrets" in host.tick(host.tick().to("Ann").reply("substitute Ben")).to("Ann").words


def test_two_friends_cannot_stall_by_passing_a_seat(host, turn):
    for name in ("Cleo", "Ann"):
        turn = host.tick(host.tick(turn.reply(f"substitute {name}")).to(name).reply("accept")).to(name)
    assert "changed hands twice" in host.tick(turn.reply("substitute Cleo")).to("Ann").words


def test_a_kept_seat_is_taken_from_the_lobby(host):
    mails = host.tick(with_ann_vanished(host).to("Ben").reply("substitute lobby"))
    assert "To stay in the game, just reply" in mails.to("Ann").words
    assert "Tricks #1" not in host.tick(mails.to("Ben").reply("lobby")).to("Ben").words
    assert "may know secrets" in host.tick(mails.to("Ben").reply("join 1")).to("Ben").words
    lobby = host.write("Dev", "lobby").to("Dev")
    assert '"join 1" to take over' in lobby.words
    assert "Dev plays in your place" in host.tick(lobby.reply("join 1")).to("Ann").words
    assert host.show()["players"] == ["Dev", "Ben"]
    assert host.write("Cleo", "join 1").kinds == [("cleo", "refusal")]


def test_a_player_who_comes_back_keeps_the_seat(host):
    with_ann_vanished(host)
    assert "take over from Ann" in host.pbem("game", "offer-seat", 1)
    mails = host.tick()
    host.tick(mails.to("Ann").reply("board"))
    assert "has missed three turns" in host.tick(mails.to("Ben").reply("substitute lobby")).to("Ben").words
    assert "no seat that a bot keeps" in host.fails("game", "offer-seat", 1)
    assert host.write("Dev", "join 1").kinds == [("dev", "refusal")]


def test_in_an_event_the_leaver_loses_whatever_the_substitute_does(host):
    competitions.new(host, "round-robin", names=("Ann", "Ben"))
    mails = host.tick(host.tick().to("Ann").reply("substitute Cleo"))
    assert "count as your loss" in mails.to("Ann").words
    host.tick(mails.to("Cleo").reply("accept"))
    competitions.play_out(host, order=("Cleo", "Ben"))
    assert competitions.points(host) == [("Ben", 1), ("Ann", 0)]


def test_a_vanished_player_whose_seats_were_taken_is_still_withdrawn(host, clock):
    competitions.new(host, "round-robin", "--rounds", 2, names=("Ann", "Ben"))
    host.tick()
    host.sql("UPDATE seat SET auto = 'kept' WHERE player_id = 1")
    for game in (1, 2):
        host.pbem("game", "offer-seat", game)
    host.write("Cleo", "join 1\njoin 2")
    clock.tick(3600)
    assert "withdrawn from spring" in host.tick().to("Ann").subject


def standings(host):
    return [(row["name"], row["rating"], row["games"], row["wins"]) for row in host.json("standings")]


@pytest.mark.parametrize("ben_wins", [True, False])
def test_a_substitute_spares_nobody_a_rated_loss(host, ben_wins):
    for _ in range(2):
        host.pbem("game", "new", "niya", "Ann", "Ben")
    host.let_bots_play(2)
    turn = next(mail for mail in host.tick().all_to("Ann") if mail.game == 1)
    mails = host.tick(host.tick(turn.reply("substitute Cleo")).to("Cleo").reply("accept"))
    assert "In the ratings, it counts as your loss." in mails.to("Ann").words
    mails = host.tick(host.tick(mails.to("Cleo").reply("substitute Dev")).to("Dev").reply("accept"))
    assert "ratings" not in mails.to("Cleo").words
    competitions.finish(host, 1, order=("Ben", "Dev") if ben_wins else ("Dev", "Ben"))
    assert "Dev goes from" not in host.tick().to("Ben").words
    expected = [("Ben", 1605, 1, int(ben_wins)), ("Ann", 1395, 1, 0)]
    assert standings(host) == expected
    host.let_bots_play(2, game=2)
    competitions.finish(host, 2)
    host.pbem("game", "void", 2)  # That rates the first game again.
    assert standings(host) == expected
    host.pbem("game", "void", 1)
    assert standings(host) == []
