"""The operator reopens a game or voids its result, and ratings, events and records follow."""

import pytest

from pbem.club.play import moves
from pbem.club.play.queries import get_game, names_in
from tests.support import competitions
from tests.support.host import on_both

pytestmark = pytest.mark.usefixtures("clock")


def rated(host, *names, rules="niya", **options):
    return host.json("game", "new", rules, *names, *(f"-o{k}={v}" for k, v in options.items()))["id"]


def lose(host, game, name, *, on_time=True):
    with host.transaction() as context:
        stored = get_game(context, game)
        moves.resign(
            context, stored, stored.seat_rows[names_in(context, stored).index(name)], on_time=on_time
        )


def play(host, winner, loser):
    game = rated(host, winner, loser)
    host.let_bots_play(2, game)
    lose(host, game, loser)
    return game


@on_both
@pytest.mark.slow
def test_a_game_lost_on_time_goes_on_with_a_fresh_clock(host, clock):
    rated(host, "Ann", "Ben", pace="1d", reserve="2h")
    host.let_bots_play(2)
    for _ in range(3):
        mails = host.tick()
        clock.tick(24 * 3600)
    assert mails.kinds == [("ann", "result"), ("ben", "result")]
    assert host.pbem("game", "reopen", 1, "--reason", "Spam folder") == (
        "Game 1 goes on. The ratings are worked out again without its result.\n"
    )
    mails, shown = host.tick(), host.show()
    assert mails.kinds == [("ann", "turn"), ("ben", "info")]
    assert "taken back your loss on time" in mails.to("Ann").words
    assert "Spam folder" in mails.to("Ben").words
    assert (shown["deadlines"][0], shown["reserves"]) == ("2100-01-12T09:00:00Z", [7200, 7200])
    assert (shown["winners"], shown["rated"], host.record()["seed"]) == ([], True, None)
    assert host.sql("SELECT * FROM rating") == []
    ben = host.tick(mails.to("Ann").reply(host.position().legal(0)[0])).to("Ben")
    assert "from 1500 to" in host.tick(ben.reply("resign")).to("Ann").words
    assert host.log() == [("timeout", 0), ("reopening", 0), ("resignation", 1)]
    host.verify()
    assert "100%" in host.write("Ann", "stats").to("Ann").words


def test_a_result_that_has_not_left_is_never_sent(host, turn):
    lose(host, 1, "Ben", on_time=False)
    host.pbem("game", "reopen", 1)
    mails = host.tick()
    assert sorted(mails.kinds) == [("ann", "turn"), ("ben", "info")]
    assert "taken back your resignation" in mails.to("Ben").words


def test_a_game_whose_hands_were_shown_goes_on_unrated(host):
    rated(host, "Ann", "Ben", rules="tricks")
    lose(host, 1, "Ann")
    host.tick()
    assert "goes on unrated" in host.pbem("game", "reopen", 1)
    assert ["is no longer rated" in mail.words for mail in host.tick()] == [True, True]
    assert (host.show()["rated"], host.record()["log"][-1]["detail"]) == (False, {"revealed": True})


def test_a_seat_comes_back_from_the_bot_while_the_others_play_on(host):
    rated(host, "Ann", "Ben", "Cleo", rules="takenoko")
    lose(host, 1, "Ann")
    assert "Ben has neither" in host.fails("game", "reopen", 1, "--player", "Ben")
    assert host.pbem("game", "reopen", 1, "--player", "Ann") == "Game 1 goes on.\n"
    assert (host.tick().to("Ann").kind, host.steps(), host.show()["rated"]) == ("turn", [], True)


def test_a_game_cancelled_for_lateness_can_be_reopened(host, turn):
    with host.transaction() as context:
        moves.cancel(context, get_game(context, 1), "timeout")
    host.pbem("game", "reopen", 1)
    host.tick(host.tick().to("Ann").reply("resign"))
    assert host.record()["winners"] == [1]
    host.verify()


@pytest.mark.parametrize("act", ["void", "reopen"])
def test_later_games_are_rated_as_if_the_result_had_never_been(host, clock, act):
    for winner, loser in (("Ann", "Ben"), ("Ben", "Cleo"), ("Cleo", "Ann")):
        play(host, winner, loser)
        clock.tick(60)
    before = host.sql("SELECT * FROM rating ORDER BY player_id")
    host.sql("DELETE FROM rating")
    host.sql("UPDATE game SET is_rated = false")
    for winner, loser in (("Dev", "Ann"), ("Ann", "Ben"), ("Ben", "Cleo"), ("Cleo", "Ann")):
        play(host, winner, loser)
        clock.tick(60)
    host.pbem("game", act, 4)
    assert host.sql("SELECT * FROM rating ORDER BY player_id") == before
    changes = host.sql("SELECT rating_before, rating_after FROM seat ORDER BY game_id, number")
    assert changes[6:] == [(None, None)] * 2 + changes[:6]


