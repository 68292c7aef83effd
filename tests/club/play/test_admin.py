"""The operator's acts on a game: each is logged and told."""

import pytest

from tests.support.mails import letter

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.slow
def test_a_pause_freezes_the_clock_and_takes_no_move(host, turn, wait):
    wait(days=2)
    host.pbem("game", "pause", 1, "--reason", "<b>moving\nhouse</b>; resign")
    mails = host.tick()
    assert all('paused this game, and gave "<b>moving house</b>; resign"' in mail.words for mail in mails)
    assert (len(mails), "<b>moving" in mails[0].html) == (2, False)
    assert (host.show()["status"], host.show(1, "Ann")["legal"], wait(days=10)) == ("paused", [], [])
    assert "is paused, so" in host.tick(turn.reply("a1")).to("Ann").words
    assert "paused" in host.tick(letter("games")).to("Ann").words
    assert "resume 1" in host.fails("game", "move", 1, "Ann", "a1")
    host.pbem("game", "resume", 1)
    assert host.tick().kinds == [("ann", "turn"), ("ben", "info")]
    assert (host.show()["deadlines"][0], host.log()) == (
        "2100-01-25T09:00:00Z",
        [("pause", None), ("resume", None)],
    )


def test_a_bot_waits_for_the_end_of_a_pause(host):
    host.niya("bot", "Ann")
    host.pbem("game", "pause", 1)
    host.tick()
    assert host.steps() == []
    host.pbem("game", "resume", 1)
    assert host.tick().kinds == [("ann", "turn")]


def test_extend(host, turn):
    assert host.pbem("game", "extend", 1, "2", "days") == "Gave Ann 2 days more.\n"
    mails = host.tick()
    assert "has given you 2 days more" in mails.to("Ann").words
    assert "has given Ann 2 days more" in mails.to("Ben").words
    assert (host.show()["deadlines"][0], host.log()) == ("2100-01-17T09:00:00Z", [("extension", 0)])
    assert "no clock to extend for Ben" in host.fails("game", "extend", 1, "2d", "--player", "Ben")
    assert "not a length of time" in host.fails("game", "extend", 1, "2")


def test_cancel(host, turn):
    host.tick(turn.reply("a1"))
    host.pbem("game", "cancel", 1, "--reason", "Started twice")
    mails = host.tick()
    assert mails.kinds == [("ann", "result"), ("ben", "result")]
    assert 'gave "Started twice" as the reason' in mails.to("Ben").words
    record = host.record()
    assert (record["status"], record["ended_by"], record["winners"]) == ("cancelled", "operator", [])
    assert "Cancelled" in host.pbem("game", "show", 1)
    host.verify()
    assert "cancelled" in host.tick(mails.to("Ben").reply("b1")).to("Ben").words
    for act in ("pause", "resume", "cancel", "remind", "undo"):
        assert host.fails("game", act, 1) == "Error: Game 1 is cancelled."


def test_a_reminder_from_the_operator_takes_the_move_and_moves_no_clock(host, turn):
    host.pbem("game", "remind", 1)
    reminder = host.tick().to("Ann")
    assert (reminder.kind, host.log()) == ("reminder", [("reminder", 0)])
    assert "The organiser asks us to remind you of this game. Move by Fri 15 Jan" in reminder.words
    assert host.tick(reminder.reply("a1")).kinds == [("ann", "receipt"), ("ben", "turn")]


def test_a_replaced_player_hands_over_the_seat_and_sees_no_more_of_it(host, wait):
    host.new("tricks", "Ann", "Ben")
    first = host.tick().to("Ann")
    hand = host.show(1, "Ann")["view"]["hand"]
    wait(days=1)
    assert "plays in game 1 already" in host.fails("game", "replace", 1, "Ann", "Ben")
    host.pbem("game", "replace", 1, "Ann", "Cleo")
    mails = host.tick()
    assert mails.kinds == [("ann", "info"), ("ben", "info"), ("cleo", "turn")]
    assert "your place in Tricks #1 to Cleo" in mails.to("Ann").words
    assert (host.show(1, "Cleo")["view"]["hand"], host.show()["deadlines"][0]) == (
        hand,
        "2100-01-16T09:00:00Z",
    )
    assert host.record()["log"][0]["detail"] == {"before": "Ann", "now": "Cleo"}
    for words in ("call 1", "board"):
        assert 'no game "#1"' in host.tick(first.reply(words)).to("Ann").words


def test_a_bot_can_replace_a_player_and_be_replaced(host, turn):
    host.pbem("game", "replace", 1, "Ann", "bot")
    assert host.tick().kinds == [("ann", "info"), ("ben", "turn")]
    host.pbem("game", "replace", 1, "bot", "Ann")
    host.tick()
    assert "can no longer be used" in host.tick(turn.reply("resign")).to("Ann").words


def test_undo_takes_back_a_turn_and_retires_the_mails_after_it(host, turn, wait):
    ben = host.tick(turn.reply("a1")).to("Ben")
    wait(days=1)
    assert host.pbem("game", "undo", 1) == "Took back a1.\n"
    mails = host.tick()
    assert mails.kinds == [("ann", "turn"), ("ben", "info")]
    assert (host.steps(), host.show()["deadlines"]) == ([], ["2100-01-16T09:00:00Z", None])
    assert host.record()["log"][0]["detail"] == {"steps": [{"seat": 0, "step": "a1"}]}
    assert "No player has a turn" in host.fails("game", "undo", 1)
    host.tick(mails.to("Ann").reply("d1"))
    assert "older mail" in host.tick(ben.reply("b1")).to("Ben").words
    host.tick(mails.to("Ben").reply("board")).to("Ben")
    host.pbem("game", "cancel", 1)
    host.verify()


def test_undo_takes_back_a_bots_answer_too(host):
    host.niya("Ann", "bot")
    host.tick(host.tick().to("Ann").reply("a1"))
    host.pbem("game", "undo", 1)
    assert (host.tick().kinds, host.steps()) == ([("ann", "turn")], [])


def test_undo_stops_at_a_reveal_unless_told_and_keeps_secrets(host):
    host.new("tricks", "Ann", "Ben")
    host.pbem("game", "move", 1, "Ann", "call 3")
    assert host.pbem("game", "undo", 1) == "Took back a secret step.\n"
    assert host.record()["log"][-1]["detail"] == {"steps": []}
    for name, steps in (("Ann", "call 1"), ("Ben", "call 2"), ("Ann", "draw")):
        host.pbem("game", "move", 1, name, steps)
    assert "--past-reveal" in host.fails("game", "undo", 1)
    host.pbem("game", "undo", 1, "--past-reveal")
    assert (host.show()["steps"], len(host.show(1, "Ann")["view"]["hand"])) == (2, 3)
