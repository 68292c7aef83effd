"""These tests play Takenoko by mail: one mail a turn, reveals, the garden and secrets."""

import pytest

from pbem.games import Label
from pbem.games.takenoko import drawing
from pbem.games.takenoko.cells import CELL_AT
from pbem.games.takenoko.drawing.sketch import code
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.state import Store
from tests.games.takenoko.positions import after, disguise, garden, position
from tests.support.host import on_sqlite
from tests.support.leaks import check_no_leak
from tests.support.mails import letter

NAMES = ("Ann", "Ben", "Cleo", "Dev")


def rainy_turn(host):
    """Return Ann's turn mail in the rain, which could grow plot 2 and so meet her first card."""
    host.new("takenoko", "Ann", "Ben")
    state = host.position().state
    host.arrange(
        garden=garden("1:G1 2:P2f 3:Y1 8:G-"),
        hands=({1: "gardener-pink-fertilizer", 2: "plot-line-green", 3: "panda-yellow"}, state.hands[1]),
        pile=("green-watershed", "yellow", "pink", *state.pile[3:]),
        round=2,
        rolled="rain",
        weather="rain",
        due="rain",
    )
    return host.tick().to("Ann")


@pytest.fixture
def turn(host, once):
    return once(host, rainy_turn)


def test_one_mail_carries_weather_actions_channels_and_claims(host, turn):
    mails = host.tick(turn.reply("rain 2\nclaim 1\nirrigate 1-2\npanda to 3"))
    assert host.steps() == [
        "rain 2",
        "claim gardener-pink-fertilizer",
        "irrigate",
        "channel 1-2",
        "panda 3",
        "end",
    ]
    assert mails.kinds == [("ann", "receipt"), ("ben", "turn")]
    assert "Ann rolled rain. Ann let it rain. Plot 2 grew to 4 high. Ann claimed 5" in mails.to("Ben").words
    assert host.show()["view"]["rolled"] is not None


def test_weather_that_is_settled_is_not_asked_for_again(host, turn):
    receipt = host.tick(turn.reply("rain 1")).to("Ann")
    assert "It is still your move. Take two different actions." in receipt.words
    refusal = host.tick(receipt.reply("rain 1")).to("Ann")
    assert "weather is rain, and needs no more" in refusal.words
    assert "It is still your move. Take two different actions." in refusal.words


def test_a_step_written_twice_is_named_once(host, turn):
    refusal = host.tick(turn.reply("rain 1\nrain 1\npanda 3")).to("Ann")
    assert 'not play "rain 1" as often as you wrote it, and so played nothing.' in refusal.words
    assert 'That leaves "panda 3" unplayed too' in refusal.words


def test_plots_of_one_sort_are_counted(host, turn):
    host.arrange(pile=("pink", "yellow", "pink"))
    assert (
        "You drew a plain pink plot (twice) and a plain yellow plot."
        in host.tick(turn.reply("skip\nplot")).to("Ann").words
    )


def test_a_turn_mail_says_what_each_choice_would_do(turn):
    assert "round 2, rain" in turn.subject
    for said in (
        '"rain 1" grows one plot: 1, 2 or 3',
        "at 1 he grows plot 1 at 2 he grows plot 2 at 3 he grows plot 3",
        "at 1 it eats a green section at 3 it eats a yellow section at 2 it eats a pink section",
        "also lays it, on 1-2 or 2-3",
        "on a free place: 4, 5, 6, 7, 9 or 10",
        "Card 1 gives 5 points for a pink stalk 4 high with fertilizer. "
        "So far the garden has plot 2 (2 high).",
        "The best start is on 1 and 8, and still needs green on 6 and water for 8.",
        "Card 3 gives 4 points for two eaten yellow sections. You lack 2 yellow.",
        "You 0 0 of 9 hand: 1 plot, 1 gardener, 1 panda",
    ):
        assert said in turn.words


def test_steps_after_a_draw_of_plots_wait_and_are_added_to_the_links(host, turn):
    choice = host.tick(turn.reply("skip\nplot\npanda 3\nhold")).to("Ann")
    assert (choice.kind, host.steps()) == ("turn", ["skip", "plot"])
    assert "You drew a green plot with watershed, a plain yellow plot and a plain pink plot." in choice.words
    assert 'not yet played "panda 3" and "hold"' in choice.words
    draft = "place pink 4\r\npanda 3\r\nhold\r\n"
    assert host.tick(letter(draft, Subject=choice.links[draft][1])).kinds == [("ann", "turn")]
    assert host.steps()[2:] == ["place pink 4", "panda 3"]


