from fractions import Fraction

import pytest

from pbem.club.competitions.scoring import FixtureResult, overtakings, points_by_place, rungs, standings


def ranks(players, wins, withdrawn=""):
    results = [FixtureResult(points_by_place({winner: 1, loser: 2})) for winner, loser in wins.split()]
    return " ".join(f"{row.rank}{row.competitor}" for row in standings(players, results, withdrawn))


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1, 2), "1 0"),
        ((1, 1), "1/2 1/2"),
        ((3, 1, 2), "0 1 1/2"),
        ((1, 2, 2, 4), "1 1/2 1/2 0"),
        ((1, 2, 3, 4), "1 2/3 1/3 0"),
    ],
)
def test_points_go_by_place(places, points):
    assert list(points_by_place(dict(enumerate(places))).values()) == list(map(Fraction, points.split()))


def test_a_tie_goes_by_head_to_head():
    assert ranks("abcd", "ba ac ad bc db cd") == "1b 2a 3c 4d"


def test_then_by_the_opponents_points():
    assert ranks("abcdef", "ad bc ce cf") == "1c 2b 3a 4e 4f 6d"


def test_and_is_else_shared():
    assert ranks("abcd", "ab bc ca ad bd cd") == "1a 1b 1c 4d"


def test_the_withdrawn_come_last():
    assert ranks("abc", "ab ac bc", withdrawn="a") == "1b 2c 3a"


def test_a_winner_takes_the_higher_rung_and_the_others_move_down():
    assert "".join(rungs("abcd", ["db"])) == "adbc"
    assert "".join(rungs("abcd", ["bd"])) == "abcd"


@pytest.mark.parametrize(
    ("idle", "after"), [("b", "acbde"), ("bc", "adbce"), ("abd", "acbed"), ("abcde", "abcde")]
)
def test_the_idle_sink_one_rung_below_somebody_who_plays(idle, after):
    assert "".join(rungs("abcde", overtakings("abcde", idle))) == after
