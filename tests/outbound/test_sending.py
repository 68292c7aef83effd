"""One slow or broken mail costs no other mail anything."""

from contextlib import nullcontext
from datetime import timedelta

from pbem.outbound import pipeline
from tests.support.mails import letter


def test_a_slow_mail_server_costs_nobody_time(clock, host, monkeypatch):
    games = [host.niya("Ann", "bot") for _ in range(12)]
    handed_over = []

    def send(recipient, raw):
        handed_over.append(clock())
        clock.tick(timedelta(minutes=5) * (len(handed_over) > 4))

    monkeypatch.setattr(pipeline, "open_outbox", lambda *_: nullcontext(send))
    host.tick()
    assert [host.show(game)["deadlines"][0] for game in games] == [
        f"{moment + timedelta(days=7):%Y-%m-%dT%H:%M:%SZ}" for moment in handed_over
    ]


def test_a_notice_that_cannot_be_read_waits_alone(host, turn, smtp):
    host.set(operator="op@example.org")
    smtp.refuse["RCPT", "ben@example.com"] = "451 4.7.1 Greylisted"
    with smtp.running():
        host.tick(turn.reply("a1"))
        smtp.take()
        host.sql("UPDATE outbox SET notice = '{', due_at = waiting_since WHERE status = 'waiting'")
        assert "A mail could not be written" in host.fails("run")
        assert [mail.address for mail in smtp.take()] == ["op@example.org"]
        host.tick(letter("help"))
        assert [mail.address for mail in smtp.take()] == ["ann@example.com"]
