"""Round robins and Swiss tournaments, from the operator's command to the closing mail."""

from collections import Counter
from datetime import timedelta

import pytest

from pbem.club.competitions import fixtures
from pbem.club.competitions import running as runner
from pbem.club.competitions.queries import competition_named
from pbem.club.play.queries import get_game
from pbem.store.tables import Auto
from tests.support.competitions import FOUR, finish, new, play_by_mail, play_out, points, running, shown
from tests.support.host import on_both

pytestmark = pytest.mark.usefixtures("clock")


def closing(mails):
    return sorted(mail.address.partition("@")[0] for mail in mails if mail.subject.startswith("The champion"))


def test_a_round_robin_is_entered_and_played_by_mail_to_its_end(host):
    assert 'players write "enter spring"' in new(host, "round-robin", names=())
    for name in FOUR[:3]:
        assert "You are in spring" in host.write(name, "Enter spring, please").to(name).subject
    assert "With 3 players, expect 3 games, about" in host.pbem("event", "start", "spring")
    mails = play_by_mail(host, host.tick())
    event = shown(host)
    assert (event["status"], event["games"]) == ("finished", [1, 2, 3])
    earned = Counter()
    for game in event["games"]:
        winners = host.position(game).outcome.winners
        for seat, name in enumerate(host.show(game)["players"]):
            earned[name] += seat in winners if winners else 0.5
    assert dict(points(host)) == earned
    assert all(f"round {mail.game} of 3 of the event spring" in mail.words for mail in mails if mail.game)
    assert all("(you)" in mail.words for mail in mails if mail.kind == "result")
    assert closing(mails) == ["ann", "ben", "cleo"]
    assert all(name in mails[-1].subject for name in event["champions"])
    assert host.tick() == []


@pytest.mark.slow
def test_a_swiss_is_played_by_mail_to_its_end_with_a_bye_for_the_odd_one(host):
    new(host, "swiss", names=FOUR[:3])
    mails = play_by_mail(host, host.tick())
    assert (shown(host)["status"], shown(host)["games"]) == ("finished", [1, 2])
    assert len({mail.address for mail in mails if "You sit out" in mail.subject}) == 2
    assert sum(each for _, each in points(host)) == 4
    assert closing(mails) == ["ann", "ben", "cleo"]


@pytest.mark.slow
def test_a_swiss_of_four_seats_scores_by_place(host):
    new(host, "swiss", "--seats", 4, "--rounds", 1, rules="takenoko")
    play_out(host)
    assert points(host) == [("Ann", 1), ("Ben", 0.67), ("Cleo", 0.33), ("Dev", 0)]


@on_both
@pytest.mark.slow
def test_a_round_robin_keeps_to_at_once_and_does_not_wait_for_its_slowest_game(host):
    host.set(default_pace="3d", default_rated="no")
    new(host, "round-robin", "--rounds", 2, "-opace=2d")
    host.tick()
    assert Counter(name for names in running(host).values() for name in names) == dict.fromkeys(FOUR, 2)
    assert host.record(1)["options"] == {"pace": "2d", "rated": "no"}
    while others := running(host).keys() - {1}:
        finish(host, *others)
        host.tick()
    assert (shown(host)["status"], len(shown(host)["games"])) == ("running", 12)
    assert closing(play_out(host)) == ["ann", "ben", "cleo", "dev"]
    assert points(host) == [("Ann", 6), ("Ben", 4), ("Cleo", 2), ("Dev", 0)]


def test_games_start_only_while_the_quota_has_room(host, clock):
    host.set(daily_mail_limit="5")
    new(host, "round-robin")
    assert (len(host.tick()), len(running(host))) == (4, 2)
    clock.tick(timedelta(hours=2))
    assert host.tick() == []
    clock.tick(timedelta(hours=23))
    assert (len(host.tick()), len(running(host))) == (4, 4)


def test_a_failure_or_a_second_worker_starts_no_game_twice(host, monkeypatch):
    def fail_in_the_second(context, progress, fixture):
        fixtures.start_fixture(context, progress, fixture)
        assert fixture.game_id == 1

    new(host, "round-robin")
    with monkeypatch.context() as patch:
        patch.setattr(runner, "start_fixture", fail_in_the_second)
        assert "Running event 1 failed" in host.failing_tick()[0]
    assert running(host) == {}
    for _ in range(2):
        with host.transaction() as context:
            competition = competition_named(context, "spring")
            competition.due_at = context.now
            runner.run(context, competition, None)
    assert len({frozenset(names) for names in running(host).values()}) == len(running(host)) == 4


