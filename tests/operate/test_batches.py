"""What is done many at a time, or kept from tick to tick, comes out as it would one at a time."""

import os
from contextlib import nullcontext
from datetime import timedelta
from pathlib import Path

import pytest

from pbem.inbound import collect_maildir, process
from pbem.mail.transports import outboxes
from pbem.mail.transports.smtp import open_smtp
from pbem.settings import load_settings
from tests.support.crowd import multiply
from tests.support.host import on_both
from tests.support.mails import letter


def test_a_slow_mail_server_costs_nobody_time(clock, host, monkeypatch):
    games = [host.niya("Ann", "bot") for _ in range(12)]
    handed_over = []

    def send(recipient, raw):
        handed_over.append(clock())
        clock.tick(timedelta(minutes=5) * (len(handed_over) > 4))

    monkeypatch.setattr(outboxes, "open_outbox", lambda *_: nullcontext(send))
    host.tick()
    assert [host.show(game)["deadlines"][0] for game in games] == [
        f"{moment + timedelta(days=7):%Y-%m-%dT%H:%M:%SZ}" for moment in handed_over
    ]


def test_a_batch_stops_at_the_daily_limit(host):
    host.set(daily_mail_limit="11")
    for _ in range(20):
        host.niya("Ann", "bot")
    assert len(host.tick()) == 11


def test_a_file_that_cannot_be_read_keeps_no_other_of_its_batch_waiting(host, monkeypatch):
    monkeypatch.setattr(collect_maildir, "_MAILS_AT_ONCE", 2)
    host.post(*(letter("help", From=f"{name}@example.com") for name in ("ann", "ben", "cleo", "dev")))
    bad, real = sorted((host.home / "inbox/new").iterdir())[1], Path.open

    def opening(path, *args, **options):
        if path == bad:
            raise OSError(5, os.strerror(5))
        return real(path, *args, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", opening)
        error, mails = host.failing_tick()
    assert (bad.name in error, [name for name, _ in mails.kinds]) == (True, ["ann", "cleo", "dev"])
    assert host.tick().kinds == [("ben", "info")]


def test_a_death_counts_against_the_mail_that_was_in_hand(host, monkeypatch):
    real = process.admit

    def dying(context, settings, mail, message):
        if mail.sender == "ben@example.com":
            raise SystemExit(9)
        return real(context, settings, mail, message)

    host.post(*(letter("help", From=f"{name}@example.com") for name in ("ann", "ben", "cleo")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(process, "admit", dying)
        assert host.call("run").exit_code == 9
    assert len(host.tick()) == 3
    assert host.sql("SELECT deaths FROM message ORDER BY id") == [(0,), (1,), (0,)]


def test_lines_that_begin_with_a_dot_arrive_as_written(host, smtp):
    raw = b"Subject: dots\r\n\r\n.\r\n..\r\n.a\r\nb.\r\n"
    with (
        smtp.running(),
        open_smtp(load_settings(host.home, host.environment).outbox, "games@example.org") as send,
    ):
        send("ann@example.com", raw)
    assert smtp.received == [raw]


@on_both
def test_the_standings_show_the_top_and_the_reader_wherever_they_stand(host):
    host.pbem("game", "new", "niya", "Ann", "Ben")
    host.let_bots_play(2)
    host.tick(host.tick().to("Ben").reply("resign"))
    with host.database() as database:
        multiply(database, 40)
    host.sql("UPDATE player SET name = 'Copy' WHERE id > 4")
    words = host.write("Ben", "standings niya").to("Ben").words
    assert ("82 rated players" in words, "42 Ben (you)" in words, words.count("1 Copy") in (29, 30)) == (
        True,
    ) * 3
