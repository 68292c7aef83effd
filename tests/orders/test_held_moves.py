"""A clear move that we only asked about is played at the timeout, unless something has put it in doubt."""

import pytest

from tests.support.mails import letter

ODD_LINE = "kaikki hyvin täällä"


def hold(host, mail, move="a1"):
    question = host.tick(mail.reply(f"{move}\n{ODD_LINE}")).to(mail.address)
    assert "when your time is up" in question.words


@pytest.fixture
def held(clock, host):
    """Let Ann's a1 in game 1 wait for her yes."""
    host.niya("Ann", "Ben", pace="12h")
    hold(host, host.tick().to("Ann"))


@pytest.mark.parametrize("words", ["#1 d4", "Wait, don't play that in #1"])
def test_it_is_taken_back_in_reply_to_another_mail_too(host, held, wait, words):
    host.write("Ann", words)
    wait(hours=36)
    assert (host.steps(), host.show()["status"]) == ([], "finished")


def test_a_forger_cannot_take_it_back(host, held, wait):
    host.tick(letter("#1 d4"))
    wait(hours=24)
    assert host.steps() == ["a1"]


@pytest.mark.slow
def test_it_does_not_outlast_a_restore_since_its_no_may_be_lost(host, held, wait, tmp_path):
    host.pbem("backup", tmp_path / "backup")
    host.pbem("restore", tmp_path / "backup")
    wait(hours=48)
    assert (host.steps(), host.show()["status"]) == ([], "finished")


def test_it_does_not_outlast_an_address_that_a_stranger_may_have_used(host, held, wait):
    host.pbem("player", "set-address", "Ann", "ann@example.net")
    wait(hours=48)
    assert (host.steps(), host.show()["status"]) == ([], "finished")


def test_the_words_beside_it_are_offered_but_not_passed_on_without_a_yes(host, clock, wait):
    host.niya("Ann", "Ben", pace="12h")
    turn = host.tick().to("Ann")
    host.tick(turn.reply("set talk on"))
    hold(host, turn)
    mails = wait(hours=24)
    (told,) = [mail for mail in mails if "played it as you wrote it" in mail.words]
    assert (ODD_LINE in told.words, ODD_LINE in mails.to("Ben").words) == (True, False)


def test_held_wishes_for_a_set_up_spare_their_seat_the_timeout(host, clock, wait):
    host.new("samurai", "Ann", "Ben", pace="12h")
    hold(host, host.tick().to("Ann"), "figures rice j20, helmet o12")
    wait(hours=24)
    assert (host.show()["status"], host.steps()[:1]) == ("active", ["figure rice j20"])