@pytest.mark.parametrize("how", ["withdraw spring", "delete me", "operator"])
@pytest.mark.slow
def test_after_a_withdrawal_finished_games_stand_and_the_others_are_lost(host, how):
    new(host, "round-robin", "--at-once", 1)
    host.tick()
    finish(host, *running(host))
    mail = next(each for each in host.tick().all_to("Ann") if "has begun" in each.words)
    if how == "operator":
        host.pbem("event", "withdraw", "spring", "ann")
        assert any("The organiser has withdrawn you" in each.words for each in host.tick().all_to("Ann"))
    elif (answer := host.tick(mail.reply(how))[-1]).kind == "confirmation":
        host.tick(answer.reply("yes"))
    assert closing(play_out(host)) == ["ben", "cleo", "dev"]
    assert points(host) == [("Ben", 3), ("Cleo", 2), ("Dev", 0), ("Ann", 1)]
    assert shown(host)["champions"] == ["Ben"]


@pytest.mark.slow
def test_somebody_who_has_vanished_is_withdrawn_after_two_games_and_told(host, wait):
    new(host, "round-robin", "--rounds", 2, "-opace=1d", names=FOUR[:2])
    host.tick()
    host.let_bots_play(1, game=2)
    host.pbem("game", "extend", 2, "1d")
    assert not any("withdrawn" in mail.subject for mail in wait(days=1.5))
    assert list(running(host)) == [2]
    assert any("two games in a row on time" in mail.words for mail in wait(days=1.5).all_to("Ann"))
    assert [(row["player"], row["withdrawn"]) for row in shown(host)["table"]] == [
        ("Ben", False),
        ("Ann", True),
    ]


@pytest.mark.slow
def test_a_game_waits_for_the_end_of_a_vacation(host, clock):
    host.write("Ann", "vacation 20d")
    new(host, "round-robin")
    play_out(host)
    assert len(shown(host)["games"]) == 3
    clock.tick(timedelta(days=20))
    play_out(host)
    assert (points(host)[0], shown(host)["status"]) == (("Ann", 3), "finished")


@pytest.mark.parametrize(("away", "back"), [("vacation 9d", "vacation off"), ("stop", "start")])
def test_the_game_starts_as_soon_as_its_player_is_back(host, away, back):
    host.write("Ann", away)
    new(host, "round-robin", names=FOUR[:2])
    assert host.tick() == []
    assert "has begun" in host.write("Ann", back).to("Ben").words


def test_a_seat_that_the_caretaker_keeps_scores_nothing(host):
    new(host, "swiss", "--seats", 3, "--rounds", 1, names=FOUR[:3], rules="takenoko")
    host.tick()
    with host.transaction() as context:
        get_game(context, 1).seat_rows[0].auto = Auto.KEPT
    play_out(host)
    assert points(host) == [("Ben", 1), ("Cleo", 0.5), ("Ann", 0)]


def test_a_digest_names_the_event_of_each_game_and_its_champion(host, wait):
    host.pbem("player", "set", "Ann", "digest", "8")
    new(host, "round-robin", names=FOUR[:3])
    assert wait(days=1).to("Ann").words.count("of the event spring") == 2
    play_out(host)
    assert "you are its champion" in " ".join(mail.words for mail in wait(days=1).all_to("Ann"))


def test_somebody_who_has_stopped_their_mail_gets_no_game_and_is_waited_for_two_weeks(host, clock):
    host.write("Ann", "stop")
    new(host, "swiss", "--rounds", 1)
    play_out(host)
    assert (shown(host)["status"], len(shown(host)["games"])) == ("running", 1)
    clock.tick(timedelta(days=14))
    assert closing(host.tick()) == ["ben", "cleo", "dev"]
    assert sorted(each for _, each in points(host)) == [0, 0, 1, 1]


def test_a_cancelled_game_is_played_again_once(host):
    new(host, "round-robin", names=FOUR[:2])
    for game in (1, 2):
        host.tick()
        host.pbem("game", "cancel", game)
    host.tick()
    assert (shown(host)["status"], points(host)) == ("finished", [("Ann", 0), ("Ben", 0)])


def test_a_replaced_player_loses_whatever_their_substitute_does(host):
    new(host, "round-robin", names=FOUR[:2])
    host.tick()
    host.pbem("game", "replace", 1, "Ann", "Cleo")
    play_out(host, order=("Cleo", "Ben"))
    assert points(host) == [("Ben", 1), ("Ann", 0)]


def test_a_corrected_result_corrects_the_table(host):
    new(host, "round-robin", names=FOUR[:2])
    play_out(host)
    with host.transaction() as context:
        game = get_game(context, 1)
        game.winners = [1 - game.winners[0]]
    assert (points(host), shown(host)["champions"]) == ([("Ben", 1), ("Ann", 0)], ["Ben"])


@pytest.mark.slow
def test_a_restore_keeps_the_event_going_and_its_unsent_news(host, tmp_path):
    new(host, "round-robin", "--at-once", 1)
    host.tick()
    host.pbem("event", "withdraw", "spring", "Dev")
    host.pbem("backup", tmp_path / "copy")
    host.pbem("restore", tmp_path / "copy", "--yes")
    assert any("withdrawn from spring" in mail.subject for mail in host.tick().all_to("Dev"))
    play_out(host)
    assert points(host) == [("Ann", 3), ("Ben", 2), ("Cleo", 1), ("Dev", 0)]
