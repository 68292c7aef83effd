"""One mail a day holds every game that waits, and its clocks start when it leaves."""

from datetime import UTC, datetime, timedelta

import pytest

from pbem.club.restore import restart_games
from pbem.outbound import build
from pbem.times.zones import next_time_of_day, read_time_of_day
from tests.support.host import on_both
from tests.support.mails import letter, report


@pytest.fixture
def morning(clock, host):
    """Give Ann a digest at 8, and provide a function that goes to the next one and returns her mails."""
    host.pbem("player", "set", "Ann", "digest", "8")

    def next_morning():
        clock.move_to(next_time_of_day("08:00", "UTC", None, datetime.now(UTC)))
        return host.tick().all_to("Ann")

    return next_morning


def games_in(mail):
    return [part.game for part in mail.parts if part.game]


def deadline(host, game=1):
    return host.show(game)["deadlines"][0]


@pytest.mark.parametrize(
    ("written", "time"),
    [("8", "08:00"), ("at 7:30pm", "19:30"), ("noon", "12:00"), ("0", "00:00"), ("25", None), ("8-9", None)],
)
def test_the_hour_is_read_as_people_write_it(written, time):
    assert read_time_of_day(written) == time


@pytest.mark.parametrize(
    ("at", "quiet", "after", "expected"),
    [
        ("08:00", None, "2027-03-27 07:00", "2027-03-28 06:00"),
        ("02:30", None, "2027-03-27 12:00", "2027-03-28 01:30"),
        ("02:30", None, "2027-10-31 00:30", "2027-11-01 01:30"),
        ("23:00", "22:00-07:00", "2027-01-05 02:00", "2027-01-05 06:00"),
    ],
)
def test_each_day_has_one_digest_whatever_summer_time_and_quiet_hours_do(at, quiet, after, expected):
    after, expected = (datetime.fromisoformat(f"{each}Z") for each in (after, expected))
    assert next_time_of_day(at, "Europe/Paris", quiet, after) == expected


@on_both
def test_a_digest_holds_the_waiting_games_by_deadline_and_then_the_other_news(host, morning):
    host.niya("Ben", "Ann")
    host.niya("Ann", "Ben")
    host.niya("Ann", "Cleo", pace="3d")
    mails = host.tick()
    assert not mails.all_to("Ann")
    assert "We write to Ann once a day" in mails.to("Cleo").words
    assert deadline(host, 3) is None
    (digest,) = morning()
    assert (digest.kind, digest.game, games_in(digest)) == ("digest", 0, [3, 2, 1])
    assert (deadline(host, 3), deadline(host, 2)) == ("2100-01-12T08:00:00Z", "2100-01-16T08:00:00Z")
    assert morning() == []

    host.tick(mails.of("turn").reply("a1\nsay Good morning"))
    (digest,) = morning()
    assert games_in(digest) == [3, 2, 1]
    assert "Ben says: Good morning" in digest.words
    assert "This is a reminder" in digest.words
    assert deadline(host, 2) == "2100-01-16T08:00:00Z"


def test_the_last_reminder_comes_at_once_and_a_timeout_follows_it(host, morning, wait):
    host.niya("Ann", "Ben", pace="18h")
    host.tick()
    (digest,) = morning()
    assert "Turns in #1 are too short for one mail a day" in digest.words
    assert wait(hours=10).all_to("Ann") == []
    assert "This is the last reminder" in wait(hours=5).to("Ann").words
    assert wait(hours=4).kinds == [("ben", "result")]
    (digest,) = morning()
    assert list(digest.files) == ["niya-1.json"]


def test_setting_it_by_mail_explains_a_short_pace_and_turning_it_off_sends_what_waited(clock, host):
    host.niya("Ben", "Ann", pace="1d")
    host.tick()
    answer = host.write("Ann", "set digest 8pm").to("Ann")
    assert "one mail a day, at 20:00" in answer.words
    assert "Turns in #1 are too short" in answer.words
    assert host.player("Ann")["digest"] == "20:00"
    host.pbem("game", "move", 1, "Ben", "a1")
    assert not host.tick().all_to("Ann")
    assert host.write("Ann", "set digest off").kinds == [("ann", "info"), ("ann", "turn")]


def test_changing_the_hour_again_and_again_holds_no_game_for_over_a_day(clock, host, morning):
    host.niya("Ann", "Ben")
    host.tick()
    for hour in (7, 15, 23):
        clock.tick(timedelta(hours=8))
        host.pbem("player", "set", "Ann", "digest", hour)
        host.tick()
    assert deadline(host) is not None


def test_a_mail_without_a_ticket_starts_no_clock_before_the_digest(host, morning):
    host.niya("Ann", "Ben")
    host.tick()
    assert host.tick(letter("next")).to("Ann").kind == "turn"
    assert deadline(host) is None
    (digest,) = morning()
    assert "has begun" in digest.words
    assert deadline(host) == "2100-01-16T08:00:00Z"
    assert "digest to ann@example.com" in host.pbem("log", "--game", 1)


def test_a_digest_waits_for_a_bots_move_and_shows_it(clock, host, morning):
    host.niya("Ann", "Ben")
    host.tick()
    host.niya("bot-easy", "Ann")
    (digest,) = morning()
    assert "It is your move in #1 and #2." in digest.words


