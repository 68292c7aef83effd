"""These tests send lines, as people write them, through the grammar and the rules together."""

import pytest

from pbem.games.takenoko import Takenoko
from pbem.games.takenoko.components import CARDS
from pbem.games.takenoko.state import Store
from pbem.games.turns import Manner, attempt
from pbem.orders.registry import vocabulary
from pbem.parsing.grammar import read_orders
from tests.games.takenoko.positions import after, position

VOCABULARY = vocabulary([Takenoko()])
GARDEN = "1:G4 2:Y1 3:P0 8:P-"
HAND = "gardener-green-none panda-yellow plot-line-pink panda-yellow"
RICH = Store(channels=1, chips=("fertilizer",), eaten=("yellow",) * 4)


def turn(**changes):
    return position(GARDEN, **{"hand": "", "store": Store()} | changes)


def played(start, text, **manner):
    orders = read_orders(text.split("\n"), VOCABULARY).orders
    result = attempt(start, 0, [order.text for order in orders], Manner(by_mail=True, **manner))
    waiting = f" ({'; '.join(result.unplayed)})" if result.unplayed else ""
    return str(result.refusal) if result.refusal else "; ".join(result.steps) + waiting


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        *(
            (text, "panda 2")
            for text in ("Panda to 2", "panda2", "Move the panda to plot 2.", "panda -> 2", "panda: 2")
        ),
        *((text, "panda 2") for text in ("panda moves to 2", "Move the panda from 0 to 2")),
        ("gardner to 1", "gardener 1"),
        *(
            (text, "channel 1-2")
            for text in ("water 1 2", "channel 2-1", "Lay a channel between 1 and 2", "canal 1/2")
        ),
        *((text, "irrigate") for text in ("Irrigation", "take a channel", "I'll take an irrigation channel")),
        *(
            (text, "irrigate; channel 1-2")
            for text in ("irrigate 1-2", "irrigate 1 - 2", "take a channel 1 2")
        ),
        ("irrigate\nchannels 1-2 1-8", "irrigate; channel 1-2; channel 1-8"),
        *(
            (text, "chip fertilizer 8")
            for text in ("fertiliser on 8", "chip 8", "Place fertilizer chip on plot 8")
        ),
        *(
            (text, "objective panda")
            for text in ("draw a panda card", "Panda objective", "card panda", "draw panda")
        ),
        ("I'll draw a plot card", "objective plot"),
        *((text, "plot") for text in ("Plot.", "draw three plots")),
        *(
            (text, "claim gardener-green-none")
            for text in ("claim 1", "Claim card 1", "claim the green gardener card")
        ),
        ("claim 4\nclaim 2", "claim panda-yellow; claim panda-yellow"),
        ("claim 1, 2 and 4", "claim gardener-green-none; claim panda-yellow; claim panda-yellow"),
        ("claim all", "claim gardener-green-none; claim panda-yellow; claim panda-yellow"),
        *(
            (text, "panda 2; gardener 3")
            for text in ("panda 2 gardener 3", "panda 2, gardener 3", "Panda to 2, then gardener to 3")
        ),
    ],
)
def test_steps_are_read_however_people_write_them(text, steps):
    assert played(turn(hand=HAND, store=RICH), text) == steps


@pytest.mark.parametrize(
    ("rolled", "text", "steps"),
    [
        *(("choice", text, "weather sun") for text in ("sun", "Weather: sun", "I choose sun")),
        *(
            ("choice", text, "weather rain; rain 2")
            for text in ("rain 2", "weather rain 2", "rain\nrain 2", "weather rain; rain 2")
        ),
        ("choice", "clouds watershed 8", "weather clouds; clouds watershed; chip watershed 8"),
        ("clouds", "take the fertiliser", "clouds fertilizer"),
        ("storm", "storm panda to 2", "storm 2"),
        (
            "storm",
            "storm to the pond",
            "A storm moves the panda to any other tile of the garden. "
            'You can choose 1, 2, 3 or 8, or send "skip" to do without.',
        ),
        ("rain", "no rain", "skip"),
        ("wind", "wind\npanda 2\npanda 1", "panda 2; panda 1; end"),
    ],
)
def test_the_weather_is_read_however_people_write_it(rolled, text, steps):
    assert played(turn(rolled=rolled), text) == steps


