"""Vacations, extensions, time zones and quiet hours. It is Friday 8 January 2100, 09:00 UTC."""

from datetime import date, timedelta

import pytest

from pbem.errors import PbemError
from pbem.parsing.dates import days_meant
from pbem.times.durations import read_duration
from pbem.times.zone_names import zones_called
from pbem.times.zones import read_quiet
from tests.support.mails import letter

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.slow
def test_a_vacation_freezes_the_time_left_and_tells_the_opponents(host, turn, wait):
    wait(days=2)
    mails = host.tick(turn.reply("Vacation for 10 days, thanks!"))
    assert "stand still until Wed 20 Jan, 09:00 (UTC)" in mails.to("Ann").words
    assert "You have 20 days of vacation left" in mails.to("Ann").words
    assert "Ann is on vacation until Wed 20 Jan" in mails.to("Ben").words
    assert (host.show()["deadlines"], wait(days=10, seconds=-1)) == ([None, None], [])
    back = wait(seconds=1).to("Ann")
    assert (back.kind, host.show()["deadlines"][0]) == ("turn", "2100-01-25T09:00:00Z")


@pytest.mark.slow
def test_a_turn_that_comes_during_a_vacation_waits_and_can_be_played(host, turn, wait):
    ben = host.tick(letter("#1 board", From="ben@example.com")).to("Ben")
    host.tick(ben.reply("vacation until 20 Jan"))
    away = host.tick(turn.reply("a1")).to("Ben")
    assert "Your clock stands still while you are away. You have 7 days left." in away.words
    assert wait(days=9) == []
    assert host.tick(away.reply("b1")).kinds == [("ann", "turn"), ("ben", "receipt")]


@pytest.mark.slow
def test_unused_days_come_back_and_a_new_year_brings_new_ones(clock, host, turn, wait):
    host.tick(turn.reply("vacation 30d"))
    wait(days=4)
    assert "You have 26 days of vacation" in host.tick(turn.reply("vacation off")).to("Ann").words
    assert "only 26 days of vacation left" in host.tick(turn.reply("vacation 4 weeks")).to("Ann").words
    host.pbem("game", "cancel", 1)
    clock.tick(timedelta(days=360))
    host.tick()
    assert "You have 30 days of vacation" in host.tick(letter("vacation")).to("Ann").words


def test_the_operator_sets_the_days_of_vacation(host, turn):
    with (host.home / "pbem.toml").open("a") as file:
        file.write("vacation_days = 0\n")
    assert "You have no vacation left" in host.tick(turn.reply("vacation 1d")).to("Ann").words


@pytest.mark.slow
def test_short_vacations_never_refill_a_clock(host, turn, wait):
    wait(days=6, hours=22)
    for _ in range(3):
        host.tick(turn.reply("vacation 1h"))
        wait(hours=1)
    assert host.show()["deadlines"][0] == "2100-01-15T12:00:00Z"
    wait(hours=6)
    assert host.record()["ended_by"] == "timeout"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("vacation until 3/4", 'whether "vacation until 3/4" means 4 Mar or 3 Apr'),
        ("vacation until next saturday", "means 9 Jan or 16 Jan"),
        ("vacation 10", "could not read"),
        ("vacation 1m", "could not read"),
        ("vacation until 31 Feb", "could not read"),
        ("vacation until 2099-12-24", "could not read"),
        ("vacation until 9999-12-31", "could not read"),
        ("vacation 9999 months", "only 30 days"),
        ("vacation until 5 Jan", "would take 362 days"),
        ("vacation from 10 Jan to 20 Jan", "from the moment you send it"),
        ("vacation next week", "could not read"),
        ("extend 2d", "No other player's clock runs"),
        ("set timezone IST", "means Asia/Kolkata, Europe/Dublin or Asia/Jerusalem"),
        ("set timezone ../../etc/passwd", "Give a city"),
        ("set quiet 7-6", "for 14 hours at most"),
    ],
)
@pytest.mark.slow
def test_what_is_not_clear_is_asked_back(host, turn, words, said):
    player, game = host.player("Ann"), host.show()
    assert said in host.tick(turn.reply(words)).to("Ann").words
    heard = {"last_heard_at": "2100-01-08T09:00:00Z", "gone_quiet": False}
    assert (host.player("Ann"), host.show()) == (player | heard, game)


