"""Bounces as providers word them. One is ours unless it says that the address is dead or full."""

import base64
from datetime import timedelta

import pytest

from tests.support.mails import letter, report

pytestmark = pytest.mark.usefixtures("clock")
OPERATOR = "op@example.org"

OURS = [
    ("5.7.1", "550-5.7.1 This message is likely suspicious due to the very low reputation of the domain"),
    ("5.7.1", "550-5.7.1 Our system has detected that this message is likely unsolicited mail"),
    ("5.7.1", "550-5.7.1 The IP you're using to send mail is not authorized to send email directly"),
    ("5.7.1", "550-5.7.1 Daily SMTP relay limit exceeded for user"),
    ("5.7.28", "550-5.7.28 There is an unusual rate of unsolicited mail originating from your IP address"),
    ("5.7.29", "550-5.7.29 Your email has been blocked because it wasn't sent over a TLS connection"),
    ("5.1.8", "550 5.1.8 Access denied, bad outbound sender AS(42004)"),
    ("5.1.90", "550 5.1.90 You've reached your daily limit for message recipients"),
    ("5.7.511", "550 5.7.511 Access denied, banned sender[192.0.2.1]"),
    ("5.7.606", "550 5.7.606 Access denied, banned sending IP [192.0.2.1]"),
    ("5.7.232", "550 5.7.232 Your trial tenant has exceeded its daily limit for external recipients"),
    ("5.7.233", "550 5.7.233 Your tenant has exceeded its daily limit for external recipients"),
    ("5.7.236", "550 5.7.236 Your tenant has exceeded its daily limit for onmicrosoft.com domains"),
    ("5.7.705", "550 5.7.705 Access denied, tenant has exceeded threshold"),
    ("5.7.708", "550 5.7.708 Access denied, traffic not accepted from this IP"),
    ("5.0.0", "554 5.7.9 Message not accepted for policy reasons"),
    ("5.7.1", "554 5.7.1 [CS01] Message rejected due to local policy"),
    ("5.7.1", "554 5.7.1 Mailbox unavailable; client host blocked using list.example.net"),
    ("5.2.2", "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"),
    ("5.6.0", "554 Boff"),
]
DEAD = [
    ("4.0.0", "DNS Error: DNS type 'mx' lookup of example.com responded NXDOMAIN Domain name not found"),
    ("5.1.351", "550 5.1.351 Remote server returned unknown recipient or mailbox unavailable"),
    ("5.4.1", "550 5.4.1 Recipient address rejected: Access denied. AS(201806281)"),
    ("5.4.4", "550 5.4.4 Invalid domain"),
]
FULL = [("5.2.2", "552 5.2.2 Over quota"), ("4.2.2", "452-4.2.2 The inbox is out of storage space")]


def international(mail, encode=False):
    """Return a report in the form of RFC 6533."""
    raw = report(mail, recipient=mail.address).replace(b"rfc822;", b"utf-8;")
    before, fields, after = raw.partition(
        raw[raw.index(b"Reporting-MTA") : raw.index(b"--b\nContent-Type: text/r")]
    )
    if encode:
        before, fields = before[:-1] + b"Content-Transfer-Encoding: base64\n\n", base64.encodebytes(fields)
    return (before + fields + after).replace(b"delivery-status", b"global-delivery-status")


def from_gateway(mail, sender="post_master@example.net"):
    words = "Error: Invalid user address\n\n550 - Requested action not taken: no such user"
    body = f"{words}\n\n{mail.raw.decode()}"
    return letter(body, From=sender, Subject="Your message")