def test_water_takes_a_channel_if_none_is_in_store():
    assert played(turn(), "water 1 2") == "irrigate; channel 1-2"
    assert '"irrigate 1-2" takes one' in played(turn(), "channel 1-2")


@pytest.mark.parametrize(
    ("pile", "text", "steps"),
    [
        ("pink yellow yellow", "plot 4 green yellow\npanda 4", "plot; place yellow 4; panda 4; end"),
        ("pink yellow yellow", "Plot 4: G, Y, P", "plot; place yellow 4"),
        ("pink pink pink", "plot 4 green yellow\npanda 4", "plot (panda 4)"),
        ("green green-watershed yellow", "plot 4 green yellow\nclaim all\nend", "plot (claim all; end)"),
        ("pink pink pink", "plot 4", "plot; place pink 4"),
        ("pink pink green", "plot 4", "plot"),
        ("pink pink green", "plot 4 green with fertilizer", "plot; place green 4 with fertilizer"),
        ("pink pink green-enclosure", "plot 4 green with fertilizer", "plot"),
        ("pink yellow pink", "plot 4 green\nplot 5 yellow", "plot (plot 5 yellow)"),
        ("green-fertilizer pink pink", "plot\nfertilizer 8", "plot (fertilizer 8)"),
        ("pink pink green", "plot\ngardener 1", "plot (gardener 1)"),
        ("pink pink green", "plot\nplace green 4", "plot; place green 4"),
    ],
)
def test_a_plot_can_be_drawn_and_placed_in_one_mail(pile, text, steps):
    assert played(turn(pile=tuple(pile.split()), store=Store(chips=("fertilizer",))), text) == steps


@pytest.mark.parametrize(
    ("pile", "text", "said"),
    [
        ("pink green-watershed yellow", "green on 4", "place green-watershed 4"),
        ("pink green-watershed yellow", "place the watershed on 04", "place green-watershed 4"),
        ("green green-fertilizer pink", "place green 4", "place green 4"),
        ("green green-fertilizer pink", "place the green with fertilizer on 4", "place green-fertilizer 4"),
        ("green green-fertilizer pink", "place green 4 with fertilizer", "place green 4 with fertilizer"),
        ("green pink pink", "place green with a fertilizer chip on 4", "place green 4 with fertilizer"),
        ("green-enclosure green-watershed pink", "place green 4", "Please say what you put on 4"),
        (
            "green pink pink",
            "place 4",
            "Please say what you put on 4: a plain green plot or a plain pink",
        ),
        ("green pink pink", "panda 2", "A plot that you drew must be placed before anything else"),
    ],
)
def test_a_drawn_plot_can_be_named_by_any_words_that_fit_only_one(pile, text, said):
    drawn = after(turn(pile=tuple(pile.split()), store=Store(chips=("fertilizer",))), "plot")
    assert played(drawn, text).startswith(said)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("pnada 2", "By pnada, did you mean panda?"),
        ("irigate", "By irigate, did you mean irrigate?"),
        ("objectve panda", "By objectve, did you mean objective?"),
        ("panda", 'the number of one tile. "panda 7"'),
        ("objective", "needs one deck"),
        ("draw a plot", 'or "objective plot" to draw a plot card'),
        ("place green 4", "Plots are drawn before one is placed"),
        ("plot 30 green", "A new plot must touch the pond or two plots"),
        ("claim", "More than one of your cards fits that"),
        ("objective\nplot", "needs one deck"),
        ("draw a card\nplot", "needs one deck"),
        ("claim 5", "You have no card 5"),
        ("claim 3", "start is on 3, and still needs pink on"),
        ("panda 999", "There is no plot on 999"),
    ],
)
def test_half_a_step_or_a_mistyped_one_is_refused(text, said):
    assert said in played(turn(hand=HAND, store=RICH), text)


