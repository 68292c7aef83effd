"""Being a good sender: pauses, pacing, slow and lost answers, and final refusals."""

import time
from datetime import datetime, timedelta

import pytest

from pbem.club import delivery
from pbem.mail.transports import smtp as smtp_transport
from pbem.outbound import pipeline
from pbem.settings import load_settings
from pbem.store.database import StoreError
from pbem.tick.jobs import await_late_answers, tick
from pbem.worker import Worker
from tests.support.host import on_both
from tests.support.mails import letter
from tests.support.servers import PASSWORD

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH while not", "ignore:Session.login_data")
OPERATOR = "op@example.org"
EVERYBODY = [f"{name}@example.com" for name in ("ann", "ben", "cleo", "dev")]

# Each row has where the reply comes, the reply, the first wait in minutes, and words of our report.
OF_THE_ACCOUNT = [
    ("DATA", "421 4.7.0 Try again later, closing connection", 2, "slow down"),
    ("RCPT", "421 4.7.0 Try again later, closing connection", 2, "slow down"),
    ("MAIL", "421 4.7.0 Try again later, closing connection", 2, "slow down"),
    ("DATA", "432 4.3.2 Concurrent connections limit exceeded", 2, "slow down"),
    ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException", 60, "quota"),
    (
        "DATA",
        "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
        15,
        "own mailbox",
    ),
    ("DATA", "554 5.2.2 mailbox full", 15, "own mailbox"),
    ("DATA", "454 Throttling failure: Daily message quota exceeded", 60, "quota"),
    ("RCPT", "550 5.4.5 Daily user sending limit exceeded", 60, "quota"),
    ("RCPT", "554 5.7.1 Relay access denied", 15, "takes no mail"),
    ("MAIL", "553 5.7.1 Sender address rejected: not owned by user", 15, "takes no mail"),
    ("AUTH", "535 5.7.139 Authentication unsuccessful, basic authentication is disabled", 2, "pbem login"),
    ("AUTH", "454 4.7.0 Too many login attempts, please try again later", 15, "only waiting"),
    ("AUTH", "535 5.7.8 Username and Password not accepted", 2, "app password"),
]


@pytest.mark.slow
def test_each_refusal_of_the_account_pauses_sending_and_loses_nothing(clock, host, smtp):
    host.set(outbox=f"smtp://games@127.0.0.1:{smtp.port}", outbox_password=PASSWORD)
    host.niya("Ann", "Ben")
    host.niya("Cleo", "Dev")
    with smtp.running(password=PASSWORD):
        for stage, reply, minutes, words in OF_THE_ACCOUNT:
            host.pbem("mail", "resend")
            smtp.refuse = {(stage, each): reply for each in (None, *EVERYBODY)}
            said, logins = host.call("run").stderr, smtp.logins
            assert (words in said, "app password" in said) == (True, words == "app password"), said
            assert len(said.splitlines()) == 1
            host.tick()
            status = host.json("status")
            waits = datetime.fromisoformat(status["mail_goes_on"]).replace(tzinfo=None) - clock()
            assert (smtp.logins, waits, status["refused"]) == (logins, timedelta(minutes=minutes), 0), reply
        assert host.show()["deadlines"] == [None, None]
        smtp.refuse.clear()
        clock.tick(120)
        host.tick()
    assert (len(smtp.take()), host.pbem("status").endswith("All is well.\n")) == (4, True)


@on_both
def test_a_pause_grows_and_is_reported_once(clock, host, smtp):
    host.set(operator=OPERATOR)
    host.niya("Ann", "Ben")
    smtp.refuse["MAIL", None] = "421 4.7.0 Try again later"
    tried, complaints = [], ""
    with smtp.running():
        for minute in range(0, 16, 2):
            before, complaints = smtp.attempts, complaints + host.call("run").stderr
            tried += [minute] * (smtp.attempts - before)
            clock.tick(120)
        smtp.refuse.clear()
        clock.tick(3600)
        host.tick()
    assert (tried, len(complaints.splitlines())) == ([0, 2, 6, 14], 1)
    assert smtp.take().kinds == [("ann", "turn"), ("ben", "info"), ("op", "info")]


def test_a_mail_that_causes_the_pause_lets_the_others_by(clock, host, smtp):
    host.niya("Ann", "Ben")
    smtp.refuse["DATA", "ann@example.com"] = "421 4.7.0 Try again later"
    with smtp.running():
        for minutes in (2, 4, 0):
            host.call("run")
            clock.tick(60 * minutes)
    assert smtp.take().kinds == [("ben", "info")]


def test_nobody_is_timed_out_during_a_pause_and_the_table_hears_why(clock, host, wait, smtp):
    host.niya("Ann", "Ben", pace="1d")
    with smtp.running():
        host.tick()
        wait(hours=20)
        smtp.take()
        smtp.refuse["MAIL", None] = "550 5.4.5 Daily user sending limit exceeded"
        host.niya("Cleo", "bot-random")
        for _ in range(3):
            host.call("run")
            clock.tick(timedelta(hours=12))
        smtp.refuse.clear()
        host.tick()
        host.tick()
    mails = smtp.take()
    assert (host.show()["status"], "one more reminder" in mails.to("Ann").words) == ("active", True)
    assert "The time for Ann would have run out" in mails.to("Ben").words


