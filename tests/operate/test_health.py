"""`pbem status`."""

import pytest

from tests.support.host import on_both
from tests.support.mails import report

pytestmark = [on_both, pytest.mark.usefixtures("clock")]


def test_the_check_fails_for_a_late_tick_but_not_for_a_late_player(clock, host, wait):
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


def test_a_container_is_alive_while_it_ticks_whatever_is_quarantined(clock, host, turn):
    host.tick(turn.reply("a1"))
    host.sql("UPDATE message SET status = 'quarantined'")
    assert [host.call("status", flag).exit_code for flag in ("--check", "--alive")] == [1, 0]
    clock.tick(3600)
    assert host.call("status", "--alive").exit_code == 1
