"""Talk that comes without `say`, and talk to a player who has stopped their mail."""

import pytest

from tests.support.mails import letter

pytestmark = pytest.mark.usefixtures("clock")
CHAT = "How was Lisbon?"


@pytest.mark.parametrize("words", [f"a1\n{CHAT}", f"set receipts off\na1\n{CHAT}", CHAT])
def test_talk_without_say_is_named_and_one_tap_passes_it_on(host, turn, words):
    mails = host.tick(turn.reply(words))
    assert [CHAT in mail.words for mail in mails.all_to("Ben")] in ([], [False])
    _, subject = mails.to("Ann").links[f"say {CHAT}"]
    assert f"Ann says: {CHAT}" in host.tick(letter(f"say {CHAT}", Subject=subject)).to("Ben").words


def test_talk_out_of_turn_is_no_fault(host, turn):
    answer = host.tick(host.tick(turn.reply("a1")).to("Ann").reply(CHAT)).to("Ann")
    assert (answer.kind, CHAT in answer.words, "no move or request" in answer.words) == ("info", True, False)


def test_talk_off_neither_asks_nor_passes_on(host, turn):
    host.pbem("player", "set", "Ann", "talk", "off")
    assert [CHAT in mail.words for mail in host.tick(turn.reply(f"a1\n{CHAT}"))] == [False, False]
    assert host.player("Ann")["talk"] == "off"


def test_talk_on_passes_words_on_with_the_move_or_alone(host, turn):
    mails = host.tick(turn.reply(f"set talk on\na1\n{CHAT}\n\nAnn"))
    assert f"Ann says: {CHAT} To answer" in mails.to("Ben").words
    assert f"You said: {CHAT}" in mails.to("Ann").words
    again = host.tick(mails.to("Ann").reply("It rained here all week."))
    assert "rained" in again.to("Ben").words
    assert host.tick(again.to("Ann").reply("It rained here all week.")).all_to("Ben") == []


@pytest.mark.parametrize(
    "words",
    [
        f"b2\n{CHAT}",
        f"preview a1\n{CHAT}",
        f"a1\nset name Annie\nor maybe b4\n{CHAT}",
        f"a1\nnote mine\n\n{CHAT}",
        f"a1\n{CHAT}note aim left",
        f"challenge niya Cleo\n{CHAT}",
        f"{CHAT} The middle is b2, of course.",
    ],
)
def test_talk_on_keeps_back_what_may_give_something_away(host, turn, words):
    host.pbem("player", "set", "Ann", "talk", "on")
    assert not any("Lisbon" in mail.words for mail in host.tick(turn.reply(words)) if mail.address[0] != "a")


def test_talk_waits_with_its_move_for_a_yes(host, turn):
    host.pbem("player", "set", "Ann", "talk", "on")
    question = host.tick(letter(f"a1\n{CHAT}")).to("Ann")
    assert CHAT in host.tick(question.reply("yes")).to("Ben").words


def test_talk_waits_for_a_player_who_has_stopped_their_mail(host, turn, clock):
    mails = host.tick(turn.reply("a1\nstop"))
    told = host.tick(mails.to("Ben").reply("b1\nsay Are you still there?"))
    assert (len(told), "waits for Ann, who has stopped our mail" in told.to("Ben").words) == (1, True)
    clock.tick(3 * 86400)
    assert host.tick() == []
    assert "Ben says: Are you still there?" in host.tick(mails.to("Ann").reply("start")).to("Ann").words