def test_a_vacation_without_a_ticket_waits_for_a_yes_and_talk_of_one_does_nothing(host, turn):
    host.tick(turn.reply("Vacation was lovely.\nboard"))
    question = host.tick(letter("", Subject="vacation 3d")).to("Ann")
    assert (question.kind, host.player("Ann")["away_until"]) == ("confirmation", None)
    host.tick(question.reply("yes"))
    assert host.player("Ann")["away_until"] == "2100-01-11T09:00:00Z"


@pytest.mark.slow
def test_extend_gives_time_to_the_others_and_the_new_deadline_gets_its_warning(host, turn, wait):
    receipt = host.tick(turn.reply("a1")).to("Ann")
    wait(days=6)
    mails = host.tick(receipt.reply("extend by 3 days"))
    assert "Thanks to Ann, you have 3 days more" in mails.to("Ben").words
    assert host.show()["deadlines"] == [None, "2100-01-18T09:00:00Z"]
    assert host.record()["log"] == [
        {"kind": "extension", "seat": 1, "after": 1, "detail": {"seconds": 259200, "by": 0}}
    ]
    assert ["the last reminder" in mail.words for mail in wait(days=4)] == [True]
    assert "one turn is 30 days in all" in host.tick(receipt.reply("#1 extend 4 weeks")).to("Ann").words


def test_deadlines_go_by_the_clock_on_the_players_own_mail_until_they_set_a_zone(host, turn):
    def deadline(words, date, **headers):
        return (
            host.tick(turn.reply(words, Date=f"Fri, 08 Jan 2100 09:00:00 {date}", **headers)).to("Ann").words
        )

    assert "Fri 15 Jan, 14:30 (UTC+5:30)" in deadline("board", "+0530")
    assert "(UTC+5:30)" in deadline("board", "-0000")
    assert "(UTC+5:30)" in host.tick(letter("board", Date="Fri, 08 Jan 2100 09:00:00 -0800")).to("Ann").words
    assert "Fri 15 Jan, 04:00 (America/New_York)" in deadline("Set my time zone to New York.", "+0530")
    assert "Fri 15 Jan, 01:00 (UTC-8)" in deadline("set timezone auto", "-0800")


def test_summer_time_moves_no_deadline(clock, host):
    clock.move_to("2100-03-25 09:00Z")
    host.niya("Ann", "Ben")
    mail = host.tick(host.tick().to("Ann").reply("set timezone Europe/Paris")).to("Ann")
    assert "It is Thu 25 Mar, 10:00 (Europe/Paris)" in mail.words
    assert "Thu 1 Apr, 11:00 (Europe/Paris), in 7 days" in mail.words
    assert host.show()["deadlines"][0] == "2100-04-01T09:00:00Z"


def test_quiet_hours_hold_mail_and_its_clock_but_not_answers(host, turn, wait):
    receipt = host.tick(turn.reply("set timezone +2\nset quiet 22-7\na1"))
    wait(hours=12)
    assert host.tick(receipt.to("Ben").reply("b1")).kinds == [("ben", "receipt")]
    assert (host.show()["deadlines"], wait(hours=8, seconds=-1)) == ([None, None], [])
    morning = wait(seconds=1).to("Ann")
    assert "Move by Sat 16 Jan, 07:00 (UTC+2)" in morning.words
    wait(hours=17)
    assert host.tick(morning.reply("board")).kinds == [("ann", "info")]


def test_a_forged_mail_starts_no_clock_in_quiet_hours(host, turn, wait):
    ben = host.tick(turn.reply("set quiet 10-23\na1")).to("Ben")
    wait(hours=2)
    host.tick(ben.reply("b1"))
    assert host.tick(letter("lobby")).kinds == [("ann", "info")]
    assert host.show()["deadlines"] == [None, None]


def test_changing_quiet_hours_cannot_put_a_turn_off(host, turn, wait):
    mails = host.tick(turn.reply("set quiet 10-23\na1"))
    wait(hours=2)
    host.tick(mails.to("Ben").reply("b1"))
    assert host.tick(mails.to("Ann").reply("set quiet 11-24")).kinds == [("ann", "turn")]


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("3 days", 72),
        ("36h", 36),
        ("a week", 168),
        ("Two weeks", 336),
        ("1d12h", 36),
        ("1 day and 2 hours", 26),
        ("1.5d", 36),
        ("2 wks", 336),
        ("a fortnight", 336),
    ],
)
def test_lengths_of_time(text, hours):
    assert read_duration(text) == timedelta(hours=hours)


