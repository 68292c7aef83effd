"""Games here have a pace of six days: the last reminder goes after five, and its sixth is a day."""

from datetime import timedelta

import pytest

from pbem.club.play.queries import seat_of
from pbem.mail.incoming import ParsedMessage
from pbem.store.tables import Auto
from tests.support.mails import letter, report

pytestmark = pytest.mark.usefixtures("clock")
THREE = ("Ann", "Ben", "Cleo")


@pytest.fixture
def turn(host):
    host.niya("Ann", "Ben", pace="6d")
    return host.tick().to("Ann")


@pytest.fixture
def warning(turn, wait):
    return wait(days=5)[-1]


def tricks(host, *names, **options):
    """The first turn mail after the calls. A day is the pace."""
    host.new("tricks", *names, pace="1d", **options)
    calls = host.tick()
    return host.tick(*(calls.to(name).reply("call 1") for name in names)).to(names[0])


def play(host, mail):
    name = mail.address.partition("@")[0]
    return host.tick(mail.reply(f"lay {host.show(1, name)['view']['hand'][0]}; end"))


def test_a_warned_player_forfeits_once_the_deadline_has_passed(host, warning, wait):
    assert "the last reminder. Move by Thu 14 Jan, 09:00 (UTC), in 1 day, or lose on time" in warning.words
    assert wait(days=1) == []
    mails = wait(seconds=1)
    assert mails.kinds == [("ann", "result"), ("ben", "result")]
    assert (
        "you won against Ann on time" in mails.to("Ben").subject,
        "You ran out of time" in mails.to("Ann").words,
    ) == (True, True)
    record = host.record()
    assert (record["ended_by"], record["winners"], host.log()) == ("timeout", [1], [("timeout", 0)])
    host.verify()
    assert "is over for you" in host.tick(warning.reply("a1")).to("Ann").words


def test_a_move_counts_until_its_timeout_has_fired(clock, host, warning):
    clock.tick(timedelta(days=1, hours=-1))
    host.tick()
    clock.tick(timedelta(hours=5))
    assert host.tick(warning.reply("a1")).kinds == [("ann", "receipt"), ("ben", "turn")]


def test_after_an_outage_the_deadline_stands_but_the_warning_gets_its_full_time(clock, host, turn, wait):
    clock.tick(timedelta(days=20))
    warning = host.tick().to("Ann")
    assert (
        "was due on Thu 14 Jan, 09:00 (UTC). Move by Fri 29 Jan, 09:00 (UTC), in 1 day, or lose"
        in warning.words
    )
    assert host.show()["deadlines"][0] == "2100-01-14T09:00:00Z"
    assert wait(days=1, seconds=-1) == []
    assert wait(seconds=1).kinds == [("ann", "result"), ("ben", "result")]


def test_a_day_without_a_collect_earns_one_more_warning_and_only_one(clock, host, warning):
    clock.tick(timedelta(days=2))
    assert "one more reminder" in host.tick().to("Ann").words
    clock.tick(timedelta(days=2))
    assert host.tick().kinds == [("ann", "result"), ("ben", "result")]


@pytest.mark.slow
def test_nobody_is_timed_out_while_the_mailbox_cannot_be_read(clock, host, warning, wait):
    host.set(inbox="maildir:missing")
    mails = []
    for _ in range(6):
        clock.tick(timedelta(hours=12))
        mails += host.failing_tick()[1]
    assert [(mail.address, "Ann gets more time" in mail.subject) for mail in mails] == [
        ("ben@example.com", True)
    ]
    host.set(inbox="maildir:inbox")
    again = wait(minutes=1).to("Ann")
    assert (again.kind, wait(hours=23)) == ("reminder", [])
    assert host.tick(warning.reply("a1")).kinds == [("ann", "receipt"), ("ben", "turn")]


@pytest.mark.slow
def test_nobody_is_timed_out_while_the_warning_cannot_be_sent(clock, host, turn, wait):
    host.set(outbox="sendmail:false")
    for _ in range(24):
        clock.tick(timedelta(hours=12))
        host.call("run")
    host.set(outbox="maildir:outbox")
    assert [mail.kind for mail in wait(hours=2)] == ["reminder"]
    assert (wait(hours=23), wait(hours=1).kinds) == ([], [("ann", "result"), ("ben", "result")])