def test_a_wrong_step_after_a_draw_buys_no_free_look(host, turn):
    answer = host.tick(turn.reply("rain 2\nobjective panda\nclaim 1\npanda 8\nend")).to("Ann")
    assert (answer.kind, host.steps()) == ("refusal", ["rain 2", "objective panda"])
    for said in (
        'could not play "panda 8"',
        '"claim the pink stalk with fertilizer" and "end" unplayed too',
        'Your steps "rain 2" and "objective panda" have been played.',
        "Take your second action. Card 1 can be claimed now.",
    ):
        assert said in answer.words


@pytest.mark.parametrize("draw", ["plot", "plot 4 pink", "objective plot", "gardener 1"])
def test_a_preview_stops_before_any_draw_or_roll(host, turn, draw):
    before = host.show(1, "Ann")
    preview = host.tick(turn.reply(f"preview\nrain 1\npanda 3\n{draw}")).to("Ann")
    assert "The preview stops before" in preview.words
    assert (host.show(1, "Ann"), "drew" in preview.words, "weather for Ben" in preview.words) == (
        before,
        False,
        False,
    )


@pytest.mark.parametrize(
    "line", ["1-2", "lay it on 1-2", "the gardener trots to 3", "with fertilizer", "I also want channel 3-4"]
)
def test_what_may_be_a_step_among_talk_is_asked_about_before_any_draw(host, turn, line):
    question = host.tick(turn.reply(f"skip\nplot 4 pink\npanda 3\n{line}")).to("Ann")
    assert (question.kind, host.steps()) == ("confirmation", [])


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("plot 1 pink", "We have put nothing on 1 yet, since none of them is pink."),
        (
            "irrigate, plot 2 yellow green",
            "We have put nothing on 2 yet, since more than one sort would fit.",
        ),
        ("plot", "a green plot with enclosure. Put one"),
    ],
)
def test_a_draw_that_places_nothing_says_why(host, words, why):
    host.new("takenoko", "Ann", "Ben")
    asked = host.tick(host.tick().to("Ann").reply(words)).to("Ann")
    assert (asked.kind, why in asked.words) == ("turn", True)


def test_small_talk_with_common_words_of_the_game_does_not_hold_the_turn(host, turn):
    talk = "Revenge is sweet! See you at the end of the week, in the sun. We have 2 days off."
    host.tick(turn.reply(f"skip\npanda 3\nirrigate\n\n{talk}"))
    assert host.steps()[-1] == "end"


def test_a_card_that_can_be_claimed_holds_the_turn_open(host, turn):
    asked = host.tick(turn.reply("rain 2; panda 3; irrigate")).to("Ann")
    assert (asked.kind, "because you can claim a card" in asked.words) == ("turn", True)
    draft = "claim all\r\nend\r\n"
    host.tick(letter(draft, Subject=asked.links[draft][1]))
    assert host.steps()[-2:] == ["claim gardener-pink-fertilizer", "end"]


def test_autoclaim_claims_for_the_player(host, turn):
    mails = host.tick(turn.reply("set autoclaim on\nrain 2; panda 2; irrigate"))
    assert host.steps() == ["rain 2", "claim gardener-pink-fertilizer", "panda 2", "irrigate", "end"]
    assert "we claim your Takenoko objectives for you" in mails.to("Ann").words


def test_a_setting_needs_a_ticket_or_a_yes_and_a_value_that_it_can_have(host, turn):
    assert host.tick(turn.reply("set autoclaim sometimes")).to("Ann").kind == "refusal"
    question = host.tick(letter("Please set auto-claim to ON, thanks")).to("Ann")
    assert (question.kind, '"set autoclaim on"' in question.words) == ("confirmation", True)
    assert "we claim your Takenoko objectives" in host.tick(question.reply("yes")).to("Ann").words
    assert (
        "claim your Takenoko objectives yourself"
        in host.tick(turn.reply("set autoclaim off")).to("Ann").words
    )


