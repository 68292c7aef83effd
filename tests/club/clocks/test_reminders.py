from collections import Counter
from datetime import timedelta

import pytest

from tests.support.host import START

pytestmark = pytest.mark.usefixtures("clock")
SECOND = timedelta(seconds=1)


def test_reminders_go_at_half_the_pace_and_with_a_sixth_left_and_once_each(clock, host, turn):
    assert "Move by Fri 15 Jan, 09:00 (UTC), in 7 days, or lose on time." in turn.words
    for hours, subject, words in (
        (84, "3 days 12 hours left", "a reminder"),
        (56, "28 hours left", "the last reminder"),
    ):
        clock.tick(timedelta(hours=hours) - SECOND)
        assert host.tick() == []
        clock.tick(SECOND)
        (mail,) = host.tick()
        assert (mail.kind, mail.address) == ("reminder", "ann@example.com")
        assert subject in mail.subject
        assert f"{words}. Move by Fri 15 Jan, 09:00 (UTC)" in mail.words
        assert host.tick() == []


def test_a_reminder_can_be_answered_with_the_move(clock, host, turn):
    clock.tick(timedelta(days=4))
    host.tick(host.tick().to("Ann").reply("a1"))
    assert (host.steps(), host.show()["deadlines"]) == (["a1"], [None, "2100-01-19T09:00:00Z"])


def test_a_move_that_is_waiting_comes_before_its_reminder(clock, host, turn):
    clock.tick(timedelta(days=4))
    assert host.tick(turn.reply("a1")).kinds == [("ann", "receipt"), ("ben", "turn")]


def test_after_an_outage_only_the_last_reminder_goes(clock, host, turn):
    clock.tick(timedelta(days=9))
    mail = host.tick().to("Ann")
    assert "the last reminder. Your move was due on Fri 15 Jan" in mail.words
    assert host.tick() == []


def test_the_clock_starts_when_the_mail_leaves(clock, host):
    host.niya("Ann", "Ben", pace="36h")
    host.set(outbox="sendmail:/no/such/program")
    host.failing_tick()
    clock.tick(timedelta(days=3))
    assert host.show()["deadlines"] == [None, None]
    host.set(outbox="maildir:outbox")
    assert "Move by Tue 12 Jan, 21:00 (UTC), in 36 hours" in host.tick().to("Ann").words
    assert host.show()["deadlines"] == ["2100-01-12T21:00:00Z", None]


def test_questions_and_refusals_do_not_move_the_deadline(clock, host, turn):
    clock.tick(timedelta(days=1))
    assert "Fri 15 Jan, 09:00 (UTC), in 6 days" in host.tick(turn.reply("b2; board")).to("Ann").words
    assert host.show()["deadlines"] == ["2100-01-15T09:00:00Z", None]


@pytest.mark.parametrize("outbox", ["sendmail:/no/such/program", "sendmail:false"])
def test_a_reminder_that_could_not_leave_is_dropped_once_the_move_is_in(clock, host, turn, outbox):
    clock.tick(timedelta(days=4))
    host.set(outbox=outbox)
    host.failing_tick()
    clock.tick(timedelta(hours=1))
    host.set(outbox="maildir:outbox")
    assert host.tick(turn.reply("a1")).kinds == [("ann", "receipt"), ("ben", "turn")]


def test_a_game_without_a_pace_has_no_reminders(clock, host):
    host.niya("Ann", "Ben", pace="none")
    assert "no time limit" in host.tick().to("Ann").words
    clock.tick(timedelta(days=80))
    assert (host.tick(), host.show()["deadlines"]) == ([], [None, None])


def test_a_reminder_holds_all_that_the_turn_mail_did(clock, host):
    host.new("takenoko", "Ann", "Ben")
    turn = host.tick().to("Ann")
    clock.tick(timedelta(days=4))
    reminder = host.tick().to("Ann")
    board = turn.text[turn.text.index("(5)") : turn.text.index("It is your move")]
    steps = turn.text[turn.text.index("The actions open") : turn.text.index("The first to claim")]
    assert (board in reminder.text, steps in reminder.text, reminder.pictures) == (True, True, turn.pictures)
    assert set(reminder.links) == set(turn.links)


@pytest.mark.slow
def test_a_game_that_waits_reminds_ever_more_seldom_and_then_no_more(host, wait):
    host.niya("Ann", "Ben", pace="6d", timeout="wait")
    assert "Please move by" in host.tick().to("Ann").words
    mails = wait(days=80)
    assert [(mail.kind, (mail.date - START).days) for mail in mails] == [
        ("reminder", day) for day in (3, 5, 9, 18, 36)
    ]
    assert not any("last reminder" in mail.words or "lose on time" in mail.words for mail in mails)
    assert host.show()["status"] == "active"


@pytest.mark.slow
def test_a_player_late_in_many_games_gets_three_reminders_a_day_and_is_still_warned_of_each(host, wait):
    games = [host.niya("Ann", "Ben") for _ in range(7)]
    host.tick()
    halfway = wait(days=4).all_to("Ann")
    assert [mail.kind for mail in halfway] == ["reminder"] * 3
    assert all(f"Niya #{game}" in halfway[0].words + halfway[0].subject for game in games)
    mails = wait(days=6).all_to("Ann")
    warnings = {mail.game: mail.date for mail in mails if "the last reminder" in mail.words}
    assert sorted(Counter(warnings.values()).values()) == [1, 3, 3]
    lost = {mail.game: mail.date for mail in mails if mail.kind == "result"}
    assert all(lost[game] - warnings[game] >= timedelta(hours=28) for game in games)


@pytest.mark.slow
def test_quick_games_take_no_place_from_a_slow_games_warning(host, wait):
    host.niya("Ann", "Ben", pace="6d")
    host.tick()
    wait(days=4, hours=12)
    for _ in range(3):
        host.niya("Ann", "Cleo", pace="12h", timeout="wait")
    host.tick()
    wait(hours=6)
    assert [mail.game for mail in wait(hours=6) if "the last reminder" in mail.words] == [1]