def test_nobody_is_timed_out_while_the_refusal_of_their_move_cannot_be_sent(clock, host, warning, wait):
    host.set(outbox="sendmail:/no/such/program")
    host.failing_tick(warning.reply("b2"))
    for _ in range(4):
        clock.tick(timedelta(hours=12))
        host.failing_tick()
    host.set(outbox="maildir:outbox")
    refusal = wait(minutes=1).to("Ann")
    assert (refusal.kind, wait(hours=23)) == ("refusal", [])
    assert host.tick(refusal.reply("a1")).kinds == [("ann", "receipt"), ("ben", "turn")]


def test_nobody_is_timed_out_while_mail_waits_to_be_processed(clock, host, warning, wait, monkeypatch):
    wait(hours=23)
    with monkeypatch.context() as patch:
        patch.setattr("pbem.inbound.process._mark_started", lambda *_: 1 / 0)
        clock.tick(timedelta(hours=2))
        assert host.failing_tick(warning.reply("a1"))[1] == []
    assert host.tick().kinds == [("ann", "receipt"), ("ben", "turn")]


@pytest.mark.parametrize("broken", ["own_lines", "tickets"])
@pytest.mark.slow
def test_a_quarantined_move_holds_the_clock_even_if_its_ticket_cannot_be_read(
    host, warning, wait, monkeypatch, broken
):
    with monkeypatch.context() as patch:
        patch.setattr(ParsedMessage, broken, property(lambda _: 1 / 0))
        host.post(warning.reply("a1"))
        assert "quarantined" in host.call("run").stderr
    assert "The time for Ann would have run out" in wait(days=10).to("Ben").words
    assert (host.show()["status"], host.show()["deadlines"]) == ("active", [None, None])
    host.pbem("mail", "retry")
    assert host.steps() == ["a1"]


def test_a_system_clock_that_jumps_ahead_and_back_costs_nobody(clock, host, turn, wait):
    clock.tick(timedelta(days=400))
    host.tick()
    clock.tick(timedelta(days=-399))
    said, mails = host.failing_tick()
    assert "The system clock has jumped" in said
    assert "starts afresh" in mails.to("Ann").words
    assert host.show()["deadlines"][0] == "2100-01-15T09:00:00Z"
    assert [mail.kind for mail in wait(days=6)] == ["reminder", "reminder"]
    assert wait(minutes=1).kinds == [("ann", "result"), ("ben", "result")]


def test_a_system_clock_that_jumps_back_and_ahead_costs_nobody(clock, host, turn):
    clock.tick(timedelta(days=-3000))
    host.tick(host.failing_tick()[1].to("Ann").reply("a1"))
    clock.tick(timedelta(days=3001))
    assert host.failing_tick()[1].kinds == [("ben", "turn")]
    assert host.show()["deadlines"] == [None, "2100-01-15T09:00:00Z"]


def test_stopping_the_mail_stalls_nothing(host, turn, wait):
    host.tick(turn.reply("stop"))
    assert wait(days=6, minutes=1).kinds == [("ben", "result")]


def test_questions_and_a_half_played_turn_stall_nothing(host, wait):
    first = tricks(host, "Ann", "Ben")
    wait(hours=19, minutes=59)
    host.post(first.reply("draw"))
    more = wait(minutes=1).to("Ann")
    assert "the last reminder" in more.words
    host.tick(more.reply("board"))
    wait(hours=4, minutes=1)
    assert host.record()["ended_by"] == "timeout"


def test_seats_that_move_at_once_are_timed_one_by_one(host, wait):
    host.new("tricks", *THREE, pace="1d")
    calls = host.tick()
    host.tick(calls.to("Ann").reply("call 1"), calls.to("Ben").reply("vacation 5d"))
    wait(days=2)
    assert (host.log(), host.show()["to_move"]) == ([("caretaker", 2)], [1])


def test_nobody_wins_a_game_in_which_both_are_late_at_once(host, wait):
    host.new("tricks", "Ann", "Ben", pace="1d")
    host.tick()
    assert all("no winner" in mail.words for mail in wait(days=2) if mail.kind == "result")
    assert (host.show()["status"], host.record()["ended_by"]) == ("cancelled", "timeout")
    host.verify()


