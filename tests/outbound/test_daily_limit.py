"""Sending under `daily_mail_limit`, and after a provider's quota error."""

import pytest

from tests.support.host import on_both

pytestmark = [on_both, pytest.mark.usefixtures("clock", "one_mail_a_game")]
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


def test_after_a_quota_error_turn_mails_go_first(clock, host, turn, smtp):
    smtp.refuse |= {("RCPT", f"{name}@example.com"): QUOTA for name in ("ann", "ben")}
    with smtp.running():
        assert "quota" in host.failing_tick(turn.reply("a1"))[0]
        smtp.refuse.clear()
        clock.tick(3600)
        host.tick()
    assert [mail.kind for mail in smtp.take()] == ["turn", "receipt"]


def test_a_quota_error_for_one_reader_holds_up_no_other(host, turn, smtp):
    smtp.refuse["RCPT", "ben@example.com"] = QUOTA
    with smtp.running():
        assert "quota" in host.failing_tick(turn.reply("a1"))[0]
    assert smtp.take().kinds == [("ann", "receipt")]


@pytest.mark.slow
def test_sending_stops_at_the_daily_limit(host):
    host.set(daily_mail_limit="11")
    for _ in range(20):
        host.niya("Ann", "bot")
    assert len(host.tick()) == 11
