import os
from collections import Counter

import pytest

from pbem.games.conformance import Conformance
from pbem.games.takenoko import Takenoko
from pbem.games.takenoko.cells import CELL_AT
from pbem.games.takenoko.components import CARDS, DECKS, PLOTS, deck_of
from pbem.games.takenoko.state import Store
from tests.games.takenoko.positions import after, changes, disguise, new, position, refusal

TWO_ACTIONS = "irrigate; gardener 1"

IS_LONG_RUN = os.environ.get("HYPOTHESIS_PROFILE") == "long"


class TestTakenoko(Conformance):
    rules = Takenoko()
    setups = ((2, {}), (3, {"advanced": "yes"}), (4, {"weather": "no"}))
    games = 20 if IS_LONG_RUN else 1
    disguise = staticmethod(disguise)

    @pytest.mark.usefixtures("haste")
    def test_bots_choose_legal_steps(self):
        super().test_bots_choose_legal_steps()


def test_the_box_has_the_rulebooks_plots_and_cards():
    assert Counter(name.partition("-")[0] for name in PLOTS) == {"green": 11, "yellow": 9, "pink": 7}
    assert Counter(name.partition("-")[2] for name in PLOTS) == {
        "": 16,
        "watershed": 4,
        "enclosure": 4,
        "fertilizer": 3,
    }
    assert [(len(deck_of(deck)), sum(CARDS[name].points for name in deck_of(deck))) for deck in DECKS] == [
        (15, 51),
        (15, 81),
        (15, 64),
    ]


def test_cells_are_numbered_clockwise_from_the_east():
    assert [CELL_AT[q, 0] for q in range(-3, 4)] == [28, 13, 4, 0, 1, 7, 19]
    assert [CELL_AT[q, -3] for q in range(4)] == [31, 32, 33, 34]
    assert [CELL_AT[q, 2] for q in range(-3, 2)] == [26, 11, 10, 9, 21]


@pytest.mark.parametrize(
    ("plots", "plot", "step", "outcome"),
    [
        ("", "green", "place green 1", "1:G1"),
        ("", "green-fertilizer", "place green-fertilizer 1", "1:G2f"),
        ("", "green-watershed", "place green-watershed 1", "1:G1w"),
        ("1:G1 2:Y1", "pink", "place pink 4", "4:P1"),
        ("1:G1 2:Y1", "pink", "place pink 8", "8:P-"),
        ("1:G1 2:Y1", "pink-watershed", "place pink-watershed 8", "8:P1w"),
        ("", "green", "place green 1 with fertilizer", "1:G2f"),
    ],
)
def test_a_new_plot_sprouts_once_if_it_has_water(plots, plot, step, outcome):
    assert changes(position(plots, pile=(plot,)), f"plot; {step}") == outcome


@pytest.mark.parametrize(
    ("plots", "plot", "steps", "said"),
    [
        (
            "1:G1 2:Y1",
            "pink",
            "place pink 7",
            "must touch the pond or two plots, and 7 does not; it can go on 3, 4,",
        ),
        ("", "green", "place green 1; chip fertilizer 1", "no bamboo and no improvement"),
        ("", "green-enclosure", "place green-enclosure 1 with fertilizer", "one improvement at most"),
        ("", "green", "place pink 1", "only what you drew: a plain green plot."),
        ("", "green", "panda 1", "must be placed before anything else"),
    ],
)
def test_a_draw_of_plots_must_be_followed_by_placing_one_on_a_free_place(plots, plot, steps, said):
    assert said in refusal(position(plots, pile=(plot,)), f"plot; {steps}")


