import os
from collections import Counter

import pytest

from pbem.games import Outcome
from pbem.games.conformance import Conformance
from pbem.games.samurai import Samurai
from pbem.games.samurai.islands import islands
from pbem.games.samurai.scoring import merits
from pbem.games.samurai.state import Laid
from pbem.games.samurai.tiles import SET, TILES
from tests.games.samurai.positions import after, captures, disguise, new, position, refusal

IS_LONG_RUN = os.environ.get("HYPOTHESIS_PROFILE") == "long"


class TestSamurai(Conformance):
    rules = Samurai()
    setups = (
        (2, {}),
        (2, {"rules": "published", "hands": "random"}),
        (3, {"rules": "published", "figures": "random"}),
        (4, {"hands": "random", "captures": "open"}),
        (4, {"figures": "random"}),
    )
    games = 20 if IS_LONG_RUN else 1
    disguise = staticmethod(disguise)

    @pytest.mark.usefixtures("haste")
    def test_bots_choose_legal_steps(self):
        super().test_bots_choose_legal_steps()


def test_a_set_has_fifteen_normal_and_five_fast_tiles_of_total_strength_41():
    assert Counter(TILES[name].is_fast for name in SET) == {False: 15, True: 5}
    assert sum(TILES[name].strength for name in SET) == 41


def test_cities_take_two_different_figures_before_any_village_gets_one():
    start = after(new(), "figure helmet j20")
    assert "no settlement holds two alike" in refusal(start, "figure helmet j20")
    assert "cities must be full" in refusal(start, "figure rice n7")
    assert after(start, "figure rice j20").state.figures["j20"] == ("helmet", "rice")


def test_three_players_place_nine_figures_each_in_one_rotation():
    now, placers = new(3), []
    assert now.state.stock == (9, 9, 9)
    while now.setup_part == "figures":
        step = now.legal(now.to_move[0])[0]
        placers.append((now.to_move[0], islands(3).hexes[step.split()[2]].terrain))
        now = after(now, step)
    assert placers[:5] == [(0, "city"), (1, "city"), (2, "city"), (0, "city"), (1, "village")]
    assert (len(placers), placers[-1][0], now.to_move) == (27, 2, (0, 1, 2))
    for _ in range(3):
        now = after(now, "keep h4 b4 r4 s3 ronin")
    assert (now.setup_part, now.to_move) == (None, (0,))


def test_under_the_published_rules_hands_come_before_figures():
    assert (new(rules="published").setup_part, new().setup_part) == ("hand", "figures")
    assert len(new(rules="published", hands="random").view(0).hand) == 5
    assert new(hands="random").view(0).hand == ()


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_random_figures_fill_every_settlement_without_two_alike(seats):
    state = new(seats, figures="random").state
    assert {n: len(set(held)) for n, held in state.figures.items()} == {
        name: state.islands.hexes[name].room for name in state.islands.settlements
    }
    assert state.stock == (0, 0, 0)


def test_an_opponent_can_take_a_figure_on_my_turn_and_the_tiles_stay():
    start = position("n7 buddha", green="buddha2 m8")
    assert captures(start, "rice4 n8") == [("buddha", "green", [0, 2])]
    end = after(start, "rice4 n8").state
    assert (set(end.laid), "n7" in end.figures, end.captured) == ({"m8", "n8"}, False, ((0, 0, 0), (0, 1, 0)))


def test_ships_close_nothing():
    assert captures(position("n7 buddha", red="buddha4 m8"), "ship1 n6; ship1 o7") == []


def test_a_capture_is_settled_after_each_tile():
    start = position("n7 buddha", green="buddha3 m8")
    assert captures(start, "ship2 n6; samurai2 n8") == [("buddha", "red", [4, 3])]
    assert captures(start, "samurai2 n8; ship2 n6") == [("buddha", "green", [2, 3])]


def test_a_figure_that_no_tile_counts_for_is_set_aside():
    start = position("n7 helmet", red="rice2 m8")
    assert captures(start, "buddha2 n8") == [("helmet", None, [0, 0])]
    assert after(start, "buddha2 n8").state.aside == (1, 0, 0)


def test_a_tie_at_the_top_does_not_pass_the_figure_down():
    start = position("n18 rice", seats=3, green="rice3 n17", blue="samurai3 m18")
    assert captures(start, "samurai1 o17") == [("rice", None, [1, 3, 3])]
    assert captures(start, "rice4 o17") == [("rice", "red", [4, 3, 3])]


