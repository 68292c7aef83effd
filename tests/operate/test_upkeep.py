"""The quota, pruning, status and the log."""

import pytest

from pbem.club import retention
from pbem.inbound import process
from tests.support.host import on_both
from tests.support.mails import letter, report

pytestmark = [on_both, pytest.mark.usefixtures("clock")]
QUOTA = "550 5.4.5 Daily user sending limit exceeded"


def test_under_a_daily_limit_turn_mails_go_first_and_the_rest_waits(host, wait):
    host.set(daily_mail_limit="5")
    for _ in range(6):
        host.niya("Ben", "Ann")
    assert host.tick().kinds == [("ben", "turn")] * 5
    assert (host.show(6)["deadlines"], host.json("status")["unsent"], wait(hours=23)) == ([None, None], 7, [])
    assert wait(hours=1).kinds == [("ann", "info")] * 3 + [("ben", "turn")]
    assert host.show(6)["deadlines"][0] == "2100-01-16T09:00:00Z"


def test_the_operator_hears_when_the_limit_is_near(host):
    host.set(daily_mail_limit="5", operator="op@example.org")
    for _ in range(7):
        host.niya("Ben", "Ann")
    assert "nearly used up" in host.tick().to("op@example.org").words


def test_after_a_quota_error_turn_mails_go_first(host, turn, smtp):
    smtp.refuse |= {("RCPT", f"{name}@example.com"): QUOTA for name in ("ann", "ben")}
    with smtp.running():
        assert "quota" in host.failing_tick(turn.reply("a1"))[0]
        smtp.refuse.clear()
        host.tick()
    assert [mail.kind for mail in smtp.take()] == ["turn", "receipt"]


def test_a_quota_error_for_one_reader_holds_up_no_other(host, turn, smtp):
    smtp.refuse["RCPT", "ben@example.com"] = QUOTA
    with smtp.running():
        assert "quota" in host.failing_tick(turn.reply("a1"))[0]
    assert smtp.take().kinds == [("ann", "receipt")]


def test_old_mail_and_spent_tickets_are_pruned_but_nothing_that_is_needed(clock, host, monkeypatch):
    monkeypatch.setattr(retention, "_AT_ONCE", 2)
    host.set(keep_days="31")
    host.niya("Ann", "Ben", pace="none")
    move = host.tick().to("Ann").reply("a1\nsay xyzzy")
    ben = host.tick(move, letter("resign")).to("Ben")
    host.write("Cleo", "challenge niya zoe@example.net")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(process, "admit", None)
        host.failing_tick(letter("plugh", From="dev@example.com"))
    for days in (15, 17, 15):
        clock.tick(days * 86400)
        for _ in range(8):
            host.tick()
    counts = [host.sql(f"SELECT count(*) FROM {table}")[0][0] for table in ("rawmessage", "ticket", "outbox")]
    assert (counts, host.sql("SELECT * FROM confirmation"), host.sql("SELECT * FROM tally")) == (
        [1, 1, 1],
        [],
        [],
    )
    assert (b"zoe@" in host.stored(), "plugh" in host.pbem("mail", "show", 5)) == (False, True)
    assert host.tick(move, ben.reply("b1")).kinds == [("ann", "turn"), ("ben", "receipt")]


def test_status_and_its_check(clock, host, wait):
    assert "No tick has run yet" in host.call("status", "--check").stdout
    host.niya("Ann", "Ben", pace="1d", timeout="wait")
    host.tick(report(host.tick().to("Ann")))
    wait(days=2)
    found = host.json("status")
    assert [found[key] for key in ("late_games", "bouncing", "last_tick", "problems")] == [
        [1],
        ["Ann"],
        "2100-01-10T09:00:00Z",
        [],
    ]
    assert (host.pbem("status", "--check"), "All is well" in host.pbem("status")) == (
        "OK: 1 games running.\n",
        True,
    )
    clock.tick(3600)
    checked = host.call("status", "--check")
    assert (checked.exit_code, checked.stdout.startswith("PROBLEM: No tick has run for 1 hour")) == (1, True)


def test_status_finds_an_unread_mailbox_and_stuck_mail(clock, host, turn):
    host.set(inbox="maildir:missing", outbox="sendmail:/no/such/program")
    host.post(turn.reply("a1"))
    for _ in range(2):
        host.call("run")
        clock.tick(3 * 3600)
    host.call("run")
    found = host.json("status")
    assert (found["unsent"], found["oldest_unsent"], len(found["problems"])) == (2, "2100-01-08T09:00:00Z", 2)


def test_the_log_follows_one_mail_from_its_arrival_to_its_answers(clock, host, turn, smtp):
    smtp.refuse["RCPT", "ben@example.com"] = f"451 4.7.1 Greylisted {turn.ticket}"
    with smtp.running():
        host.tick(turn.reply("a1"), letter("help", From="cleo@example.com"))
        trail = [(row["event"], row["detail"]) for row in host.json("log", 1)]
        assert trail == [
            ("arrived", "from ann@example.com: Re: Niya #1: your move, turn 1 against Ben [...]"),
            ("done", "obeyed"),
            ("sent", "receipt to ann@example.com"),
            ("unsent", "turn to ben@example.com, tried 1 time: 451 4.7.1 Greylisted ..."),
        ]
        smtp.refuse.clear()
        clock.tick(60)
        host.tick()
    assert host.json("log", "-n", 1)[0]["detail"] == "turn to ben@example.com, tried 2 times"
    assert [row["mails"] for row in host.json("log", "--player", "Cleo")] == [[2]] * 3
    assert turn.ticket not in host.pbem("log", "--game", 1)