@pytest.mark.parametrize(
    ("start", "steps", "outcome"),
    [
        (position("1:G1 2:Y1 8:P-"), "channel 1-2", ""),
        (position("1:G1 2:Y1 8:P- 1-2"), "channel 1-8", "8:P1"),
        (position("1:G1 2:Y1 8:P- 1-2"), "chip fertilizer 8; channel 1-8", "8:P2f"),
        (position("1:G1 2:Y1 8:P0 1-2 1-8"), "channel 2-8", ""),
        (position("1:G1 2:Y1 8:P0 1-2 1-8"), "chip watershed 8", "8:P0w"),
        (position("1:G1 2:Y1 8:P1w 7:G-"), "channel 1-2; channel 1-8", ""),
        (position("1:G1 2:Y1 8:P-"), "chip watershed 8", "8:P1w"),
        (position("1:G1 2:Y1 8:P-"), "chip fertilizer 8", "8:P-f"),
        (position("1:G1"), "panda 1; chip fertilizer 1", "1:G0f +green"),
        (position(pile=("green",)), "plot; place green 1; panda 1", "1:G0 +green"),
        (position("1:G1 4:Y2 3:P1 2:G1", panda=1), "panda 4", "4:Y1 +yellow"),
        (position("1:G1 4:Y2 3:P1 2:G1", panda=1), "panda 0", ""),
        (position("2:G1 3:G1 10:Y- 9:Y- 8:P1w 6:P1", panda=6, rolled="storm"), "storm 8", "8:P0w +pink"),
        (position("1:G1 4:Y1 2:G1 8:G- 7:G1w", panda=7, gardener=1), "panda 4", "4:Y0 +yellow"),
        (position("1:G1 4:Y1 2:G1 8:G- 7:G1w", panda=7, gardener=1), "panda 1", "1:G0 +green"),
        (position("1:G1 2:G1 3:G1 6:Y1"), "gardener 1", "1:G2 2:G2"),
        (position("1:G1 2:Y1 8:G-", gardener=2), "gardener 8", "1:G2"),
        (position("1:G1 2:Y1 8:G-", gardener=2), "gardener 0", ""),
        (position("1:G4 2:G3f 6:G1f"), "gardener 1", "2:G4f 6:G3f"),
        (position("1:G2e"), "panda 1", ""),
        (position("1:G2e", rolled="storm"), "storm 1", ""),
        (position("1:G2e"), "gardener 1", "1:G3e"),
        (position("1:G4f 2:Y0"), "panda 1", "1:G3f +green"),
        (position("1:G4f 2:Y0"), "panda 2", ""),
        (position("1:G1f 2:G0 8:G-", rolled="rain"), "rain 1", "1:G3f"),
        (position("1:G1f 2:G0 8:G-", rolled="rain"), "rain 2", "2:G1"),
        (position("1:G2", panda=1, rolled="storm"), "storm 0; panda 1", "1:G1 +green"),
    ],
)
def test_each_step_waters_grows_or_eats_as_the_rulebook_says(start, steps, outcome):
    assert changes(start, steps) == outcome


@pytest.mark.parametrize(
    ("start", "step", "said"),
    [
        (position("1:G1"), "channel 0-1", "the pond is not a plot"),
        (position("1:G1"), "channel 1-2", "a plot on both its sides"),
        (
            position("1:G1 2:Y1 8:P-"),
            "channel 1-8",
            "or another channel, and 1-8 does not. A channel fits on 1-2.",
        ),
        (position("1:G1 2:Y1 8:P- 1-2"), "channel 2-1", "a channel on 1-2 already"),
        (position("1:G1 2:Y1 8:P1w 7:G-"), "channel 7-8", "must start at the pond's corner"),
        (position("1:G1 2:Y1 8:P-e"), "chip enclosure 1", "which 1 is not"),
        (position("1:G1 2:Y1 8:P-e"), "chip watershed 8", "which 8 is not"),
        (position("1:G1 2:Y1 8:P-e"), "chip enclosure 0", "which 0 is not"),
        (position(), "panda 0", "cannot move until the garden has a plot"),
        (
            position("1:G1 4:Y2 3:P1 2:G1", panda=1),
            "panda 3",
            "3 is not in a straight line from the panda on 1. It can reach 0, 2 or 4.",
        ),
        (position("1:G1 4:Y2 3:P1 2:G1", panda=1), "panda 1", "must move at least one tile"),
        (position("2:G1 3:G1 10:Y- 9:Y- 8:P1w 6:P1", panda=6), "panda 8", "cannot cross the gap"),
        (position("1:G1f 2:G0 8:G-", rolled="rain"), "rain 8", "Rain grows only a watered plot"),
        (position("1:G2", panda=1, rolled="storm"), "storm 1", "to any other tile"),
        (position("1:G2", rolled="rain"), "panda 1", "The weather comes before the first action"),
        (position("1:G2", rolled="sun"), "rain 1", "needs no more from you"),
        (position("1:G2"), "panda 1; end", "A turn needs two actions"),
    ],
)
def test_a_refusal_names_the_rule(start, step, said):
    assert said in refusal(start, step)


