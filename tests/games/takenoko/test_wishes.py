"""These tests give `plot` a ranked list, as people write one."""

import pytest

from pbem.games.takenoko.state import Store
from tests.games.takenoko.test_notation import played, turn


@pytest.mark.parametrize(
    ("pile", "wishes", "placed"),
    [
        ("green green-watershed pink", "green-watershed green", "green-watershed"),
        ("green green-watershed pink", "green with watershed, green, any", "green-watershed"),
        ("green green-watershed pink", "green green-watershed", "green"),
        ("green-enclosure pink pink", "green-watershed pink green", "pink"),
        ("green-enclosure yellow yellow", "green yellow green-enclosure", "yellow"),
        ("green-enclosure pink pink", "plain green, pink", "pink"),
        ("green-enclosure pink pink", "green-plain pink", "pink"),
        ("green-enclosure green pink", "green plain", "green"),
        ("pink yellow-watershed green", "any watershed, green", "yellow-watershed"),
        ("pink-enclosure yellow pink", "green any", "yellow"),
        ("pink-enclosure yellow-watershed pink-fertilizer", "green or else any colour", "pink-enclosure"),
        ("green-watershed green pink", "green, otherwise anything", "green"),
        ("pink yellow green", "any", "pink"),
        ("pink yellow green", "any pink", "yellow"),
    ],
)
def test_the_highest_wish_is_placed_and_the_turn_goes_on(pile, wishes, placed):
    steps = played(turn(pile=tuple(pile.split())), f"plot 4 {wishes}\npanda 4")
    assert steps == f"plot; place {placed} 4; panda 4; end"


@pytest.mark.parametrize("wishes", ["green-enclosure", "plain pink", "green", "any fertilizer"])
def test_without_any_the_player_is_asked_unless_one_sort_ranks_highest(wishes):
    start = turn(pile=("green", "green-watershed", "pink-enclosure"))
    assert played(start, f"plot 4 {wishes}\npanda 4") == "plot (panda 4)"


@pytest.mark.parametrize(
    ("chips", "wishes", "said"),
    [
        (("fertilizer",), "green any with fertilizer", "plot; place green 4 with fertilizer"),
        (("fertilizer",), "green-fertilizer any", "plot; place green-fertilizer 4"),
        ((), "green with fertilizer", "plot; place green-fertilizer 4"),
        ((), "green with a fertilizer chip", "You have no fertilizer chip"),
    ],
)
def test_with_means_a_chip_only_if_the_player_has_one(chips, wishes, said):
    start = turn(pile=("green-fertilizer", "green", "pink"), store=Store(chips=chips))
    assert played(start, f"plot 4 {wishes}").startswith(said)


@pytest.mark.parametrize(
    "words", ["green any", "4 green 5 pink", "4 watershed green", "4 green plain pink plain", "4 green line"]
)
def test_a_list_in_doubt_is_refused_before_the_draw(words):
    assert "one free place and the plots you want" in played(turn(), f"plot {words}")