def test_a_rate_of_mails_a_second_costs_a_second_and_no_report(clock, host, smtp, monkeypatch):
    host.niya("Ann", "Ben")
    smtp.refuse["DATA", "ben@example.com"] = "454 Throttling failure: Maximum sending rate exceeded"
    slept = []
    monkeypatch.setattr(time, "sleep", lambda s: (slept.append(s), clock.tick(s), smtp.refuse.clear()))
    with smtp.running():
        host.tick()
    assert (slept, len(smtp.take()), len(smtp.connections)) == ([1], 2, 1)


def test_a_refused_login_to_the_inbox_backs_off_until_the_password_changes(clock, host, user):
    right = host.environment["PBEM_INBOX_PASSWORD"]
    host.set(inbox_password="wrong")
    assert "refused the login" in host.fails("run")
    for seconds, refusals in ((119, 1), (1, 2), (239, 2)):
        clock.tick(seconds)
        host.tick()
        assert host.sql("SELECT refusals FROM accountpause") == [(refusals,)]
    assert "refused the login" in host.call("status", "--check").stdout
    host.set(inbox_password=right)
    host.tick()
    assert host.json("status")["problems"] == []


@on_both
def test_mails_per_minute_holds_across_ticks(clock, host, one_mail_a_game):
    host.set(mails_per_minute="2")
    for _ in range(5):
        host.niya("Ann", "bot-random")
    counts = []
    for seconds in (0, 30, 30, 60):
        clock.tick(seconds)
        counts.append(len(host.tick()))
    assert counts == [2, 0, 2, 1]


def test_status_names_the_quota_and_when_mail_goes_on(clock, host):
    host.set(daily_mail_limit="2")
    for _ in range(3):
        host.niya("Ann", "bot-random")
        host.tick()
        clock.tick(60)
    said = "The quota of 2 mails a day (daily_mail_limit) is used up; mail goes on at 2100-01-09 09:00 UTC."
    assert (host.pbem("status").splitlines()[-1], host.json("status")["problems"]) == (said, [])
    clock.tick(timedelta(hours=3))
    host.tick()
    assert host.json("status")["problems"] == [said]


@on_both
def test_a_slow_answer_is_awaited_while_other_ticks_play_and_send(host, turn, smtp, monkeypatch):
    monkeypatch.setattr(pipeline, "_PATIENCE", 0.5)
    monkeypatch.setattr(smtp_transport, "TIMEOUT", 1)
    host.niya("Cleo", "bot-random")
    smtp.refuse["DATA", "cleo@example.com"] = "stall"
    with smtp.running(), host.database() as its_own:
        slow = Worker(load_settings(host.home, host.environment), its_own)
        tick(slow)
        host.tick(turn.reply("a1"))
        assert smtp.take().kinds == [("ann", "receipt"), ("ben", "turn"), ("cleo", "turn")]
        time.sleep(1.2)
        assert host.show(2)["deadlines"] == [None, None]
        smtp.refuse.clear()
        await_late_answers(slow)
    assert (slow.failures, smtp.take(), bool(host.show(2)["deadlines"][0])) == ([], [], True)


def test_run_stays_until_a_slow_answer_is_recorded(host, smtp, monkeypatch):
    monkeypatch.setattr(pipeline, "_PATIENCE", 0)
    host.niya("Ann", "Ben")
    with smtp.running():
        host.tick()
    assert (len(smtp.take()), host.json("status")["unsent"]) == (2, 0)


@pytest.mark.slow
def test_a_lost_answer_brings_five_copies_and_is_then_given_up(clock, host, smtp):
    host.niya("Ann", "Ben", pace="30d")
    smtp.refuse["DATA", "ann@example.com"] = "hang up"
    with smtp.running():
        for minutes in (1, 1, 15, 15, 180, 180, 1440, 1440, 6000, 0):
            said = host.call("run").stderr
            clock.tick(60 * minutes)
            host.niya("Dev", "bot-random", pace="30d")
    assert (len(smtp.take().all_to("Ann")), "given up" in said) == (5, True)


def test_a_mail_whose_sending_cannot_be_stored_is_not_sent_on_every_tick(clock, host, monkeypatch):
    def fail(*_, **__):
        raise StoreError("The disk is full.")

    host.niya("Ann", "bot-random")
    monkeypatch.setattr(delivery, "record", fail)
    for _ in range(6):
        host.call("run")
        clock.tick(60)
    assert len(host.sent()) == 2


@pytest.mark.parametrize("remedy", ["resend", "reply"])
def test_a_mail_refused_for_good_waits_for_somebody_to_act(clock, host, turn, smtp, remedy):
    smtp.refuse["DATA", "ben@example.com"] = "554 5.7.1 Message rejected"
    ben = host.sql("SELECT code FROM ticket WHERE player_id = 2")[0][0]
    with smtp.running():
        assert "pbem mail resend" in host.failing_tick(turn.reply("a1"))[0]
        assert "not getting through to Ben" in smtp.take().all_to("Ann")[-1].words
        smtp.refuse.clear()
        clock.tick(timedelta(days=4))
        host.tick()
        assert (smtp.take(), host.show()["deadlines"], host.json("status")["refused"]) == (
            [],
            [None, None],
            1,
        )
        if remedy == "resend":
            host.pbem("mail", "resend")
        host.tick(*[letter("help", From="ben@example.com", Subject=f"[{ben}]")] * (remedy == "reply"))
    assert (len(smtp.take().all_to("Ben")), bool(host.show()["deadlines"][1])) == (1, True)
