"""Four seats, hidden hands, chance and turns of several steps, with the game in tests/plugin."""

import pytest

from tests.support.mails import letter

NAMES = ("Ann", "Ben", "Cleo", "Dev")


@pytest.fixture
def calls(host):
    host.pbem("game", "new", "tricks", *NAMES, "--seed", "1")
    return host.tick()


@pytest.fixture
def first(host, calls):
    """Ann's mail for her first turn of cards."""
    return host.tick(*(calls.to(name).reply("call 7") for name in NAMES)).to("Ann")


def hand(host, name="Ann"):
    return host.show(1, name)["view"]["hand"]


def test_seats_move_at_once_each_with_its_own_prompt_and_clock(host, calls):
    assert {mail.kind for mail in calls} == {"turn"}
    assert host.tick(calls.to("Cleo").reply("call 3")).kinds == [("cleo", "receipt")]
    assert host.show()["to_move"] == [0, 1, 3]
    assert [bool(deadline) for deadline in host.show()["deadlines"]] == [True, True, False, True]
    assert host.tick(calls.to("Ann").reply("call 4")).kinds == [("ann", "receipt")]


def test_seats_that_move_at_once_share_a_turns_number(host, calls, first):
    assert all(" turn 1 " in mail.subject for mail in calls)
    assert " turn 2 " in first.subject
    assert " turn 3 " in host.tick(first.reply(f"lay {hand(host)[0]}, end")).to("Ben").subject
    host.pbem("game", "undo", 1)
    assert " turn 2 " in host.pbem("game", "show", 1).lower().replace(":", " ").replace("\n", " ")


def test_secret_steps_hands_and_events_stay_with_their_seat(host, first):
    own = host.tick(first.reply("draw")).to("Ann")
    drawn = hand(host)[-1]
    assert f"You drew card {drawn}" in own.words
    ben = host.tick(own.reply(f"lay {hand(host)[0]}, end")).to("Ben")
    history = host.tick(ben.reply("history")).to("Ben")
    assert "Ann laid card" in history.words
    assert all("drew" not in mail.text + mail.html for mail in (ben, history))
    assert host.show()["view"] | {"laid": None} == {"hand": [], "call": None, "laid": None}
    assert [step.split()[0] for step in host.steps()] == ["draw", "lay", "end"]


def test_steps_apply_all_or_not_at_all(host, first):
    before = host.show(1, "Ann")
    refusal = host.tick(first.reply(f"lay {hand(host)[0]}\nlay 99\nend")).to("Ann")
    assert '"lay 99" and so played nothing' in refusal.words
    assert host.show(1, "Ann") == before


def test_nothing_is_rolled_back_past_a_reveal(host, first):
    answer = host.tick(first.reply(f"draw\nlay {hand(host)[0]}\nlay 99")).to("Ann")
    assert host.steps() == ["draw"]
    assert "played only what is listed below" in answer.words
    assert 'Your step "draw" has been played' in answer.words


def test_a_move_without_a_ticket_gets_no_free_look(host, first):
    before = hand(host)
    question = host.tick(letter("draw\nlay 99")).to("Ann")
    assert (question.kind, hand(host)) == ("confirmation", before)
    assert "drew" not in question.text


def test_one_clock_covers_a_whole_turn(clock, host, first):
    deadline = host.show()["deadlines"][0]
    clock.tick(3600)
    more = host.tick(first.reply("draw")).to("Ann")
    assert (more.kind, host.show()["deadlines"][0]) == ("turn", deadline)
    assert "older mail" in host.tick(first.reply(f"lay {hand(host)[0]}")).to("Ann").words


@pytest.mark.slow
def test_a_bot_plays_on_for_one_who_resigns_and_the_record_holds(host, first):
    mails = host.tick(first.reply("resign"))
    assert mails.kinds == [("ann", "receipt"), ("ben", "turn")]
    while turn := next((mail for mail in mails if mail.kind == "turn"), None):
        mails = host.tick(turn.reply(f"lay {hand(host, turn.address.partition('@')[0])[0]}; end"))
    assert [mail.kind for mail in mails] == ["result"] * 4
    assert "Place 4 goes to you" in mails.to("Ann").words
    assert host.steps()[:4] == ["call 7"] * 4
    host.verify()


def test_steps_copied_from_our_own_list_are_the_players(host, first):
    assert f"draw, lay {hand(host)[0]}," in first.words
    more = host.tick(first.reply(f"draw\nlay {hand(host)[0]}")).to("Ann")
    assert (len(host.steps()), "go on with turn" in more.subject) == (2, True)