@pytest.mark.parametrize(
    ("start", "text", "ends"),
    [
        (turn(), "panda 2; gardener 3", True),
        (turn(), "panda 2", False),
        (turn(rolled="sun"), "panda 2; gardener 3", False),
        (turn(rolled="sun"), "panda 2; gardener 3; irrigate", True),
        (turn(hand="gardener-green-none"), "panda 2; gardener 3", False),
        (turn(hand="gardener-green-none"), "panda 2; gardener 3; claim all", True),
        (
            turn(
                store=Store(eaten=("pink", "pink")),
                decks={"plot": (), "gardener": (), "panda": ("panda-pink",)},
            ),
            "irrigate; objective panda",
            False,
        ),
        (turn(), "irrigate; objective panda", True),
        (turn(), "irrigate; objective plot", False),
        (turn(), "objective plot; irrigate", True),
        (turn(), "panda 2; objective gardener", True),
        (
            position("1:G0 2:G0 8:G- 1-2", hand="plot-triangle-green", store=Store()),
            "irrigate; panda 2",
            False,
        ),
        (position("1:G0 2:G0 8:G-", hand="plot-triangle-green", store=Store()), "irrigate; panda 2", True),
    ],
)
def test_a_turn_ends_by_itself_only_if_nothing_is_lost(start, text, ends):
    assert played(start, text).endswith("; end") == ends


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("panda 1; gardener 3", "claim gardener-green-none; panda 1; gardener 3; end"),
        (
            "panda 2; gardener 3; claim 1",
            "panda 2; gardener 3; claim gardener-green-none; claim panda-yellow; end",
        ),
        (
            "panda 2; claim 1 and 2; irrigate",
            "panda 2; claim gardener-green-none; claim panda-yellow; irrigate; end",
        ),
        ("claim all; panda 3; irrigate", "claim gardener-green-none; panda 3; irrigate; end"),
    ],
)
def test_autoclaim_claims_before_a_step_can_spoil_a_card(text, steps):
    start = turn(hand="gardener-green-none panda-yellow", store=Store(eaten=("yellow",)))
    assert played(start, text, claims=True) == steps


@pytest.mark.parametrize(
    "text",
    [
        "the panda!",
        "Pink",
        "my plot",
        "nice garden",
        "panda 2?",
        "not panda 2",
        "What a storm",
        "12",
        "Rain again, sigh",
        "plan b",
    ],
)
def test_talk_is_no_step(text):
    assert read_orders([text], VOCABULARY).orders == []


def test_autoclaim_keeps_bamboo_for_the_best_panda_card():
    start = turn(hand="panda-green panda-mixed", store=Store(eaten=("green", "pink")), rolled="wind")
    assert played(start, "panda 1; panda 2", claims=True) == "panda 1; panda 2; claim panda-mixed; end"


def test_a_new_card_never_takes_a_number_that_the_same_turn_has_freed():
    steps = played(turn(hand=HAND, store=RICH), "claim 4\nobjective plot\nclaim 2")
    assert steps == "claim panda-yellow; objective plot; claim panda-yellow"


@pytest.mark.parametrize(("claimed", "kept"), [(2, [1, 3, 4]), (4, [1, 2, 3])])
def test_a_claim_by_number_takes_that_card_and_not_its_twin(claimed, kept):
    start = turn(hand=HAND, store=RICH)
    assert list(after(start, f"claim {claimed}").state.hand) == kept
    assert played(start, f"claim {claimed}\nclaim {claimed}") == f"You have claimed card {claimed} already."


@pytest.mark.parametrize("name", CARDS)
def test_a_claim_is_quoted_in_words_that_read_back_as_it(name):
    words, start = Takenoko().in_words(f"claim {name}"), turn(hand=" ".join(CARDS))
    (order,) = read_orders([words], VOCABULARY).orders
    assert ("-" in words, start.read(0, order.text)) == (False, f"claim {name}")


@pytest.mark.parametrize("text", ["plot green 4", "Beet grün 4", "la parcelle verte en 4"])
def test_a_drawn_plot_is_placed_with_its_colour_after_the_noun(text):
    assert played(after(turn(pile=("green", "pink", "pink")), "plot"), text) == "place green 4"
