"""Bugs, kills and overlapping ticks lose nothing and play nothing twice."""

import os
import signal
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import Engine, event

from pbem.club.clocks import vacations
from pbem.club.play import moves
from pbem.games import bots
from pbem.inbound import process
from pbem.mail.incoming import ParsedMessage
from pbem.outbound import complete, compose
from tests.support.host import on_both, on_sqlite
from tests.support.mails import letter

pytestmark = on_both
OPERATOR = "op@example.org"


def make_fail(monkeypatch, owner, name, when=lambda *args: True, after=False):
    real = getattr(owner, name)

    def broken(*args, **options):
        if when(*args):
            if after:
                real(*args, **options)
            raise RuntimeError("a bug")
        return real(*args, **options)

    monkeypatch.setattr(owner, name, broken)


@pytest.fixture
def two_turns(host):
    host.set(operator=OPERATOR)
    host.niya("Ann", "Ben")
    host.niya("Cleo", "Dev")
    mails = host.tick()
    return mails.to("Ann"), mails.to("Cleo")


def test_a_message_that_raises_is_set_aside_alone_and_plays_after_the_fix(clock, host, two_turns):
    ann, cleo = two_turns
    with pytest.MonkeyPatch.context() as patch:
        make_fail(patch, moves, "submit_move", lambda context, seat, *_, **__: seat.game_id == 1, after=True)
        error, mails = host.failing_tick(ann.reply("a1"), cleo.reply("d4"))
        assert host.call("mail", "retry", 1).exit_code == 1
    assert "Mail 1 is quarantined (RuntimeError: a bug)" in error
    assert (host.steps(1), host.steps(2)) == ([], ["d4"])
    assert mails.kinds == [("ann", "info"), ("cleo", "receipt"), ("dev", "turn"), ("op", "info")]
    assert "Traceback" in mails.to(OPERATOR).text
    assert "RuntimeError" not in mails.to("Ann").text
    assert [row["id"] for row in host.json("mail", "list", "--status", "quarantined")] == [1]
    assert "Traceback" in host.pbem("mail", "show", 1)

    clock.tick(timedelta(days=4))
    assert host.tick().all_to("Ann") == []
    assert host.show()["deadlines"] == [None, None]
    assert host.pbem("mail", "retry") == "Mail 1 is done: obeyed.\n"
    assert host.tick().kinds == [("ann", "receipt"), ("ben", "turn")]
    assert "never played twice" in host.fails("mail", "retry", 1)


def test_a_suspended_clock_goes_on_from_where_it_stood(clock, host, turn):
    clock.tick(timedelta(days=1))
    with pytest.MonkeyPatch.context() as patch:
        make_fail(patch, process, "handle_message")
        host.failing_tick(turn.reply("b2"))
    clock.tick(timedelta(days=10))
    host.pbem("mail", "retry", 1)
    assert "in 6 days" in host.tick().to("Ann").words


def test_a_bug_in_reading_headers_does_not_block_the_mailbox(host, turn, monkeypatch):
    real = ParsedMessage.sender.func
    monkeypatch.setattr(
        ParsedMessage, "sender", property(lambda self: 1 / 0 if b"poison" in self.raw else real(self))
    )
    host.post(letter("poison"), turn.reply("a1"))
    assert host.call("run").exit_code == 1
    assert [row["status"] for row in host.json("mail", "list")] == ["quarantined", "done"]


def test_the_operator_gets_ten_mails_a_day_at_most(host, monkeypatch):
    host.set(operator=OPERATOR)
    make_fail(monkeypatch, process, "handle_message")
    host.post(*(letter("help") for _ in range(15)))
    assert host.call("run").exit_code == 1
    assert len(host.sent().all_to(OPERATOR)) == 10


class Killed(BaseException):
    pass