def test_each_figure_of_edo_is_decided_separately():
    tiles = {"red": "helmet4 n17", "green": "buddha3 n15, samurai1 m16", "blue": "rice2 o16, samurai1 m17"}
    assert captures(position("n16 helmet buddha rice", seats=3, **tiles), "samurai3 o15") == [
        ("helmet", "red", [7, 1, 1]),
        ("buddha", "green", [3, 4, 1]),
        ("rice", None, [3, 1, 3]),
    ]


def test_one_tile_can_close_two_settlements():
    start = position("h22 buddha, j22 rice", red="buddha2 i21", green="rice2 j21, helmet3 k21")
    assert captures(start, "samurai3 i22") == [("buddha", "red", [5, 0]), ("rice", "red", [3, 2])]


def test_a_ship_counts_on_both_its_shores():
    tiles = {"red": "ship2 n6", "green": "samurai1 n4, samurai1 m8", "blue": "helmet2 o4"}
    assert captures(position("n5 rice, n7 helmet", seats=3, **tiles), "ronin o5; buddha2 n8") == [
        ("rice", "red", [3, 1, 0]),
        ("helmet", "red", [2, 1, 0]),
    ]


def test_a_turn_is_at_least_one_tile_and_at_most_one_normal_tile():
    assert "one normal tile at most" in refusal(position(), "samurai1 m8; rice2 k20")
    assert "no passing" in refusal(position(), "pass")
    assert after(position(hand="ship1"), "ship1 l8; end").to_move == (1,)
    start = position(hand="ronin ship1 ship1 ship2 rice2")
    end = after(start, "ronin m8; ship1 l8; rice2 k20; ship1 l9; ship2 l10; end").state
    assert sorted(end.hands[0]) == sorted(start.state.piles[0][:5])


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("ship1 k20", "k20 is land, and a ship goes on the sea."),
        ("ronin n6", "n6 is sea, and only ships go there."),
        ("rice3 n7", "n7 is a village; tiles go on the land around it, and none is free."),
        ("rice3 p16", "p16 is a village; tiles go on the land around it: o16 and o17."),
        ("rice3 m8", "m8 holds a tile already, and a hex takes only one."),
        ("rice3 n4", "n4 is in play only with 3 players or more."),
        ("ship1 m6", "m6 is in play only with 3 players or more."),
    ],
)
def test_a_tile_goes_only_on_a_free_hex_of_its_terrain(step, reason):
    assert refusal(position(green="helmet2 m8, rice2 n8"), step) == reason


def test_a_short_pile_gives_a_short_hand_and_an_empty_hand_is_skipped():
    hands = (("helmet2", "rice2", "ronin", "ship1", "ship2"), ())
    start = position(state={"hands": hands, "piles": (("rice4",), ())})
    end = after(start, "ronin m8; ship1 l8; rice2 k20; end")
    assert (end.state.hands[0], end.to_move) == (("helmet2", "rice4", "ship2"), (0,))


def test_the_game_is_scored_when_nobody_can_play():
    start = position(state={"hands": (("ronin",), ()), "piles": ((), ())})
    assert after(start, "ronin m8; end").outcome == Outcome(winners=(0, 1), ranks=(1, 1))


def test_an_exchange_trades_two_figures_unless_a_settlement_would_get_two_alike():
    figures = "j20 helmet rice, n7 rice, p16 buddha, n16 helmet buddha rice"
    start = position(figures, hand="exchange", green="rice2 i21, rice3 i22")
    assert "a second rice figure in Akita" in refusal(start, "exchange j20 helmet n7 rice")
    assert "a second Buddha figure in Edo" in refusal(start, "exchange n16 helmet p16 buddha")
    assert "different settlements" in refusal(start, "exchange j20 helmet j20 rice")
    assert "h22 has been emptied" in refusal(start, "exchange n7 rice h22")
    traded = after(start, "exchange j20 rice p16 buddha; end")
    assert (traded.state.figures["j20"], traded.state.figures["p16"]) == (("helmet", "buddha"), ("rice",))
    alike = after(start, "exchange j20 rice n7 rice; end")
    assert (alike.state.figures, alike.to_move, traded.to_move) == (start.state.figures, (1,), (1,))


def test_an_exchange_comes_before_a_capture_or_not_at_all():
    start = position("n7 helmet, p16 buddha", green="helmet4 m8")
    assert captures(start, "exchange n7 p16; buddha2 n8") == [("buddha", "red", [2, 0])]
    assert after(start, "exchange n7 p16; buddha2 n8").state.figures["p16"] == ("helmet",)
    assert "n7 has been emptied" in refusal(start, "buddha2 n8; exchange n7 p16")