@pytest.mark.slow
def test_each_providers_bounce_stops_the_clock_or_marks_the_address(host):
    def worded(status, words):
        return lambda mail: report(mail, status=status, words=words, recipient=mail.address)

    cases = {
        **{words: (worded(status, words), "clock waits") for status, words in OURS},
        **{words: (worded(status, words), "marked") for status, words in DEAD},
        **{words: (worded(status, words), "clock runs") for status, words in FULL},
        "RFC 6533": (international, "marked"),
        "RFC 6533 in base64": (lambda mail: international(mail, encode=True), "marked"),
        "post_master@": (from_gateway, "marked"),
        "staff@": (lambda mail: from_gateway(mail, "staff@example.net"), "marked"),
    }
    host.set(signup="open")
    for number in range(len(cases)):
        host.pbem("player", "add", f"p{number}", f"p{number}@example.com")
        host.niya(f"p{number}", "bot-random")
    turns = host.tick()
    assert host.tick(*(bounce(turns.to(f"p{at}")) for at, (bounce, _) in enumerate(cases.values()))) == []
    marked = host.json("status")["bouncing"]
    running = {game for (game,) in host.sql("SELECT game_id FROM seat WHERE deadline IS NOT NULL")}
    found = {
        name: "marked" if f"p{at}" in marked else "clock runs" if at + 1 in running else "clock waits"
        for at, name in enumerate(cases)
    }
    assert found == {name: effect for name, (_, effect) in cases.items()}


def test_a_gateway_is_not_greeted_as_a_stranger_but_a_person_at_such_an_address_is(host):
    host.set(signup="open")
    words = "Your message could not be delivered to one or more recipients."
    assert host.tick(*(letter(words, From=f"{name}@example.net") for name in ("post_master", "staff"))) == []
    assert len(host.tick(letter("How do I join?", From="staff@example.net"))) == 1


def test_a_player_at_a_gateways_address_may_talk_of_bounces(host):
    host.pbem("player", "add", "Eve", "admin@example.com")
    host.niya("Eve", "Ben")
    host.tick(host.tick().to("admin@example.com").reply("a1\nsay My last mail could not be delivered"))
    assert host.steps() == ["a1"]


def test_a_bounce_that_is_not_understood_reaches_the_operator_with_its_words(host, turn):
    host.set(operator=OPERATOR)
    told = host.tick(report(turn, status="5.6.0", words="554 Boff")).to(OPERATOR)
    assert ("does not understand" in told.words, "554 Boff" in told.words) == (True, True)
    assert "has come back through a fault of ours" in host.call("status", "--check").stdout


def test_a_bounce_that_quotes_nothing_reaches_the_operator_only_if_it_names_a_player(host, turn):
    host.set(operator=OPERATOR)
    assert host.tick(report(None, recipient="nobody@example.net")) == []
    assert host.tick(report(None)).kinds == [("op", "info")]
    assert (host.player("Ann")["bouncing"], bool(host.show()["deadlines"][0])) == (False, True)


def test_a_full_mailbox_is_told_to_the_table_once_and_marks_nobody(host, turn):
    mails = host.tick(report(turn, status="5.2.2", words="Mailbox full"))
    assert "Our mail to Ann is coming back" in mails.to("Ben").words
    assert host.tick(report(turn, status="5.2.2", words="Over quota")) == []
    assert (host.player("Ann")["bouncing"], bool(host.show()["deadlines"][0])) == (False, True)


def bounce_for_days(clock, host, names, days):
    """Bounce every mail to these players, and return the mails of the others."""
    others, mails = [], host.tick()
    for _ in range(days):
        coming_back = [mail for name in names for mail in mails.all_to(name)]
        clock.tick(timedelta(days=1))
        mails = host.tick(*(report(each, status="5.7.1", words=f"Policy {clock()}") for each in coming_back))
        others += [mail for mail in mails if mail.address.partition("@")[0].title() not in names]
    return others


def test_while_mail_comes_back_no_game_is_lost_and_the_table_is_told_once(clock, host):
    host.niya("Ann", "Ben", pace="1d")
    (told,) = bounce_for_days(clock, host, ["Ann"], 5)
    assert ("not getting through to Ann" in told.words, host.show()["status"]) == (True, "active")


@pytest.mark.parametrize(("names", "status"), [(["Ann"], "finished"), (["Ann", "Ben", "Cleo"], "active")])
def test_bounces_hold_a_turn_past_five_days_only_if_several_players_have_them(clock, host, names, status):
    for name in names:
        host.niya(name, "bot-random", pace="1d")
    bounce_for_days(clock, host, names, 12)
    assert host.show()["status"] == status