@pytest.mark.slow
def test_one_who_forfeits_at_three_seats_is_last_and_a_bot_plays_on(host, wait):
    tricks(host, *THREE, timeout="forfeit")
    mails = wait(days=1, hours=4, seconds=1)
    assert "you are out of this game" in mails.all_to("Ann")[-1].words
    assert "A bot plays for Ann, who ran out of time." in mails.to("Ben").words
    while turn := next((mail for mail in mails if mail.kind == "turn"), None):
        mails = play(host, turn)
    assert (host.record()["ranks"][0], host.record()["ended_by"]) == (3, "rules")
    host.verify()


def test_a_caretaker_plays_the_missed_turn_and_the_seat_stays_the_players(host, wait):
    assert "or a bot plays for you" in tricks(host, *THREE).words
    mails = wait(days=1, hours=4, seconds=1)
    assert "a bot has played that turn for you" in mails.all_to("Ann")[-1].words
    assert "A bot stood in for Ann" in mails.to("Ben").words
    mails = play(host, play(host, mails.to("Ben")).to("Cleo"))
    assert (mails.to("Ann").kind, host.log()) == ("turn", [("caretaker", 0)])


@pytest.mark.slow
def test_after_three_missed_turns_the_bot_keeps_the_seat_until_the_player_replies(host, wait):
    host.niya("Ann", "Ben", pace="1d", timeout="caretaker", wins=9)
    mails = host.tick()

    def ben_moves():
        turn = host.tick(letter("#1 board", From="ben@example.com")).to("Ben")
        return host.tick(turn.reply(host.show(1, "Ben")["legal"][0]))

    for missed in (1, 2, 3):
        mails = wait(days=1, hours=4, seconds=1)
        assert host.log() == [("caretaker", 0)] * missed
        answers = ben_moves()
    kept = mails.all_to("Ann")[-1]
    assert "a bot plays for you until you reply" in kept.subject
    assert (answers.kinds, "without waiting" in answers.to("Ben").words) == ([("ben", "turn")], True)
    assert "the bot has stopped playing" in host.tick(kept.reply("Sorry, I was ill!")).to("Ann").words
    assert ben_moves().kinds == [("ann", "turn"), ("ben", "receipt")]


@pytest.mark.slow
def test_the_reserve_spends_itself_and_lasts_for_the_whole_game(clock, host, wait):
    host.niya("Ann", "Ben", pace="6d", reserve="3d")
    turn = host.tick().to("Ann")
    assert "After that you have 3 days of extra time, and then you lose on time." in turn.words
    assert not any("last reminder" in mail.words for mail in wait(days=7, hours=12))
    clock.tick(timedelta(hours=12))
    host.post(turn.reply("a1"))
    clock.tick(timedelta(hours=20))  # in our mailbox, which is not her time
    host.tick(host.tick().to("Ben").reply("b1"))
    assert host.show()["reserves"] == [24 * 3600, 3 * 24 * 3600]
    warning = wait(days=6)[-1]
    assert ("the last reminder" in warning.words, "using up your extra time" in warning.words) == (
        True,
        True,
    )
    assert (wait(hours=23), wait(hours=1).kinds) == ([], [("ann", "result"), ("ben", "result")])


def test_an_untouched_game_is_cancelled_after_90_days_and_a_warning(clock, host, wait):
    host.niya("Ann", "Ben", pace="none")
    host.tick()
    clock.tick(timedelta(days=83, seconds=-1))
    assert host.tick() == []
    warnings = wait(seconds=1)
    assert [warnings.to(name).subject.partition(" [")[0] for name in ("Ann", "Ben")] == [
        "Niya #1: your move, or the game is cancelled in a week",
        "Niya #1: to be cancelled in a week",
    ]
    assert wait(days=7, seconds=-1) == []
    assert wait(seconds=1).kinds == [("ann", "result"), ("ben", "result")]
    assert (host.show()["status"], host.show()["winners"], host.show()["to_move"]) == ("cancelled", [], [])
    host.verify()


def test_a_reply_to_that_warning_keeps_the_game(clock, host, wait):
    host.niya("Ann", "Ben", pace="none")
    host.tick()
    clock.tick(timedelta(days=200))
    host.tick(host.tick().to("Ben").reply("I still want this one"))
    clock.tick(timedelta(days=80))
    assert (host.tick(), host.show()["status"]) == ([], "active")


