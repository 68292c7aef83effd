"""Draws and undos, by consent."""

import pytest

from tests.support.mails import letter

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def three(host):
    host.new("tricks", "Ann", "Ben", "Cleo")
    return host.tick()


def test_a_draw_is_agreed_recorded_and_verified(host, turn):
    ben = host.tick(turn.reply("a1\nI offer a draw")).to("Ben")
    assert (ben.kind, {"accept", "decline"} <= set(ben.links)) == ("turn", True)
    assert host.tick(ben.reply("yes")).kinds == [("ann", "result"), ("ben", "result")]
    record = host.record()
    assert (record["ended_by"], record["winners"], record["ranks"]) == ("agreement", [], [1, 1])
    host.verify()


def test_an_offer_outlives_its_makers_move_and_ends_with_anothers(host, turn):
    offer = host.tick(turn.reply("offer draw")).to("Ben")
    ben = host.tick(turn.reply("a1")).to("Ben")
    assert "Ann offers a draw" in ben.words
    assert "ends your offer" in host.tick(ben.reply("b1")).to("Ann").words
    assert "ended when the game moved on" in host.tick(offer.reply("accept")).to("Ben").words
    assert host.show()["status"] == "active"


@pytest.mark.slow
def test_accept_answers_only_the_offer_in_its_mail(host, turn):
    old = host.tick(turn.reply("a1\noffer draw")).to("Ben")
    assert "Ben has declined" in host.tick(old.reply("no")).to("Ann").words
    assert "was no already" in host.tick(turn.reply("offer draw")).to("Ann").words
    undo = host.tick(turn.reply("undo")).to("Ben")
    for raw in (
        old.reply("accept"),
        undo.reply("accept the draw"),
        letter("#1 accept", From="ben@example.com"),
    ):
        answer = host.tick(raw).to("Ben")
        assert (answer.kind, host.steps(), host.show()["status"]) == ("refusal", ["a1"], "active")
    host.tick(answer.reply("accept"))
    assert host.steps() == []


def test_accept_and_a_move_do_not_go_together_but_decline_and_a_move_do(host, turn):
    ben = host.tick(turn.reply("a1\noffer draw")).to("Ben")
    for words in ("accept\nb1", "yes, b1", "b1\nundo", "accept; decline"):
        assert "do not go together" in host.tick(ben.reply(words)).to("Ben").words
    host.tick(ben.reply("decline\nb1"))
    assert (host.steps(), host.show()["status"]) == (["a1", "b1"], "active")


def test_an_offer_needs_everybody_who_still_plays(host):
    host.new("tricks", "Ann", "Ben", "Cleo", "Dev")
    mails = host.tick()
    host.tick(mails.to("Dev").reply("resign"))
    asked = host.tick(mails.to("Ann").reply("offer draw"))
    assert asked.all_to("Dev") == []
    assert "waits for Cleo" in host.tick(asked.to("Ben").reply("accept")).to("Ann").words
    assert "still open" in host.tick(asked.to("Ben").reply("accept")).to("Ben").words
    host.tick(asked.to("Cleo").reply("offer draw"))
    assert (host.record()["winners"], host.record()["ranks"]) == ([], [1, 1, 1, 4])
    host.verify()


def test_accepting_from_another_address_waits_for_a_yes(host, turn):
    ben = host.tick(turn.reply("offer draw")).to("Ben")
    question = host.tick(ben.reply("accept", From="ben@work.example")).to("Ben")
    assert host.show()["status"] == "active"
    host.tick(question.reply("yes"))
    assert host.show()["status"] == "finished"


def test_a_yes_to_an_unproven_offer_holds_for_its_position(host, turn):
    question = host.tick(letter("offer draw")).to("Ann")
    host.tick(turn.reply("a1"))
    assert host.tick(question.reply("yes")).kinds == [("ann", "refusal")]


@pytest.mark.slow
def test_undo_goes_back_to_before_the_askers_turn_with_a_fresh_clock(host, turn, wait):
    mails = host.tick(host.tick(turn.reply("a1")).to("Ben").reply("b1\nif c2 then b3"))
    wait(days=2)
    asked = host.tick(mails.to("Ann").reply("undo my last move")).to("Ben")
    assert "taken back: Ann took a1 (the iris and sun tile). You took b1" in asked.words
    told = host.tick(asked.reply("accept"))
    assert (host.steps(), host.show()["deadlines"]) == ([], ["2100-01-17T09:00:00Z", None])
    assert ("if c2" in told.to("Ben").words, host.log()) == (False, [("undo", 0)])
    assert host.tick(mails.to("Ann").reply("d4")).kinds == [("ann", "refusal")]
    host.tick(told.to("Ann").reply("d4"))
    assert host.steps() == ["d4"]


@pytest.mark.slow
def test_a_draw_after_the_request_ends_it_and_the_next_request_tells_of_that_draw(host, three):
    assert "not played yet" in host.tick(three.to("Ann").reply("undo")).to("Ann").words
    ann = host.tick(*(mail.reply("call 1") for mail in three)).to("Ann")
    ann = host.tick(ann.reply(f"lay {host.show(1, 'Ann')['view']['hand'][0]}")).to("Ann")
    asked = host.tick(ann.reply("undo"))
    assert "has been seen" not in asked.to("Ben").words
    assert "ends your request" in host.tick(ann.reply("draw")).to("Ann").words
    assert "moved on" in host.tick(asked.to("Ben").reply("accept")).to("Ben").words
    assert "Ann has seen what they drew." in host.tick(ann.reply("undo")).to("Ben").words


def test_a_bot_lets_a_move_be_taken_back_but_takes_no_draw(host):
    host.niya("Ann", "bot-random")
    answer = host.tick(host.tick().to("Ann").reply("a1")).to("Ann")
    assert "never agrees to a draw" in host.tick(answer.reply("offer draw")).to("Ann").words
    assert (host.tick(answer.reply("undo")).to("Ann").kind, host.steps()) == ("turn", [])


def test_a_resignation_or_the_operators_undo_overtakes_an_offer(host, three):
    asked = host.tick(three.to("Ann").reply("call 1\noffer draw"))
    host.tick(asked.to("Ben").reply("accept"), three.to("Cleo").reply("resign"))
    assert host.show()["status"] == "active"
    asked = host.tick(three.to("Ann").reply("offer draw"))
    host.pbem("game", "undo", 1)
    assert "moved on" in host.tick(asked.to("Ben").reply("accept")).to("Ben").words


def test_a_draw_as_a_question_is_asked_back_and_an_offer_can_be_withdrawn(host, turn):
    receipt = host.tick(host.tick(turn.reply("a1\nDraw?")).of("confirmation").reply("yes")).to("Ann")
    assert "offer of a draw is withdrawn" in host.tick(receipt.reply("decline")).to("Ben").words
