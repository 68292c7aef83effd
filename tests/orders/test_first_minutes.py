"""The welcome, what an invitation shows, and second thoughts about a decline."""

import pytest

from tests.support.mails import letter

pytestmark = pytest.mark.usefixtures("clock")
ZOE = "zoe@example.net"


def test_the_welcome_is_short_and_its_buttons_start_games(host):
    host.pbem("player", "add", "Zoe", ZOE, "--welcome")
    welcome = host.tick().to(ZOE)
    assert len(welcome.words.split()) < 120
    for body, typed in (("challenge niya bot-easy", ""), ("challenge niya ", "yan@example.net")):
        host.tick(letter(body + typed, From=ZOE, Subject=welcome.links[body][1]))
    assert [host.show(game)["status"] for game in (1, 2)] == ["active", "waiting"]


def test_an_invitation_shows_who_asks_and_their_note_as_text(host, turn):
    mails = host.tick(turn.reply(f"challenge niya {ZOE}\nsay It's <b>Ann</b> from the choir. At 7:30?"))
    invitation = mails.to(ZOE)
    assert ("ann@example.com" in invitation.words, mails.all_to("Ben")) == (True, [])
    assert "Ann says: It's <b>Ann</b> from the choir." in invitation.words
    assert "&lt;b&gt;Ann" in invitation.html
    assert "You said: It's" in mails.to("Ann").words


def test_a_note_waits_with_its_challenge_for_a_yes(host):
    question = host.tick(letter("challenge niya Ben\nsay Fancy a game?")).to("Ann")
    assert "Fancy a game?" in host.tick(question.reply("yes")).to("Ben").words


def test_a_note_carries_no_link_and_is_short(host):
    notes = (
        "see example.com",
        "http://x",
        "example．com",
        "me@x",
        "call 555 010 0199",
        "hi!note b4",
        "a" * 201,
    )
    for note in notes:
        assert host.write("Ann", f"challenge niya {ZOE}\nsay {note}").kinds == [("ann", "refusal")]


@pytest.mark.parametrize("whom", ["ben@example.com", ZOE])
def test_a_decline_can_be_taken_back(host, whom):
    invitation = host.write("Ann", f"challenge niya {whom}").to(whom)
    declined = host.tick(invitation.reply("decline")).to(whom)
    host.tick(declined.reply("OK, thanks"))
    assert host.show()["status"] == "cancelled"
    assert "accepted after all" in host.tick(declined.reply("accept")).to("Ann").words
    assert host.show()["status"] == "active"


def test_the_others_can_still_answer_once_a_decline_is_taken_back(host):
    mails = host.write("Ann", "challenge samurai Ben Cleo")
    host.tick(mails.to("Ben").reply("decline"))
    host.tick(host.tick(mails.to("Ben").reply("accept")).to("Cleo").reply("accept"))
    assert host.show()["status"] == "active"


@pytest.mark.parametrize(("words", "days"), [("leave 1", 0), ("stop", 0), ("games", 15)])
def test_a_decline_stands_once_the_challenger_has_left_or_the_time_is_up(host, clock, words, days):
    mails = host.tick(host.write("Ann", "challenge niya Ben").to("Ben").reply("decline"))
    host.tick(mails.to("Ann").reply(words))
    clock.tick(days * 86400)
    assert host.tick(mails.to("Ben").reply("accept")).kinds == [("ben", "refusal")]


def test_a_refused_invitation_says_why_and_until_when(host, clock):
    host.tick(host.write("Ann", f"challenge niya {ZOE}").to(ZOE).reply("decline"))
    assert "again from Sun 7 Feb, 09:00" in host.write("Ben", f"challenge niya {ZOE}").to("Ben").words
    host.write("Cleo", "stop")
    assert "once they start it again" in host.write("Ben", "challenge niya Cleo").to("Ben").words
    by_address = host.write("Ben", "challenge niya cleo@example.com").to("Ben").words
    assert ("Only they can turn it on again" in by_address, "Cleo" in by_address) == (True, False)
    clock.tick(30 * 86400)
    assert host.tick(host.tick(letter(f"challenge niya {ZOE}")).to("Ann").reply("yes")).all_to(ZOE)
