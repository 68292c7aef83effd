"""`pbem game new` and `pbem game show`."""

import click
import pytest
from PIL import Image

from pbem.cli.output import highlighted


def test_game_show_gives_the_legal_steps_only_to_the_player_to_move(clock, host, turn):
    host.play(turn, "a1")
    shown = host.show(1, "ben")
    assert {key: shown[key] for key in shown if key not in ("view", "options", "waiting_for")} == {
        "id": 1,
        "rules": "niya",
        "status": "active",
        "players": ["Ann", "Ben"],
        "to_move": [1],
        "legal": ["a2", "b1", "b2", "c4", "d1", "d2"],
        "steps": 1,
        "won_by": [],
        "event": None,
        "created_at": "2100-01-08T09:00:00Z",
        "started_at": "2100-01-08T09:00:00Z",
        "ended_at": None,
        "winners": [],
        "deadlines": [None, "2100-01-15T09:00:00Z"],
        "pace": 7 * 24 * 60 * 60,
        "reserves": [0, 0],
        "timeout": "forfeit",
        "seats": 2,
        "rated": False,
        "public": False,
    }
    assert host.show("#1")["legal"] == host.show(1, "Ann")["legal"] == []
    assert "Turn 2: Ben to move, by Fri 15 Jan, 09:00 (UTC)." in host.pbem("game", "show", 1)


def test_game_show_has_colour_only_on_a_terminal(host):
    host.niya("Ann", "Ben")
    plain = host.pbem("game", "show", 1, "--as", "Ann")
    assert ("\x1b" in plain, click.unstyle(highlighted(plain))) == (False, plain)
    assert click.style("[iris sun]", fg="green", bold=True) in highlighted(plain)


@pytest.mark.parametrize(("rules", "least_width"), [("samurai", 1400), ("takenoko", 560)])
def test_game_show_saves_the_whole_board_as_one_picture(host, tmp_path, rules, least_width):
    host.new(rules, "Ann", "Ben", "Cleo", "Dev")
    assert "Ann to move" in host.pbem("game", "show", 1, "--picture", tmp_path / "a board.png")
    with Image.open(tmp_path / "a board.png") as picture:
        assert (picture.format, picture.width >= least_width) == ("PNG", True)


def test_a_seed_gives_the_same_garden(host):
    views = [host.json("game", "new", "niya", "Ann", "Ben", "--seed", seed)["view"] for seed in "aab"]
    assert views[0] == views[1] != views[2]