def test_the_tile_exchange_moves_a_used_tile_and_is_the_turns_normal_tile():
    start = position("p16 rice", red="samurai3 m8", green="helmet2 n8, rice2 o16")
    assert captures(start, "swap m8 o17") == [("rice", "red", [3, 2])]
    assert after(start, "swap m8 o17").state.laid["m8"] == Laid(0, "swap")
    assert "one normal tile at most" in refusal(start, "swap m8 o17; rice3 k20")


def test_the_tile_exchange_fills_its_hex_with_strength_0():
    start = position("n7 buddha", red="buddha4 m8")
    assert captures(start, "swap m8 n8") == [("buddha", "red", [4, 0])]
    assert captures(start, "swap m8 k20; ronin n8") == [("buddha", "red", [1, 0])]


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("swap m8 m10", "your tile on m8 is fast. You can move the tile on k20."),
        ("swap n6 l9", "your tile on n6 is fast"),
        ("swap o16 m10", "the tile on o16 is not yours"),
        ("swap k20 l9", "l9 is sea"),
        ("swap k20 o16", "o16 holds a tile already"),
        ("swap k20 k20", "k20 holds a tile already"),
        ("swap m10", "name where from and where to"),
    ],
)
def test_the_tile_exchange_moves_only_an_own_normal_tile_to_free_land(step, reason):
    assert reason in refusal(position(red="ronin m8, ship1 n6, rice2 k20", green="rice3 o16"), step)


@pytest.mark.parametrize(("rules", "ends"), [("published", True), ("basic", False)])
def test_the_last_of_a_kind_ends_a_published_game_after_the_whole_turn(rules, ends):
    others = {"m14": ("buddha",), "l16": ("rice",)}
    start = position("n7 helmet, p16 rice", rules=rules, elsewhere=others, red="helmet2 m8, rice2 o16")
    assert captures(start, "samurai1 n8; ronin o17") == [("helmet", "red", [3, 0]), ("rice", "red", [3, 0])]
    assert (after(start, "samurai1 n8; ronin o17; end").outcome is not None) == ends


@pytest.mark.parametrize(
    ("rules", "aside", "ends"),
    [("published", 3, True), ("published", 2, True), ("published", 1, False), ("basic", 3, False)],
)
def test_four_figures_set_aside_end_a_published_game(rules, aside, ends):
    tiles = {"green": "samurai2 j21, buddha2 k20", "red": "buddha3 i21"}
    start = position("j20 helmet rice", rules=rules, state={"aside": (0, aside, 0)}, **tiles)
    assert captures(start, "samurai2 k19") == [("helmet", None, [2, 2]), ("rice", None, [2, 2])]
    assert (after(start, "samurai2 k19; end").outcome is not None) == ends


def test_a_basic_game_ends_with_the_last_figure():
    start = position("n7 rice", elsewhere={}, red="rice2 m8")
    assert after(start, "ronin n8").outcome is None
    assert after(start, "ronin n8; end").outcome.winners == (0,)


@pytest.mark.parametrize(
    ("seats", "changes", "seen"),
    [(2, {}, True), (3, {}, False), (4, {}, False), (3, {"stage": "over"}, True)],
)
def test_captures_are_screened_with_three_or_four_until_the_end(seats, changes, seen):
    captured = ((0, 0, 0), (0, 0, 2), (0, 0, 0), (0, 0, 0))[:seats]
    now = position(hand="ronin", seats=seats, state={"captured": captured, **changes})
    assert now.view(0).captured[1] == now.view(None).captured[1] == ((0, 0, 2) if seen else None)
    assert (now.view(1).captured[1], now.view(0).hand, now.view(None).hand) == ((0, 0, 2), ("ronin",), ())


def test_captures_open_shows_every_seats_captures():
    assert new(4, captures="OPEN").view(0).captured == ((0, 0, 0),) * 4


@pytest.mark.parametrize(
    ("captured", "ranks"),
    [
        ("335 523 252 332", (1, 2, 3, 4)),
        ("612 053 434 334", (1, 2, 3, 4)),
        ("330 225", (1, 2)),
        ("400 354 354", (1, 2, 2)),
        ("722 243 133", (2, 1, 3)),
        ("441 424 144", (2, 1, 2)),
        ("441 424 244", (3, 1, 1)),
        ("423 243", (1, 1)),
    ],
)
def test_seats_rank_by_kinds_led_then_other_figures_then_all_figures(captured, ranks):
    counts = tuple(tuple(map(int, each)) for each in captured.split())
    end = position(seats=len(counts), state={"captured": counts, "stage": "over"})
    assert end.outcome == Outcome.ranked(merits(counts))
    assert (end.outcome.ranks, end.scores) == (ranks, tuple(map(sum, counts)))
    assert end.outcome.winners == tuple(seat for seat, rank in enumerate(ranks) if rank == 1)