@pytest.mark.parametrize(
    "text", ["", "3", "3m", "d", "-2d", "2d 3d", "soon", "3 days late", "1,5d", "99999999d"]
)
def test_what_is_no_length_of_time(text):
    with pytest.raises(PbemError, match="not a length of time"):
        read_duration(text)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        *(
            (text, ["2100-01-15"])
            for text in ("15 Jan", "January 15th", "the 15th of jan.", "15/1", "1/15", "15.01.2100")
        ),
        *((text, ["2100-01-15"]) for text in ("friday", "next friday", "Fri, 15 Jan", "2100-01-15")),
        ("the 20th", ["2100-01-20"]),
        ("5th", ["2100-02-05"]),
        ("5 jan", ["2101-01-05"]),
        ("tomorrow", ["2100-01-09"]),
        ("4/4", ["2100-04-04"]),
        ("3.4.", ["2100-03-04", "2100-04-03"]),
        *((text, []) for text in ("monday 15 jan", "32 jan", "jan", "15", "")),
    ],
)
def test_days(text, days):
    assert [str(day) for day in days_meant(text, date(2100, 1, 8))] == days


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        *(("paris", "Europe/Paris"), ("europe/paris", "Europe/Paris"), ("São Paulo", "America/Sao_Paulo")),
        *(("mumbai", "Asia/Kolkata"), ("pacific time", "America/Los_Angeles"), ("utc", "UTC"), ("+0", "UTC")),
        *(
            ("gmt-5", "UTC-5"),
            ("paris, france", "Europe/Paris"),
            ("eastern standard time", "America/New_York"),
            ("us pacific", "America/Los_Angeles"),
            ("+05:45", "UTC+5:45"),
            ("utc +0530", "UTC+5:30"),
            ("istanbul", "Asia/Istanbul"),
        ),
    ],
)
def test_zones(text, zone):
    assert zones_called(text) == [zone]


def test_quiet_hours_as_people_write_them():
    assert {read_quiet(text) for text in ("22-7", "22:00 - 07:00", "10pm to 7am", "from 22h until 7h")} == {
        "22:00-07:00"
    }
    assert {read_quiet(text) for text in ("22", "7-7", "25-7", "13pm-7", "night")} == {None}
    spans = ("9-11pm", "11-7am", "10 p.m. to 7", "midnight-7")
    assert list(map(read_quiet, spans)) == ["21:00-23:00", "23:00-07:00", "22:00-07:00", "00:00-07:00"]


def test_a_word_about_being_away_is_asked_back_and_the_move_is_played(host, turn):
    mails = host.tick(turn.reply("a1\nI'm on vacation until 20 Jan.")).all_to("Ann")
    assert (sorted(mail.kind for mail in mails), host.steps()) == (["confirmation", "receipt"], ["a1"])
    host.tick(next(mail for mail in mails if mail.kind == "confirmation").reply("yes"))
    assert host.player("Ann")["away_until"] == "2100-01-20T23:59:00Z"


def test_a_vacation_within_an_hour_of_the_balance_is_granted(host, turn, wait):
    host.tick(turn.reply("vacation 1d"))
    wait(minutes=20)
    assert "Ann is back early" in host.tick(turn.reply("vacation off")).to("Ben").words
    host.tick(turn.reply("vacation 30d"))
    assert host.player("Ann")["away_until"] == "2100-02-07T09:00:00Z"


def test_a_vacation_over_new_year_leaves_the_new_year_whole(clock, host):
    clock.move_to("2100-12-28 09:00Z")
    mail = host.tick(host.tick(letter("help")).to("Ann").reply("vacation 20d")).to("Ann")
    clock.tick(timedelta(days=5))
    assert "You have 30 days of vacation left" in host.tick(mail.reply("vacation")).to("Ann").words


def test_many_small_extensions_are_no_flood(host, turn):
    receipt = host.tick(turn.reply("a1")).to("Ann")
    mails = [mail for _ in range(5) for mail in host.tick(receipt.reply("extend 1h"))]
    assert sorted(mail.address[0] for mail in mails) == list("aaaaabb")
    assert host.show()["deadlines"][1] == "2100-01-15T14:00:00Z"