@pytest.mark.parametrize(("pause", "status"), [(60, "quarantined"), (5, "done")])
def test_five_deaths_a_minute_apart_quarantine_a_message(clock, host, turn, pause, status):
    def die(*args):
        raise Killed

    host.post(turn.reply("a1"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(process, "handle_message", die)
        for _ in range(5):
            with pytest.raises(Killed):
                host.call("run")
            clock.tick(pause)
    host.call("run")
    assert host.last_mail()["status"] == status


@on_sqlite
def test_a_failing_database_quarantines_nothing(host, turn):
    def fill_the_disk(connection, cursor, sql, values, *_):
        """SQLite gives up the whole transaction, savepoints and all, when one row finds no room."""
        if sql.startswith("INSERT INTO step"):
            cursor.execute("PRAGMA max_page_count = 1")
            return "INSERT INTO block VALUES (zeroblob(1000000), 0)", ()
        return sql, values

    event.listen(Engine, "before_cursor_execute", fill_the_disk, retval=True)
    try:
        error, mails = host.failing_tick(turn.reply("a1"))
    finally:
        event.remove(Engine, "before_cursor_execute", fill_the_disk)
    assert ("disk is full" in error, mails) == (True, [])
    assert host.tick().kinds == [("ann", "receipt"), ("ben", "turn")]


@pytest.mark.parametrize(
    ("owner", "name", "when"),
    [
        (compose, "render_mail", lambda notice, *_: notice.name == "Ben"),
        (complete, "board_for", lambda context, game, seat, **_: seat.number == 1),
    ],
)
def test_a_notice_that_fails_waits_alone(clock, host, turn, owner, name, when):
    host.set(operator=OPERATOR)
    with pytest.MonkeyPatch.context() as patch:
        make_fail(patch, owner, name, when)
        _, mails = host.failing_tick(turn.reply("a1"))
    assert (mails.kinds, host.show()["deadlines"]) == ([("ann", "receipt"), ("op", "info")], [None, None])
    clock.tick(timedelta(hours=1))
    assert host.tick().kinds == [("ben", "turn")]


def test_a_game_in_which_no_bot_can_play_waits_alone(clock, host, turn):
    host.niya("bot-random", "bot-random")
    with pytest.MonkeyPatch.context() as patch:
        make_fail(patch, bots, "_random_step")
        error, mails = host.failing_tick(turn.reply("a1"))
    assert ("No bot could play in game 2" in error, len(mails)) == (True, 2)
    clock.tick(timedelta(hours=1))
    host.tick()
    assert host.show(2)["status"] == "finished"


def test_a_tick_does_nothing_while_the_database_is_anothers_alone(host, turn):
    with host.database() as database, database.tick_lock(alone=True):
        assert host.tick(turn.reply("a1")) == []
    assert len(host.tick()) == 2


@pytest.mark.usefixtures("one_mail_a_game")
@pytest.mark.slow
def test_overlapping_ticks_play_and_send_everything_once(host):
    games = [host.niya("Ann", "Ben") for _ in range(12)]
    host.post(*(mail.reply("a1") for mail in host.tick().all_to("Ann")))
    ticks = [host.spawn("run") for _ in range(4)]
    assert [(each.communicate()[0], each.returncode) for each in ticks] == [(b"", 0)] * 4
    assert host.sent().kinds == [("ann", "receipt")] * 12 + [("ben", "turn")] * 12
    assert all(host.steps(game) == ["a1"] for game in games)


KILLED_AT_COMMIT = """
import os, sys
from sqlalchemy import Engine, event
from pbem.cli import main
left, before = int(os.environ["COMMITS"]), [0]
@event.listens_for(Engine, "commit")
def count(connection):
    global left
    changes, before[0] = connection.connection.total_changes - before[0], connection.connection.total_changes
    left -= changes > 0
    if left == 0:
        os.kill(os.getpid(), 9)
main()
"""


@on_sqlite
@pytest.mark.parametrize("commits", range(1, 9))
@pytest.mark.slow
def test_a_tick_killed_just_before_any_commit_loses_nothing(host, turn, commits):
    host.post(turn.reply("a1"))
    host.environment["COMMITS"] = str(commits)
    killed = host.spawn("run", program=("-c", KILLED_AT_COMMIT))
    assert (killed.communicate()[0], killed.returncode) == (b"", -signal.SIGKILL)
    mails = host.tick()
    assert (host.steps(), host.last_mail()["status"]) == (["a1"], "done")
    assert sorted({(mail.kind, mail.ticket): mail.kind for mail in mails}.values()) == ["receipt", "turn"]
    assert host.show()["deadlines"][1]


def test_a_file_that_cannot_be_read_keeps_no_other_waiting(host):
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


def test_a_death_counts_against_the_mail_that_was_in_hand(host):
    real = process.handle_message

    def dying(context, settings, mail):
        if mail.sender == "ben@example.com":
            raise SystemExit(9)
        return real(context, settings, mail)

    host.post(*(letter("help", From=f"{name}@example.com") for name in ("ann", "ben", "cleo")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(process, "handle_message", dying)
        assert host.call("run").exit_code == 9
    assert len(host.tick()) == 3
    assert host.sql("SELECT deaths FROM message ORDER BY id") == [(0,), (1,), (0,)]


def test_a_job_that_fails_stops_no_other(host, turn, monkeypatch):
    make_fail(monkeypatch, vacations, "end_next")
    error, mails = host.failing_tick(turn.reply("a1"))
    assert ("end_vacations failed" in error, mails.kinds) == (True, [("ann", "receipt"), ("ben", "turn")])
