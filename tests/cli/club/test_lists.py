"""Seeing the club: filters, players by address, several games at once, and warnings."""

from datetime import timedelta

import pytest


def column(host, key, *command):
    return [row[key] for row in host.json(*command)]


@pytest.mark.slow
def test_games_are_filtered_by_player_kind_and_event(host):
    host.niya("Ann", "Ben")
    host.new("takenoko", "ann@example.com", "Cleo")
    host.pbem("event", "new", "spring", "niya", "Cleo", "dev@example.com", "--format", "round-robin")
    host.tick()
    host.write("Ben", "challenge niya Dev")
    for flags, ids in {
        "--player Ann": [1, 2],
        "--player ANN@example.com --player Cleo": [2],
        "--rules Takenoko": [2],
        "--event spring": [3],
        "--player Dev --status waiting": [4],
        "--player Ben --rules takenoko": [],
    }.items():
        assert column(host, "id", "game", "list", *flags.split()) == ids
    assert column(host, "name", "player", "list", "--rules", "takenoko") == ["Ann", "Cleo"]
    assert column(host, "name", "player", "list", "--event", "spring") == ["Cleo", "Dev"]
    assert column(host, "name", "event", "list", "--player", "Dev", "--rules", "niya") == ["spring"]
    assert host.pbem("event", "list", "--player", "Ann") == "No event fits.\n"
    assert set(column(host, "sender", "mail", "list", "--player", "Ben")) == {"ben@example.com"}
    assert column(host, "sender", "mail", "list", "--player", "Ann") == []
    assert "did you mean niya?" in host.fails("game", "list", "--rules", "nyia")
    assert "No player has the address" in host.fails("game", "list", "--player", "eva@example.com")


def test_the_list_of_games_has_winners_and_dates(host, clock):
    host.niya("Ann", "Ben")
    turn = host.tick().to("Ann")
    clock.tick(timedelta(days=2))
    host.tick(turn.reply("a1"))
    for _ in range(16):
        if host.position().to_move:
            host.let_bots_play(1)
    (game,) = host.json("game", "list")
    assert game["won_by"] == [game["players"][game["winners"][0]]]
    assert host.pbem("game", "list").split()[-4:] == [*game["won_by"], "-", "2100-01-08", "2100-01-10"]


def test_a_mail_a_move_or_a_vacation_keeps_a_player_from_having_gone_quiet(host, clock):
    host.niya("Ann", "Dev", pace="none")
    clock.tick(timedelta(days=40))
    host.let_bots_play(1)
    host.write("Ben", "games")
    host.pbem("player", "vacation", "Cleo", "14d")
    clock.tick(timedelta(days=3))
    quiet = {row["name"]: row["gone_quiet"] for row in host.json("player", "list")}
    assert [quiet[name] for name in ("Ann", "Ben", "Cleo", "Dev")] == [False, False, False, True]
    assert column(host, "name", "player", "list", "--quiet-for", "2d")[:3] == ["Ann", "Ben", "Dev"]
    assert host.player("Ann")["last_heard_at"] == "2100-02-17T09:00:00Z"


def test_a_blocked_player_is_listed_and_starting_their_game_warns(host):
    host.pbem("player", "block", "Ben", "spam@example.net")
    assert column(host, "name", "player", "list", "--blocked") == ["Ben"]
    assert column(host, "player", "player", "blocked") == ["Ben", None]
    host.niya("Ann", "Cleo")
    for command in (
        "game new niya Ann Ben",
        "game replace 1 Cleo Ben",
        "event new cup niya Ann Ben --format ladder",
    ):
        result = host.call(*command.split())
        assert (result.exit_code, result.stderr.startswith("Warning: Ben is blocked")) == (0, True)
    host.pbem("player", "unblock", "ben", "spam@example.net")
    assert host.json("player", "blocked") == []


def test_several_games_are_changed_together_or_not_at_all(host):
    for _ in range(3):
        host.niya("Ann", "Ben")
    assert "no game 9" in host.fails("game", "pause", 1, 9)
    assert host.pbem("game", "pause", 1, "#3", 1) == "Game 1 is paused.\nGame 3 is paused.\n"
    assert column(host, "status", "game", "list") == ["paused", "active", "paused"]
    host.pbem("game", "resume", 1, 3)
    host.pbem("game", "cancel", 1, 2)
    assert column(host, "status", "game", "list") == ["cancelled", "cancelled", "active"]
    assert host.pbem("verify", "-", stdin=host.pbem("game", "export", 1, 2)) == "2 records hold.\n"
