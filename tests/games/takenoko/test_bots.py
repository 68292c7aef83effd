from dataclasses import replace

import pytest

from pbem.games import Chance
from pbem.games.bots import bot_step, bot_steps
from pbem.games.takenoko.bots.costs import CardCosts, beds
from pbem.games.takenoko.bots.unseen import best_of_three, unplaced_plots
from pbem.games.takenoko.components import CARDS, CHIPS
from pbem.games.takenoko.objectives import is_met
from pbem.games.takenoko.state import Store
from tests.games.takenoko.positions import disguise, new, position

both_levels = pytest.mark.parametrize("bot", ["bot-easy", "bot"])
EMPTY = Store()
NINE_CLAIMED = Store(claimed=("panda-green",) * 5 + ("panda-yellow",) * 4)


def turn(bot, before):
    return [taken.step for taken in bot_steps(before, before.to_move[0], bot)]


def game(start, bots):
    """Give every position of a game, including the last. `bot_steps` raises at an illegal step."""
    positions = [start]
    while to_move := positions[-1].to_move:
        positions += [taken.position for taken in bot_steps(positions[-1], to_move[0], bots[to_move[0]])]
    return positions


def last_turn(plots, hand, store=EMPTY, **changes):
    """The other seat has the Emperor."""
    return position(plots, hand=hand, stores=(store, NINE_CLAIMED), emperor=1, **changes)


@pytest.fixture(scope="module")
def duel():
    return game(new(), ["bot-easy", "bot"])


@both_levels
@pytest.mark.parametrize(
    ("plots", "card", "store", "rolled", "step"),
    [
        ("1:G1 3:P1 5:Y1", "panda-pink", Store(eaten=("pink",)), None, "panda 3"),
        ("1:G1 3:P3 5:Y1", "gardener-pink-none", EMPTY, None, "gardener 3"),
        ("1:G1 2:G1 8:P1w", "panda-pink", Store(eaten=("pink",)), "storm", "storm 8"),
        ("1:G1 2:G1 8:P3w", "gardener-pink-watershed", EMPTY, "rain", "rain 8"),
        ("1:P1 2:P1 8:P- 1-2", "plot-triangle-pink", Store(chips=("watershed",)), None, "chip watershed 8"),
    ],
)
def test_a_card_that_is_one_step_away_is_claimed(bot, plots, card, store, rolled, step):
    steps = turn(bot, position(plots, hand=card, store=store, rolled=rolled))
    assert step in steps
    assert f"claim {card}" in steps


@both_levels
def test_a_drawn_plot_goes_where_it_completes_a_shape(bot):
    before = position(
        "1:P1 2:P1 5:G1",
        hand="plot-bend-pink",
        store=EMPTY,
        due="place",
        drawn=("green", "pink", "yellow"),
        actions=("plot",),
    )
    assert turn(bot, before)[:2] in (
        ["place pink 3", "claim plot-bend-pink"],
        ["place pink 6", "claim plot-bend-pink"],
    )


@both_levels
def test_sections_go_to_the_cards_that_are_worth_most_together(bot):
    store = Store(eaten=("green", "green", "yellow", "yellow", "pink"))
    steps = turn(bot, last_turn("1:G0 2:G0", "panda-mixed panda-green panda-yellow", store))
    assert sorted(steps[:2]) == ["claim panda-green", "claim panda-yellow"]


@pytest.mark.parametrize(
    ("plots", "card", "store", "rolled", "first"),
    [
        ("1:P1 2:P1 8:P-", "plot-triangle-pink", Store(channels=1), None, None),
        ("1:G0 2:G0 8:P1w", "panda-pink", Store(eaten=("pink",)), "wind", None),
        ("1:G1 3:P2 4:P2 5:Y1", "gardener-pink-group", EMPTY, None, None),
        ("1:G0 2:G0 8:P1w 9:P1w", "panda-pink", EMPTY, "choice", "weather storm"),
        ("1:P1 2:P1 8:P-", "plot-triangle-pink", EMPTY, "clouds", "clouds watershed"),
    ],
)
def test_bot_finds_a_card_that_takes_several_steps(plots, card, store, rolled, first):
    steps = turn("bot", last_turn(plots, card, store, rolled=rolled))
    assert f"claim {card}" in steps
    assert first in (None, steps[0])