def test_a_digest_that_was_not_accepted_starts_no_clock_and_is_brought_up_to_date(clock, host, morning, smtp):
    host.niya("Ann", "Ben")
    host.niya("Cleo", "Ann")
    smtp.refuse["RCPT", "ann@example.com"] = "451 4.7.1 Greylisted"
    with smtp.running():
        host.tick()
        morning()
        assert deadline(host) is None
        smtp.refuse.clear()
        host.pbem("game", "move", 2, "Cleo", "a1")
        host.tick()
        clock.tick(timedelta(hours=2))
        host.tick()
        (digest,) = [mail for mail in smtp.take() if mail.address == "ann@example.com"]
    assert "It is your move in #1 and #2." in digest.words
    assert digest.words.count("has begun") == 2


def test_a_digest_that_bounces_through_our_fault_stops_its_clocks_and_is_sent_again(clock, host, morning):
    host.niya("Ann", "Ben")
    host.niya("Ann", "Cleo")
    host.tick()
    (digest,) = morning()
    host.tick(report(digest, "5.7.26", words="550 5.7.26 Unauthenticated email is not accepted"))
    assert [deadline(host, game) for game in (1, 2)] == [None, None]
    clock.tick(timedelta(hours=1))
    assert host.tick().to("Ann").ticket == digest.ticket
    assert deadline(host, 2) == "2100-01-16T09:00:00Z"


def test_an_undo_or_a_replacement_while_news_waits_leaves_nothing_stale(host, morning):
    for game in (host.niya("Ben", "Ann"), host.niya("Cleo", "Ann")):
        host.pbem("game", "move", game, ("Ben", "Cleo")[game - 1], "a1")
    host.tick()
    host.pbem("game", "undo", 1)
    host.pbem("game", "replace", 2, "Ann", "Dev")
    host.tick()
    (digest,) = morning()
    assert games_in(digest) == [1]
    assert "your move" not in digest.words
    assert "Dev" in digest.words


def test_talk_that_waits_outlasts_a_restore(host, morning):
    host.niya("Ben", "Ann")
    host.tick(host.tick().to("Ben").reply("a1\nsay Remember me"))
    with host.transaction() as context:
        restart_games(context)
    host.tick()
    (digest,) = morning()
    assert "Remember me" in digest.words
    assert "It is your move in #1." in digest.words


def test_deleting_a_player_erases_their_talk_from_digests(host, morning):
    host.niya("Ben", "Ann")
    host.tick(host.tick().to("Ben").reply("a1\nsay Xylophones"))
    assert "Xylophones" in morning()[0].words
    host.pbem("player", "delete", "Ben", "--yes")
    assert b"xylophones" not in host.stored()


@pytest.mark.slow
def test_a_long_digest_is_split_and_each_ticket_proves_its_own_games(host, morning):
    games = [host.niya("Ann", "bot-easy") for _ in range(16)]
    host.tick()
    first, *others = sorted(morning(), key=games_in)
    assert f"(mail 1 of {len(others) + 1})" in first.subject
    assert [game for mail in (first, *others) for game in games_in(mail)] == games
    assert host.tick(first.reply("#1 a1\n#16 a1")).to("Ann").kind == "confirmation"
    assert (host.steps(1)[0], host.steps(16)) == ("a1", [])


def test_a_text_reader_gets_the_boards_and_no_html(host, morning):
    host.pbem("player", "set", "Ann", "format", "text")
    host.niya("Ann", "Ben")
    host.new("samurai", "Ann", "Ben")
    host.tick()
    (digest,) = morning()
    assert (games_in(digest), digest.html, digest.pictures) == ([1, 2], "", {})
    assert "[iris sun]" in digest.text


def test_a_game_whose_mail_cannot_be_built_holds_up_no_other(clock, host, morning, monkeypatch):
    def broken(context, notice, player, game_id, seat):
        assert (player.name, game_id) != ("Ann", 2)
        return complete(context, notice, player, game_id, seat)

    complete = build.complete_for_player
    monkeypatch.setattr(build, "complete_for_player", broken)
    host.niya("Ann", "Ben")
    host.niya("Ann", "Cleo")
    host.tick()
    for hours in (23, 1):
        clock.tick(timedelta(hours=hours))
        host.call("run")
    assert host.sent().to("Ann").game == 1


def test_three_new_games_open_in_one_mail(clock, host):
    host.niya("Ben", "Ann")
    host.niya("Ann", "Cleo")
    host.niya("bot-easy", "Ann")
    mails = host.tick()
    assert (mails.to("Ann").kind, games_in(mails.to("Ann")), mails.to("Ben").game) == ("turn", [2, 3, 1], 1)
    assert deadline(host, 2) == "2100-01-15T09:00:00Z"


@pytest.mark.slow
def test_a_receipt_says_what_else_waits_and_next_sends_the_most_pressing(clock, host, turn):
    host.niya("Ann", "Cleo")
    host.niya("Ann", "Dev", pace="2d")
    host.tick()
    receipt = host.tick(turn.reply("a1")).to("Ann")
    assert '2 other games wait for you: reply "next" to get #3.' in receipt.words
    pressing = host.tick(receipt.reply("next")).to("Ann")
    assert (pressing.kind, pressing.game) == ("turn", 3)
    assert host.tick(pressing.reply("a1\nnext")).of("receipt").game == 3
    assert "No game waits" in host.tick(letter("next", From="cleo@example.com")).to("Cleo").subject