def test_a_void_game_has_no_winner_and_leaves_the_pages(host, tmp_path):
    rated(host, "Ann", "Ben", public="yes")
    while host.position().to_move:
        host.let_bots_play(1)
    host.tick()
    assert "played to its end" in host.fails("game", "reopen", 1)
    host.pbem("publish", tmp_path / "site")
    assert (tmp_path / "site/games/1").exists()
    host.pbem("game", "void", 1, "--reason", "Wrong garden")
    mails, record = host.tick(), host.record()
    assert [("does not count" in each.subject, "Wrong garden" in each.words) for each in mails] == [
        (True, True)
    ] * 2
    assert (record["status"], record["ended_by"], record["winners"]) == ("cancelled", "void", [])
    host.verify()
    host.pbem("publish", tmp_path / "site")
    assert not (tmp_path / "site/games/1").exists()
    assert "Ann" not in (tmp_path / "site/index.html").read_text()
    assert "for nothing already" in host.fails("game", "void", 1)
    assert "for good" in host.fails("game", "reopen", 1)


def test_a_running_game_can_be_voided_but_not_reopened(host, turn):
    assert "nobody has run out of time" in host.fails("game", "reopen", 1)
    assert "of no tournament" in host.fails("game", "void", 1, "--replay")
    host.pbem("game", "void", 1)
    assert host.tick().kinds == [("ann", "result"), ("ben", "result")]
    host.verify()


def test_a_deleted_players_game_stays_over(host, turn):
    host.pbem("player", "delete", "Ann", "--yes")
    assert "Ann has left the club" in host.fails("game", "reopen", 1)


@pytest.mark.slow
def test_a_finished_event_gets_a_new_champion(host):
    competitions.new(host, "round-robin", names=("Ann", "Ben"))
    competitions.play_out(host)
    host.pbem("game", "reopen", 1)
    assert (competitions.shown(host)["status"], competitions.shown(host)["champions"]) == ("running", [])
    closing = [
        each for each in competitions.play_out(host, order=("Ben", "Ann")) if "champion" in each.subject
    ]
    assert ["has been corrected" in each.words for each in closing] == [True, True]
    assert competitions.shown(host)["champions"] == ["Ben"]
    host.pbem("game", "void", 1, "--replay")
    competitions.play_out(host)
    assert (competitions.shown(host)["games"], competitions.points(host)) == (
        [1, 2],
        [("Ann", 1), ("Ben", 0)],
    )
    host.pbem("game", "void", 2)
    assert "champions of spring are Ann and Ben" in " ".join(each.subject for each in host.tick())


@pytest.mark.slow
def test_a_withdrawal_is_taken_back_with_the_timeout_that_caused_it(host, clock):
    competitions.new(host, "round-robin", "--rounds", 2, "--at-once", 3)
    host.tick()
    first, second, third = [game for game, names in competitions.running(host).items() if "Ann" in names]
    for game in (first, second):
        lose(host, game, "Ann")
    clock.tick(60)
    host.tick()
    assert sum(points for _, points in competitions.points(host)) == 6
    assert host.pbem("game", "reopen", first).splitlines() == [
        f"Game {first} goes on.",
        f"Game {third} goes on.",
        "Ann was withdrawn from the event for that timeout, and is back in it.",
    ]
    assert any("back in spring" in each.subject for each in host.tick())
    competitions.play_out(host)
    assert (dict(competitions.points(host))["Ann"], len(competitions.shown(host)["games"])) == (5, 12)


def test_a_ladder_gives_the_rung_back(host):
    competitions.new(host, "ladder", names=("Ann", "Ben"))
    host.tick(host.tick().to("Ben").reply("climb spring Ann"))
    lose(host, 1, "Ann")
    assert [name for name, _ in competitions.points(host)] == ["Ben", "Ann"]
    host.pbem("game", "reopen", 1)
    assert [name for name, _ in competitions.points(host)] == ["Ann", "Ben"]


@pytest.mark.parametrize(("gone", "is_rated"), [((0, 1), False), ((0,), True)])
def test_a_game_that_all_left_to_the_bots_is_not_rated(host, gone, is_rated):
    rated(host, "Ann", "Ben", timeout="caretaker")
    host.let_bots_play(2)
    with host.transaction() as context:
        game = get_game(context, 1)
        for seat in gone:
            game.seat_rows[seat].auto, game.seat_rows[seat].turns_missed = "kept", 3
    while host.position().to_move:
        host.let_bots_play(1)
    assert ("left it to the bots" not in host.tick().to("Ann").words) == is_rated
    assert (host.show()["rated"], bool(host.sql("SELECT * FROM rating"))) == (is_rated, is_rated)


def test_the_replay_of_a_reopened_game_shows_only_the_final_ratings(host, tmp_path):
    rated(host, "Ann", "Ben", public="yes")
    host.let_bots_play(2)
    lose(host, 1, "Ann")
    host.pbem("game", "reopen", 1)
    lose(host, 1, "Ben", on_time=False)
    host.pbem("publish", tmp_path)
    page = (tmp_path / "games/1/index.html").read_text()
    assert (page.count("took that back"), page.count("from 1500 to")) == (1, 2)


def test_several_games_are_corrected_all_or_none(host):
    games = [host.niya("Ann", "Ben") for _ in range(2)]
    competitions.finish(host, *games)
    for act, status in (("reopen", "active"), ("void", "cancelled")):
        assert "9" in host.fails("game", act, *games, 9)
        assert len(host.pbem("game", act, *games, 1).splitlines()) == 2
        assert [host.show(each)["status"] for each in games] == [status] * 2
