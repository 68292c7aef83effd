"""Both of Samurai's bots find simple tactics, play whole games, and use only what their seat can see."""

from collections import Counter
from dataclasses import replace
from math import exp

import pytest

from pbem.games import Chance
from pbem.games.bots import bot_step, bot_steps
from pbem.games.samurai import Samurai
from pbem.games.samurai.bots.board import Board
from pbem.games.samurai.bots.candidates import promising_turns
from pbem.games.samurai.bots.deals import Dealer
from pbem.games.samurai.bots.heuristics import Evaluator
from pbem.games.samurai.bots.odds import approx_exp
from pbem.games.samurai.tiles import TILES, in_order
from tests.games.samurai.positions import after, disguise, new, position

both_levels = pytest.mark.parametrize("bot", ["bot-easy", "bot"])


def turn(before, bot):
    return list(bot_steps(before, before.to_move[0], bot))


def steps(before, bot):
    return [taken.step for taken in turn(before, bot)]


def game(now, bots):
    """Give the position before each turn, and the final one."""
    positions = [now]
    while now.to_move:
        now = turn(now, bots[now.to_move[0]])[-1].position
        positions.append(now)
    return positions


def ending(figures, hand, theirs, captured, **more):
    """Make a position of two seats with empty piles, and no figures but these."""
    state = {
        "hands": (in_order(hand.split()), in_order(theirs.split())),
        "piles": ((), ()),
        "captured": captured,
    }
    return position(figures, **{"elsewhere": {}, "state": state} | more)


def test_the_bots_are_listed_weakest_first():
    assert list(Samurai().bots()) == ["bot-easy", "bot"]


@both_levels
def test_a_figure_is_taken_with_the_one_tile_that_wins_it(bot):
    before = position("n7 rice", hand="helmet4 rice2 rice4 samurai2", green="rice3 m8")
    assert steps(before, bot) == ["rice4 n8", "end"]


@both_levels
def test_a_settlement_is_not_closed_for_the_opponent(bot):
    before = position("n7 rice", hand="helmet2 samurai1", green="rice4 m8")
    assert turn(before, bot)[-1].position.state.captured[1] == (0, 0, 0)


@both_levels
def test_two_figures_are_taken_rather_than_one(bot):
    before = position(
        "j20 helmet rice, n7 buddha",
        hand="samurai3",
        green="samurai1 i21, samurai1 k19, helmet2 m8, buddha2 k20",
    )
    assert steps(before, bot) == ["samurai3 j21", "end"]


@both_levels
def test_the_ronin_takes_a_second_figure_in_the_same_turn(bot):
    before = position("n7 rice, p16 buddha", hand="rice4 ronin", green="rice3 m8, helmet2 o16")
    assert turn(before, bot)[-1].position.state.captured[0] == (0, 1, 1)


@both_levels
def test_the_swap_brings_back_a_spent_tile(bot):
    before = position("n7 rice", hand="swap helmet2", red="rice4 p11", green="rice3 m8")
    assert steps(before, bot) == ["swap p11 n8", "end"]


@both_levels
def test_a_tile_that_can_change_nothing_is_played_when_it_is_the_last(bot):
    before = ending("n7 rice, p16 rice", "exchange", "rice2", ((3, 3, 2), (4, 4, 3)))
    assert steps(before, bot) == ["exchange n7 rice p16 rice", "end"]


def test_bot_lands_its_ships_before_it_closes():
    before = ending("n7 rice", "rice2 ship1 ship2", "samurai1", ((5, 2, 3), (2, 5, 3)), green="rice4 m8")
    assert turn(before, "bot")[-1].position.outcome.winners == (0,)


def test_bot_closes_two_free_hexes_with_the_ronin():
    before = ending("n7 rice", "rice2 ronin", "rice4", ((5, 2, 3), (2, 5, 3)))
    assert turn(before, "bot")[-1].position.outcome.winners == (0,)


def test_bot_trades_a_figure_in_order_to_take_it():
    before = ending(
        "n7 helmet, p16 rice", "rice2 exchange", "rice4 samurai3", ((0, 5, 3), (6, 2, 3)), green="helmet4 m8"
    )
    assert steps(before, "bot") == ["exchange n7 helmet p16 rice", "rice2 n8", "end"]


@pytest.mark.parametrize(
    ("captured", "place"), [(((5, 0, 3), (2, 6, 3)), "n8"), (((5, 3, 0), (2, 3, 6)), "o17")]
)
def test_bot_takes_the_kind_that_decides_the_game(captured, place):
    before = ending("n7 rice, p16 buddha", "samurai2", "samurai3", captured, green="helmet2 m8, helmet3 o16")
    assert steps(before, "bot") == [f"samurai2 {place}", "end"]