@pytest.mark.parametrize(
    ("plots", "steps", "score"),
    [
        ("1:G0 2:G0 8:G-", "claim plot-triangle-green", None),
        ("1:G0 2:G0 8:G-", "channel 1-2; channel 1-8; claim plot-triangle-green", 2),
        ("1:G1 2:G1 3:G1 4:G1", "claim plot-bend-green", 2),
        ("1:G1 2:G1 3:G1 4:G1", "claim plot-line-green", None),
        ("1:G1 2:G1 3:G1 4:G1", "claim plot-triangle-green", None),
        (
            "1:Y1 2:Y1 8:Y1 7:Y1w",
            "claim plot-diamond-yellow; claim plot-triangle-yellow; claim plot-bend-yellow",
            10,
        ),
        ("2:G1 1:G1 8:Y1w 7:Y1", "claim plot-diamond-green-yellow", 3),
        ("2:G1 8:G1w 1:Y1 7:Y1w", "claim plot-diamond-green-yellow", None),
        ("1:P3e 4:P4 2:P2", "claim gardener-pink-group", None),
        ("1:P3e 4:P4 2:P2", "skip; panda 4; claim gardener-pink-group", 6),
        ("1:P3e 4:P4 2:P2", "rain 2; claim gardener-pink-group", 6),
        ("1:G4f 2:Y4", "claim gardener-green-none", None),
        ("1:G4f 2:Y4", "claim gardener-green-fertilizer", 3),
        ("1:G4f 2:Y4", "claim gardener-yellow-watershed", None),
        ("1:G4f 2:Y4", "claim gardener-yellow-none", 6),
        ("1:G4f 2:Y4", "skip; panda 2; claim gardener-yellow-none", None),
    ],
)
def test_a_plot_or_gardener_card_is_met_only_by_what_it_shows(plots, steps, score):
    hand = " ".join(step.removeprefix("claim ") for step in steps.split("; ") if "claim" in step)
    start = position(plots, hand=hand, rolled="rain")
    if score:
        assert after(start, steps).scores[0] == score
    else:
        assert refusal(start, steps).startswith("That card needs")


def test_a_mirrored_diamond_is_refused_as_such():
    start = position("2:G1 8:G1w 1:Y1 7:Y1w", hand="plot-diamond-green-yellow")
    assert "mirror image, which does not count" in refusal(start, "claim 1")


def test_a_panda_card_is_paid_for():
    start = position(hand="panda-green panda-green", store=Store(eaten=("green",) * 3))
    paid = after(start, "claim panda-green")
    assert (paid.scores[0], paid.state.store.eaten) == (3, ("green",))
    assert refusal(paid, "claim panda-green").endswith("You lack 1 green.")


@pytest.mark.parametrize(
    ("rolled", "steps", "said"),
    [
        ("rain", "skip; panda 1; panda 0", "only the wind lets you repeat one"),
        ("rain", "skip; panda 1; gardener 1; end", None),
        ("rain", "skip; panda 1; gardener 1; irrigate", "only the sun gives a third"),
        ("sun", "plot; place green 2; panda 1; plot", "taken that action already"),
        ("sun", "plot; place green 2; panda 1; end", None),
        ("sun", "panda 1; gardener 1; irrigate; end", None),
        ("wind", "panda 1; panda 0; plot", "taken this turn's two actions"),
        ("wind", "panda 1; plot; place green 2; end", None),
    ],
)
def test_sun_allows_a_third_action_and_wind_a_repeated_one(rolled, steps, said):
    start = position("1:G1", rolled=rolled, pile=("green",) * 6)
    assert said in refusal(start, steps) if said else after(start, steps).to_move == (1,)


@pytest.mark.parametrize(("weather", "rolls"), [(True, [False, False, False, True]), (False, [False] * 4)])
def test_the_die_is_first_rolled_in_the_second_round(weather, rolls):
    now, rolled = new(3, weather=weather), []
    for _ in rolls:
        rolled.append(now.state.rolled is not None)
        now = now if rolled[-1] else after(now, "irrigate; objective plot; end")
    assert rolled == rolls


def test_clouds_offer_only_the_chips_left_and_other_weather_if_none_is():
    short = position(rolled="clouds", chips_left=("enclosure",), store=Store())
    assert "No fertilizer chip is left" in refusal(short, "clouds fertilizer")
    assert short.legal(0) == ["clouds enclosure", "skip"]
    for rolled in ("clouds", "choice"):
        faces = position(rolled=rolled, chips_left=(), store=Store()).legal(0)
        assert faces == ["weather sun", "weather rain", "weather wind", "weather storm", "skip"]
    assert after(position(rolled="choice", store=Store()), "weather clouds").legal(0)[-1] == "skip"


def test_plots_that_are_turned_down_go_under_the_pile():
    a, b, c, d, e = "green", "yellow", "pink", "green-watershed", "pink-enclosure"
    kept = after(position(pile=(a, b, c, d, e), rolled="wind"), "plot; place yellow 1")
    assert (kept.state.pile, after(kept, "plot").state.drawn) == ((d, e, a, c), (d, e, a))
    assert after(position(pile=(a, b)), "plot; place yellow 1").state.pile == (a,)
    assert refusal(position("1:G1", pile=()), "plot") == "No plots are left to draw."
    assert after(position("1:G1", pile=()), f"{TWO_ACTIONS}; end").to_move == (1,)


