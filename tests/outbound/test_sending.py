"""Each mail starts its clocks when it leaves, and a slow or broken one costs no other anything."""

from contextlib import nullcontext
from datetime import timedelta

import pytest

from pbem.club import tickets
from pbem.outbound import pipeline
from tests.support.mails import letter


@pytest.mark.usefixtures("one_mail_a_game")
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


def test_a_mail_starts_the_clock_of_every_prompt_that_its_ticket_stands_for(clock, host, monkeypatch):
    host.niya("Ann", "Ben")
    host.niya("Ann", "Cleo", pace="2d")
    host.sql("DELETE FROM news WHERE game_id = 2")
    monkeypatch.setattr(tickets, "prompts_of", lambda context, ticket: {1: 1, 2: 1})
    assert len(host.tick().all_to("Ann")) == 1
    deadlines = [host.show(game)["deadlines"][0] for game in (1, 2)]
    assert deadlines == ["2100-01-15T09:00:00Z", "2100-01-10T09:00:00Z"]