@pytest.mark.parametrize(
    ("captured", "ends"), [(((3, 1, 3), (1, 3, 3)), True), (((0, 0, 3), (3, 3, 3)), False)]
)
def test_under_the_published_rules_bot_takes_the_last_of_a_kind_only_to_win(captured, ends):
    figures = "n7 rice, m12 helmet, m14 buddha, l16 helmet, l18 buddha, p10 helmet, p16 buddha"
    before = position(
        figures,
        "rice2 helmet4",
        rules="published",
        elsewhere={},
        state={"captured": captured},
        red="rice4 m8",
    )
    assert (turn(before, "bot")[-1].position.outcome is not None) == ends


@both_levels
def test_a_hand_that_a_player_began_is_filled_with_strong_tiles(bot):
    before = after(new(figures="random"), "keep helmet4; keep swap")
    hand = turn(before, bot)[-1].position.state.hands[0]
    assert (len(hand), {"helmet4", "swap"} < set(hand)) == (5, True)
    assert all(TILES[name].strength > 1 for name in set(hand) - {"swap", "ronin"})


def test_a_bots_hand_cannot_be_guessed_from_its_seat_or_from_another_game():
    starts = [replace(new(figures="random"), seed=str(seed)) for seed in range(20)]
    hands = [
        list(bot_steps(start, seat, "bot"))[-1].position.state.hands[seat]
        for start in starts
        for seat in (0, 1)
    ]
    assert len(set(hands)) > 25
    assert max(Counter(name for hand in hands for name in hand).values()) < 0.85 * len(hands)
    assert all(any(TILES[name].is_fast for name in hand) for hand in hands)


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize(
    "options", [{}, {"rules": "published", "hands": "random"}, {"figures": "random", "captures": "open"}]
)
def test_bot_easy_beats_random_play(seats, options):
    last = game(new(seats, **options), ["bot-random"] * (seats - 1) + ["bot-easy"])[-1]
    assert last.outcome.winners == (seats - 1,)


@pytest.mark.parametrize(
    ("seats", "options"), [(2, {}), (3, {"rules": "published"}), (4, {"hands": "random"})]
)
@pytest.mark.usefixtures("haste")
def test_bot_plays_a_whole_game(seats, options):
    last = game(new(seats, **options), ["bot"] + ["bot-easy"] * (seats - 1))[-1]
    assert last.outcome
    assert last.scores[0] > 0


@both_levels
@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.usefixtures("haste")
def test_a_bot_chooses_the_same_step_whatever_it_cannot_see(bot, seats):
    for now in game(new(seats), ["bot-easy"] * seats)[:-1:7]:
        seat = now.to_move[0]
        # With few tiles left, one shuffle may leave them as they were.
        states = (disguise(now.state, seat, Chance(str(each), str(now.steps))) for each in range(10))
        disguised = replace(now, state=next((state for state in states if state != now.state), now.state))
        assert now.state.stage != "tiles" or disguised.state != now.state or not any(now.state.piles)
        assert bot_step(disguised, seat, bot) == bot_step(now, seat, bot)


@pytest.mark.parametrize("seats", [2, 4])
def test_the_turns_that_bot_weighs_are_legal_and_end_as_it_foresees(seats):
    start = new(seats, figures="random", hands="random")
    for now in game(start, ["bot-random"] * seats)[:-1:2]:
        seat = now.to_move[0]
        view = now.view(seat)
        stakes = [[1 if taker == seat else -1 for taker in range(seats)]] * 3
        for planned in promising_turns(Board.of(view), Evaluator(seat, stakes), view.hand)[::8]:
            board = Board.of(view)
            board.play(seat, planned)
            real = Board.of(after(now, "; ".join(map(" ".join, planned))).state)
            assert (board.laid, open_settlements(board)) == (real.laid, open_settlements(real))


def open_settlements(board):
    return {
        name: (sorted(s.figures), s.totals, s.land, s.sea) for name, s in board.settlements.items() if s.land
    }


def test_a_deal_agrees_with_all_that_the_seat_knows():
    now = game(new(4, figures="random"), ["bot-easy"] * 4)[-12]
    view = now.view(1)
    deal = Dealer(view).deal(Chance("a seed", "deal"))
    assert tuple(map(in_order, deal.tiles)) == view.unplayed
    assert (tuple(deal.tiles[1][: len(view.hand)]), deal.captured[1]) == (view.hand, view.captured[1])
    assert list(map(sum, zip(*deal.captured, strict=True))) == list(
        map(sum, zip(*now.state.captured, strict=True))
    )


@pytest.mark.parametrize("x", [-2, -0.5, 0, 1, 2])
def test_approx_exp_is_close_to_exp(x):
    assert approx_exp(x) == pytest.approx(exp(x), rel=0.15)