def test_every_link_starts_a_reply_that_is_played(host, turn):
    open_turn = host.tick(turn.reply("rain 2")).to("Ann")
    start = host.position()
    assert len(open_turn.links) > 10
    for draft in open_turn.links:
        assert after(start, "; ".join(draft.splitlines())).steps > start.steps


def test_each_players_first_turn_mail_explains_the_game(host):
    host.new("takenoko", "Ann", "Ben")
    first = host.tick().to("Ann")
    assert '"irrigate" and then "plot"' in first.words
    second = host.tick(first.reply("irrigate\nobjective plot")).to("Ben")
    assert "New to Takenoko?" in second.words
    assert "New to Takenoko?" not in host.tick(second.reply("irrigate\nobjective plot")).to("Ann").words


@pytest.mark.parametrize(("seats", "turns", "draw"), [(2, 7, False), (4, 14, True)])
@on_sqlite
@pytest.mark.slow
def test_no_seat_and_no_spectator_learns_a_secret(host, clock, seats, turns, draw):
    host.new("takenoko", *NAMES[:seats])
    host.let_bots_play(turns)
    now = host.position()
    name, skip = NAMES[now.to_move[0]], "skip; " * bool(now.state.due)
    if draw:
        host.pbem("game", "move", 1, name, f"{skip}plot")
    replies = [f"preview {skip}{steps}" for steps in ("plot", "objective plot", "irrigate; panda 0; end")]
    check_no_leak(host, NAMES[:seats], disguise, [*replies, "claim plot-line-pink", "place pink 700"])


def strip(plots):
    """Build the widest garden of so many plots: two rows that run east from the pond."""
    points = [(q, r) for q in range(15) for r in (0, 1)][1 : plots + 1]
    cells = [CELL_AT[point] for point in points]
    return Garden(
        plots=dict.fromkeys(cells, Plot("pink", "enclosure", 4, True)),
        channels=((1, 2),),
        panda=cells[-1],
        gardener=cells[-1],
    )


@pytest.mark.parametrize(("plots", "has_edges"), [(13, True), (19, True), (26, False), (27, False)])
def test_even_the_widest_garden_fits_78_columns_and_a_phone(plots, has_edges):
    wide = strip(plots)
    sketch = drawing.garden_sketch(wide)
    text = "\n".join(sketch.lines)
    assert (max(map(len, sketch.lines)) <= 78, sketch.has_edges, "#" in text) == (True, has_edges, has_edges)
    assert (text.count(code(wide.plots[1])), "@&" in text) == (plots, True)
    assert all((f"({cell})" if has_edges else str(cell)) in text for cell in wide.free_places())
    pictures = list(drawing.garden_pictures(wide))
    labels = [
        m for each in pictures for m in each.marks if isinstance(m, Label) and 20 < m.x < each.width - 20
    ]
    assert {str(cell) for cell in (0, *wide.plots, *wide.free_places())} <= {label.text for label in labels}
    assert min(label.size for label in labels) * 336 / max(each.width for each in pictures) >= 9


def test_a_garden_too_wide_for_edges_lists_its_channels(host, turn):
    host.arrange(garden=strip(26))
    assert "channels, which lie on 1-2." in host.tick(turn.reply("board")).to("Ann").words


def test_the_text_garden_draws_plots_channels_and_figures_on_a_hex_grid():
    assert drawing.garden_sketch(garden("1:G2f 2:Y0 8:P- 1-2", panda=8), with_places=False).lines == [
        "   .-' '-. .-' '-.",
        "  :  0 &  :   1   :",
        "  : pond  :  G2f  :",
        "   '-. .-' ### .-' '-.",
        "      :   2   :  8 @  :",
        "      :  Y0   :  P-   :",
        "       '-. .-' '-. .-'",
    ]


def test_the_rulebook_needs_no_game_and_its_examples_are_true(host):
    rulebook = host.tick(letter("rules takenoko")).to("Ann")
    assert (len(rulebook.pictures), "27 plots" in rulebook.words, "stays for good" in rulebook.words) == (
        3,
        True,
        True,
    )
    hand = " ".join(held.card.name for held in drawing.EXAMPLE_HAND)
    lesson = position(hand=hand, garden=drawing.EXAMPLE, store=Store())
    assert after(lesson, "irrigate 1-8; claim 1; gardener 1; claim 2").scores[0] == 5
