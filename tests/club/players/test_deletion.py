"""A deleted player's words and address linger nowhere."""

import pytest

from tests.support.host import on_both
from tests.support.mails import letter, report


@on_both
@pytest.mark.parametrize("replaced", ["Ann", "Ben"])
def test_talk_is_erased_whoever_has_left_the_table(host, turn, replaced):
    heard = host.tick(turn.reply("say pomegranate")).to("Ben")
    host.tick(heard.reply("board"))
    host.pbem("game", "replace", 1, replaced, "Cleo")
    host.tick()
    host.pbem("player", "delete", "Ann", "--yes")
    host.tick()
    assert b"pomegranate" not in host.stored()


def test_an_address_is_erased_from_unsent_reports_questions_and_the_mail_of_strangers(host, turn):
    host.tick(letter("Is ann@example.com there?", From="stranger@example.net"))
    to_ben = host.tick(turn.reply("say hello")).to("Ben")
    host.set(operator="op@example.org", outbox="sendmail:/no/such/program")
    host.failing_tick(report(turn), to_ben.reply("resign", From="ann@example.com"))
    host.pbem("player", "delete", "Ann", "--yes")
    host.set(outbox="maildir:outbox")
    host.tick()
    assert b"ann@example" not in host.stored()


def test_a_reply_that_still_waits_is_obeyed_and_then_erased(host, turn):
    heard = host.tick(turn.reply("say pomegranate")).to("Ben")
    question = host.tick(turn.reply("delete me")).to("Ann")
    mails = host.tick(question.reply("yes"), heard.reply("set receipts off"))
    assert (host.last_mail()["reason"], bool(mails), b"pomegranate" in host.stored()) == (
        "obeyed",
        True,
        False,
    )