def test_bot_claims_to_make_room_for_a_draw():
    hand = "panda-pink gardener-green-group gardener-yellow-group plot-diamond-green plot-diamond-yellow"
    steps = turn("bot", position("3:P1", hand=hand, store=Store(eaten=("pink",))))
    assert [step.split()[0] for step in steps[:3]] == ["panda", "claim", "objective"]


def test_bot_takes_the_bite_that_leaves_the_next_player_none():
    # From 1 the panda could go on to the yellow on 7; from 3 it sees only bare plots.
    plots = "1:P1 2:G0 3:P1 7:Y1w"
    before = position(plots, hand="panda-pink", store=Store(eaten=("pink",)), actions=("objective",))
    assert turn("bot", before)[0] == "panda 3"


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (2, {"advanced": True}),
        (3, {}),
        (3, {"weather": False}),
        (4, {}),
        (4, {"advanced": True, "weather": False}),
    ],
)
def test_easy_bots_play_until_one_has_the_emperor(seats, options):
    assert game(new(seats, **options), ["bot-easy"] * seats)[-1].state.emperor is not None


def test_bot_easy_beats_bot_random():
    assert game(new(), ["bot-random", "bot-easy"])[-1].outcome.winners == (1,)


@pytest.mark.slow
def test_bot_beats_bot_easy(duel):
    assert duel[-1].outcome.winners == (1,)


@pytest.mark.parametrize(("seats", "options"), [(3, {"advanced": True}), (4, {"weather": False})])
@pytest.mark.usefixtures("haste")
@pytest.mark.slow
def test_bot_holds_its_own_at_a_larger_table(seats, options):
    end = game(new(seats, **options), ["bot", *["bot-easy"] * (seats - 1)])[-1]
    assert end.outcome.ranks[0] <= 2


@both_levels
def test_a_bot_has_a_turn_when_all_has_run_out(bot):
    decks = dict.fromkeys(("plot", "gardener", "panda"), ())
    before = position(
        "1:G4e", store=EMPTY, pile=(), decks=decks, channels_left=0, chips_left=(), rolled="clouds"
    )
    assert turn(bot, before)[-1] == "end"


@both_levels
@pytest.mark.usefixtures("haste")
def test_a_bot_chooses_the_same_step_whatever_it_may_not_see(bot, duel):
    for now in duel[:-1:7]:
        (seat,) = now.to_move
        other = replace(now, state=disguise(now.state, seat, Chance("disguise", str(now.steps))))
        assert other.state != now.state
        assert bot_step(other, seat, bot) == bot_step(now, seat, bot)


def test_a_card_costs_nothing_exactly_when_it_is_met(duel):
    for now in duel[::10]:
        garden, costs = now.state.garden, CardCosts(unplaced_plots(now.view(0)), CHIPS)
        bed_of = beds(garden)
        for card in CARDS.values():
            if card.deck == "plot":
                assert (costs.plot_card(card, garden, 9) == 0) == is_met(card, garden, ())
            elif card.deck == "gardener":
                cost = costs.gardener_card(card, bed_of[card.colours[0]], 9, CHIPS)
                assert (cost == 0) == is_met(card, garden, ())


@pytest.mark.parametrize(("worths", "mean"), [([(0, 3), (8, 1)], 6), ([(1, 1), (5, 1)], 5), ([], 0)])
def test_best_of_three_gives_the_expected_value_of_the_best_draw(worths, mean):
    assert best_of_three(worths) == mean


@both_levels
def test_a_last_turn_lays_as_many_channels_as_a_card_needs(bot):
    before = last_turn("1:Y1 2:Y1 7:G- 8:G- 9:G-", "plot-line-green", Store(channels=5))
    assert "claim plot-line-green" in turn(bot, before)


def test_bot_easy_lays_a_channel_that_only_leads_towards_a_dry_plot():
    before = position("1:G1 2:G1 8:G-", hand="plot-triangle-green", store=Store(channels=1), channels_left=0)
    assert "channel 1-2" in turn("bot-easy", before)


def test_bot_easy_does_not_fill_its_hand_with_shapes_that_can_no_longer_be_built():
    decks = {"plot": ("plot-line-pink",), "gardener": (), "panda": ()}
    before = position("1:G1 3:Y1", store=EMPTY, pile=(), decks=decks)
    assert "objective plot" not in turn("bot-easy", before)