def test_a_claim_makes_room_in_a_full_hand():
    start = position(hand="panda-pink " * 4 + "panda-green", store=Store(eaten=("green", "green")))
    assert "the limit" in refusal(start, "objective plot")
    state = after(start, "claim panda-green; objective plot").state
    assert (len(state.hand), state.actions) == (5, ("objective",))


def test_stored_pieces_cost_no_action():
    start = position(
        "1:G0 2:G0 8:G-",
        hand="plot-triangle-green",
        store=Store(channels=2, chips=("enclosure",)),
        channels_left=0,
        actions=("plot", "panda"),
        start=new(weather=False),
    )
    passed = after(start, "channel 1-2; channel 1-8; chip enclosure 1; claim 1; end")
    assert refusal(passed, "irrigate") == "No channels are left to take."


def last_round():
    """Seats 1 and 2 have seven claims each, and seat 1 is to move."""
    rich = Store(eaten=("green",) * 4, claimed=("panda-green",) * 7)
    hand = {1: "panda-green", 2: "panda-green"}
    return position("1:G4e", start=new(3), mover=1, stores=(Store(), rich, rich), hands=({}, hand, hand))


def plain_turn(now):
    skip = "skip; " if now.state.due else ""
    return after(now, f"{skip}irrigate; gardener {1 - now.state.garden.gardener}; end")


def test_after_the_emperor_each_other_player_has_one_turn():
    first = after(last_round(), "claim 1")
    assert (first.state.emperor, first.scores[1]) == (1, 26)
    now = plain_turn(after(first, "claim 2"))
    assert (now.to_move, now.state.rolled is not None) == ((2,), True)
    now = plain_turn(after(now, "claim 1"))
    assert (now.to_move, now.state.emperor) == ((0,), 1)
    now = plain_turn(now)
    assert (now.to_move, now.scores, now.outcome.winners) == ((), (0, 29, 27), (1,))


def test_a_last_turns_end_claims_the_panda_cards_worth_most():
    start = position(
        "1:G4",
        hand="panda-green panda-mixed panda-pink gardener-green-none",
        store=Store(eaten=("green", "green", "yellow", "pink", "pink")),
        emperor=1,
        actions=("plot", "panda"),
    )
    assert start.rules.expand(start.state, 0, "end") == [
        *("claim gardener-green-none", "claim panda-green", "claim panda-pink", "end"),
    ]
    assert start.play(0, "end")[0].scores == after(start, "end").scores == (13, 2)
    assert after(position("1:G4", hand="gardener-green-none"), f"{TWO_ACTIONS}; end").scores == (0, 0)


@pytest.mark.parametrize(("pandas", "winners"), [(("panda-mixed",) * 2, (1,)), (("panda-pink",) * 2, (0, 1))])
def test_a_tie_goes_to_the_most_points_from_panda_cards(pandas, winners):
    twenty = ("gardener-green-none",) * 4
    rest = twenty if "panda-mixed" in pandas else (*twenty, "plot-line-green")
    stores = (Store(claimed=("panda-mixed", "panda-yellow", *twenty)), Store(claimed=pandas + rest))
    end = position(stores=stores, hands=({}, {1: "gardener-yellow-none"}), emperor=0, over=True)
    assert (end.scores, end.outcome.winners) == ((32, 32), winners)


def test_twenty_rounds_without_a_claim_end_the_game_with_no_last_claims():
    now, turns = position("1:G4", hand="gardener-green-none", channels_left=99), 0
    while now.to_move:
        now, turns = plain_turn(now), turns + 1
    assert (turns, now.scores, now.state.emperor) == (40, (0, 0), None)


def test_the_advanced_rule_passes_over_cards_that_are_met():
    def start(**options):
        decks = {
            "plot": ("plot-triangle-green", "plot-line-pink"),
            "gardener": ("gardener-green-none",),
            "panda": ("panda-green",),
        }
        return position(
            "1:G4 2:G1 8:G1w", store=Store(eaten=("green",) * 2), decks=decks, start=new(**options)
        )

    drawn = after(start(advanced=True), "objective plot").state
    assert (drawn.hand, drawn.decks["plot"]) == ({1: "plot-line-pink"}, ("plot-triangle-green",))
    assert after(start(advanced=True), "objective panda; claim 1").scores[0] == 3
    assert "no card left that is not met" in refusal(start(advanced=True), "objective gardener")
    assert after(start(), "objective plot; claim 1").scores[0] == 2