def test_a_pace_of_more_than_90_days_is_not_idleness(clock, host):
    host.niya("Ann", "Ben", pace="300d")
    assert "Move by Thu 4 Nov, 09:00" in host.tick().to("Ann").words
    for _ in range(14):
        clock.tick(timedelta(days=10))
        assert host.tick() == []


def test_the_operator_can_change_the_defaults(host):
    host.set(default_pace="2 days", default_timeout="wait")
    assert host.show(host.niya("Ann", "Ben"))["options"] | {"garden": ""} == {
        "garden": "",
        "pace": "2 days",
        "timeout": "wait",
    }
    assert host.show(host.niya("Ann", "Ben", timeout="Caretaker"))["timeout"] == "caretaker"
    assert "choose forfeit, caretaker or wait" in host.fails(
        "game", "new", "niya", "Ann", "Ben", "-otimeout=forfiet"
    )


@pytest.mark.slow
def test_after_a_pause_the_timeout_needs_a_fresh_warning(clock, host, warning, wait):
    wait(hours=23, minutes=50)
    host.post(warning.reply("a1"))
    host.pbem("game", "pause", 1)
    wait(hours=1)
    host.pbem("game", "resume", 1)
    assert ["the last reminder" in mail.words for mail in wait(hours=13).all_to("Ann")] == [False, True]
    assert wait(hours=23) == []


@pytest.mark.slow
def test_a_vacation_that_ends_at_night_with_minutes_left_earns_a_fresh_warning(host, warning, wait):
    wait(hours=23, minutes=45)
    host.tick(warning.reply("vacation 3d"))
    wait(days=3)
    assert "the last reminder" in wait(hours=12).to("Ann").words
    assert host.show()["status"] == "active"


def test_a_mail_that_bounces_because_of_our_sender_starts_no_clock(host, turn, wait):
    host.set(operator="op@example.org")
    words = "Unauthenticated email from example.org is not accepted due to domain's DMARC policy"
    told = host.tick(report(turn, status="5.7.26", words=words)).to("op@example.org")
    assert "our sender was not trusted" in told.words
    assert (host.show()["deadlines"], host.player("Ann")["bouncing"]) == ([None, None], False)
    assert wait(hours=1).to("Ann").ticket == turn.ticket


@pytest.mark.slow
def test_forged_bounces_stall_a_turn_for_five_days_and_no_more(host, turn, wait):
    for _ in range(6):
        wait(hours=30)
        bounce = report(turn, status="5.4.5", words="Daily user sending limit exceeded")
        turn = host.tick(bounce, turn.reply("board")).all_to("Ann")[-1]
    assert host.show()["deadlines"][0] == "2100-01-19T09:00:00Z"


@pytest.mark.slow
def test_a_jump_of_the_system_clock_does_not_end_a_vacation(clock, host, turn, wait):
    host.tick(turn.reply("vacation 14d"))
    clock.tick(timedelta(days=40))
    host.tick()
    clock.tick(timedelta(days=-40))
    host.failing_tick()
    assert (host.player("Ann")["away_until"], wait(days=13)) == ("2100-01-22T09:00:00Z", [])


def test_a_move_without_a_ticket_has_time_to_be_confirmed_once_a_turn(host, warning, wait):
    wait(hours=23, minutes=55)
    deadlines = host.show()["deadlines"]
    host.tick(letter("#1 a1"))
    wait(hours=23)
    assert (host.show()["status"], host.show()["deadlines"]) == ("active", deadlines)
    host.tick(letter("#1 a1"))
    wait(hours=2)
    assert host.record()["ended_by"] == "timeout"


def test_a_kept_seat_can_be_taken_back_after_any_time(clock, host, turn):
    with host.transaction() as context:
        seat_of(context, 1, 2).auto = Auto.KEPT
    kept = host.tick(letter("#1 board", From="ben@example.com")).to("Ben")
    assert "Reply to this mail to take over again" in kept.words
    clock.tick(timedelta(days=45))
    assert "the bot has stopped playing" in host.tick(kept.reply("Sorry, I was ill")).to("Ben").words
