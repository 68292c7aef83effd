"""Several workers on PostgreSQL, and `pbem run --watch` on both databases."""

import signal
import threading
import time
from contextlib import contextmanager

import pytest
from freezegun import freeze_time

from pbem.inbound import process
from pbem.inbound.collect import collect
from pbem.mail.transports import maildir
from pbem.mail.transports.failures import Unreachable, refused_login
from pbem.settings import load_settings
from pbem.store.database import StoreError
from pbem.store.locks import Lock
from pbem.tick import daemon as watching_stage
from pbem.worker import Worker
from tests.support.host import on_both, on_postgres
from tests.support.mails import letter
from tests.support.servers import wait_until


@contextmanager
def another_worker(host):
    with host.database() as database:
        yield Worker(load_settings(host.home, host.environment), database)


def statuses(host):
    return [row["status"] for row in host.json("mail", "list")]


@pytest.fixture
def turns(host, monkeypatch):
    """Of games 1 (Ann and Ben), 2 (Cleo and Dev) and 3 (Ann and Dev), by game and name."""
    monkeypatch.setattr(process, "_PATIENCE", 2)
    for names in (("Ann", "Ben"), ("Cleo", "Dev"), ("Ann", "Dev")):
        host.niya(*names)
    return {(mail.game, mail.address.partition("@")[0]): mail for mail in host.tick()}


@on_postgres
def test_a_mail_waits_for_earlier_ones_of_its_game_and_sender_and_for_no_others(host, turns):
    replies = [((1, "ann"), "a1"), ((1, "ben"), "resign"), ((3, "ann"), "a1"), ((2, "cleo"), "a1")]
    host.post(*(turns[key].reply(words) for key, words in replies), letter("help", From="dev@example.com"))
    with another_worker(host) as worker, worker.database.claims() as claims:
        collect(worker)
        with worker.transaction(read_only=True) as context:
            assert claims.take(context.session, Lock.MESSAGE, 1)
        host.tick()
        assert statuses(host) == ["waiting", "waiting", "waiting", "done", "waiting"]
    host.tick()
    assert (statuses(host), host.steps(1), host.sql("SELECT max(deaths) FROM message")) == (
        ["done"] * 5,
        ["a1"],
        [(0,)],
    )


@on_postgres
def test_a_message_waits_until_another_worker_has_finished_writing(host, turns):
    host.post(turns[1, "ann"].reply("a1"))
    with another_worker(host) as mine, another_worker(host) as other:
        collect(mine)
        with other.transaction():
            (thread := threading.Thread(target=process.process_waiting, args=(mine,))).start()
            blocked = "SELECT 1 FROM pg_locks WHERE NOT granted"
            with host.database() as database, database.engine.connect() as connection:
                wait_until(lambda: not thread.is_alive() or connection.exec_driver_sql(blocked).first())
            assert thread.is_alive()
        thread.join()
    assert statuses(host) == ["done"]


@on_postgres
def test_a_notice_in_anothers_hands_is_neither_sent_nor_merged(host, turn, smtp):
    smtp.refuse["RCPT", "ann@example.com"] = "451 4.7.1 Greylisted"
    with smtp.running():
        host.tick(turn.reply("board"))
        smtp.refuse.clear()
        ((number,),) = host.sql(
            "UPDATE outbox SET due_at = '2000-01-01' WHERE status = 'waiting' RETURNING id"
        )
        with another_worker(host) as worker, worker.database.claims() as claims:
            with worker.transaction(read_only=True) as context:
                assert claims.take(context.session, Lock.NOTICE, number)
            host.tick(turn.reply("history"))
            assert len(smtp.take()) == 1
        host.tick()
    assert len(smtp.take()) == 1


@contextmanager
def watching(host):
    running = host.spawn("run", "--watch")
    try:
        wait_until(lambda: host.json("status")["last_tick"])
        yield running
        running.send_signal(signal.SIGTERM)
        running.output = running.communicate(timeout=30)[0].decode()
        assert running.returncode == 0
    finally:
        running.kill()
        running.wait()


def answers(host, count):
    """The wait is well short of the minute after which a tick would come anyway."""
    wait_until(lambda: len(maildir.waiting(host.home / "outbox")) == count, seconds=30)
    return host.sent()


@on_both
@pytest.mark.slow
def test_watch_wakes_for_the_operator_and_for_the_maildir(host):
    with watching(host) as running:
        host.niya("Ann", "Ben")
        host.post(answers(host, 2).to("Ann").reply("a1"))
        assert answers(host, 2).kinds == [("ann", "receipt"), ("ben", "turn")]
    assert running.output == ""


def test_watch_wakes_by_imap_idle_and_reconnects(host, dovecot, user):
    with watching(host):
        dovecot.append(user, letter("help"))
        assert "How to play" in answers(host, 1)[0].subject
        assert dovecot.kick(user)
        dovecot.append(user, letter("games"))
        assert "Your games" in answers(host, 1)[0].subject
        dovecot.append(user, letter("lobby"))
        assert "Games to join" in answers(host, 1)[0].subject


@on_postgres
def test_watch_outlives_its_connection_to_the_database(host):
    with watching(host):
        others = (
            "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
        )
        assert host.sql(f"SELECT pg_terminate_backend(pid) FROM ({others}) AS others")
        host.post(letter("help"))
        assert len(answers(host, 1)) == 1


@on_postgres
def test_a_tick_ends_when_a_claim_was_lost_with_its_connection(host):
    others = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"

    def lose_it(worker):
        with worker.database.claims() as claims:
            with worker.transaction(read_only=True) as context:
                claims.take(context.session, Lock.BOT, 1)
            host.sql(f"SELECT pg_terminate_backend(pid, 10000) FROM ({others}) AS others")

    with another_worker(host) as worker, pytest.raises(StoreError):
        lose_it(worker)


def test_connections_that_die_young_are_made_ever_more_seldom(monkeypatch):
    with freeze_time("2100-01-08") as clock:
        made = []

        def refuse(server):
            made.append(round(time.monotonic() - began))
            raise Unreachable

        monkeypatch.setattr(watching_stage, "open_mailbox", refuse)
        idler, began = watching_stage._Idler(None), time.monotonic()
        for _ in range(200):
            idler.renew()
            clock.tick(1)
    assert made == [0, 1, 3, 7, 15, 31, 63, 123, 183]


def test_watch_leaves_a_refused_login_to_the_ticks(host, monkeypatch):
    host.set(inbox="imap://games@127.0.0.1:1", inbox_password="wrong")
    logins = []
    monkeypatch.setattr(watching_stage, "open_mailbox", logins.append)
    with another_worker(host) as worker:
        with worker.transaction() as context:
            worker.pause(context, "inbox", refused_login(worker.settings.inbox, "No"))
        watching_stage._Listener(worker).renew()
    assert logins == []


@pytest.mark.slow
def test_watch_plays_on_while_an_answer_is_slow_and_records_it_when_it_comes(host, turn, smtp):
    host.niya("Cleo", "bot-random")
    smtp.refuse["DATA", "cleo@example.com"] = "stall"
    with smtp.running(), watching(host):
        wait_until(lambda: smtp.received)
        host.post(turn.reply("a1"))
        wait_until(lambda: len(smtp.received) == 3, seconds=30)
        smtp.refuse.clear()
        wait_until(lambda: host.show(2)["deadlines"][0], seconds=30)
    assert smtp.take().kinds == [("ann", "receipt"), ("ben", "turn"), ("cleo", "turn")]
