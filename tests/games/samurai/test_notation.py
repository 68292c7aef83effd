"""These tests send lines, as people write them, through the grammar and the rules together."""

import pytest

from pbem.games.turns import Manner, attempt
from pbem.parsing.grammar import read_orders
from tests.games.samurai.positions import after, new, position
from tests.support.mails import ANY_GAME

FIGURES = "j20 helmet rice, n7 rice, p16 buddha, n16 helmet buddha rice"
HAND = "helmet4 rice2 rice3 samurai2 ronin ship1 ship2 swap exchange"
TURN = position(FIGURES, hand=HAND, seats=3, red="buddha3 k20, samurai1 k21, samurai1 l19")
KEEPING = new(figures="random")
PLACING = after(after(new(), "helmet j20"), "rice o12")


def played(start, text):
    orders = read_orders(text.split("\n"), ANY_GAME).orders
    assert {order.game for order in orders} == {None}
    result = attempt(start, start.to_move[0], [order.text for order in orders], Manner(by_mail=True))
    return str(result.refusal) if result.refusal else "; ".join(result.steps)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        *(
            (text, "helmet4 m8; end")
            for text in (
                *(
                    "h4 m8",
                    "Helmet 4 on M8",
                    "castle4 m8",
                    "helmet-4 @ m8",
                    "m8 h4",
                    "M8: helmet 4",
                    "c4 m 8",
                ),
                *("I'll play my helmet on m8, thanks!", "put the 4 helmet at m8", "h4 -> m8", "h4 → m8"),
                *("h4, m8", "h4 m8 end", "h4 m8\nEnd turn.", "1. h4 m8\n2. done"),
            )
        ),
        ("Samurai 2 on N8", "samurai2 n8; end"),
        ("samurai n8", "samurai2 n8; end"),
        ("s2 r6", "samurai2 r6; end"),
        ("s2 s1", "ship2 s1"),
        ("r2 r6", "rice2 r6; end"),
        ("boat 1 n6", "ship1 n6"),
        ("ronin1 m8", "ronin m8"),
        *(
            (text, "ship1 n6; helmet4 m8; end")
            for text in (
                *("s1 n6\nh4 m8", "s1 n6; h4 m8", "s1 n6, h4 m8", "ship1 n6 and helmet4 m8", "s1 n6 h4 m8"),
                *("First ship 1 at n6, then helmet 4 at m8.", "ship1 n6\nand then helmet4 m8"),
            )
        ),
        *(
            (text, "swap k20 o17; end")
            for text in (
                *(
                    "swap k20 o17",
                    "Tile exchange from K20 to O17",
                    "swap k20->o17",
                    "swap buddha3 k20 to o17",
                ),
                "swap my buddha to o17",
            )
        ),
        *(
            (text, "exchange j20 rice p16 buddha")
            for text in (
                *("exchange p16 buddha j20 rice", "exchange the rice in Akita with the Buddha in p16"),
                *("figure exchange j20 rice <-> p16", "exchange rice at j20 for p16"),
            )
        ),
        *(
            (text, "exchange n7 rice p16 buddha")
            for text in (
                "trade n7 p16",
                "exchange n7 R p16 B",
                "exchange n7 rice, p16 buddha",
                "exchange the figures in n7 and p16",
            )
        ),
        *((text, "ship2 n6") for text in ("ship2n6", "ship2@n6", "ship2=n6")),
        ("swap b3 o17", "swap k20 o17; end"),
        ("ship1 n6\nend\ndone", "ship1 n6; end"),
        ("exchange n7 p16", "exchange n7 rice p16 buddha"),
    ],
)
def test_a_turn_is_read_however_people_write_it(text, steps):
    assert played(TURN, text) == steps


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("samuri2 n8", "By samuri2, did you mean samurai2?"),
        ("ship1 n6\nhelmt 4 m8", "By helmt4, did you mean helmet4?"),
        ("ship1 n6\nbhudda2 m8", "Name a tile and then a hex"),
        ("helmet4 017", "Name a tile and then a hex"),
        ("ship1 ~13\nh4 m8", "A sea hex is named by its row too"),
        ("helmet4 z9", "There is no hex z9"),
        ("helmet5 m8", "There is no helmet5"),
        ("helmet3 m8", "There is no helmet3 in your hand."),
        ("rice m8", "You have rice2 and rice3, so please give the strength."),
        ("buddha m8", "You have no buddha tile"),
        ("m8", "Name a tile and then a hex"),
        ("ronin", "Name a tile and then a hex"),
        ("ship1 n6; ship1 o7", "There is no other ship1 in your hand."),
        ("exchange j20 p16", "Please say which two figures"),
        ("exchange j20 n7", "Please say which two figures"),
        ("exchange k20 m8", "To move a tile, use the swap."),
        ("swap j20 rice p16 buddha", "To trade two figures, use the exchange tile."),
        ("swap samurai1 to m8", "We cannot tell which of your tiles"),
        ("keep helmet4", "The set-up is over"),
        ("h4 m8; end; ship1 n6", "more than one turn"),
    ],
)
def test_a_refusal_names_the_rule(text, said):
    assert said in played(TURN, text)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "keep h4 b4 r4 s3 ronin",
            "Keep helmet 4, Buddha 4, rice 4, samurai 3 and the ronin.",
            "h4 b4 r4 s3 ronin",
        ),
        *("helmet4\nbuddha4\nrice4\nsamurai3\nronin", "I'll keep h4, b4, r4, s3, ronin\nend"),
    ],
)
def test_a_whole_opening_hand_is_read_however_it_is_written(text):
    assert played(KEEPING, text) == "keep helmet4; keep buddha4; keep rice4; keep samurai3; keep ronin"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("keep swap exchange ship2", "keep swap; keep exchange; keep ship2"),
        ("keep samurai1 samurai1", "keep samurai1; keep samurai1"),
        ("keep h4 h4", "You own only one helmet4, and cannot keep it more often than that."),
        ("keep h2 h3 h4 b2 b3 b4", "That is 6 tiles, and your hand has room for 5."),
        ("keep h4 b4 rnoin", "By rnoin, did you mean ronin?"),
        ("h4 m8", "You are choosing your opening hand"),
    ],
)
def test_part_of_a_hand_is_kept_and_a_mistake_in_one_is_named(text, said):
    assert played(KEEPING, text).startswith(said)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        *(
            (text, "figure rice j20")
            for text in ("rice j20", "R j20", "Put a rice figure in Akita", "j20: rice; done")
        ),
        ("j20", "Please say which figure goes to j20: Buddha or rice."),
        ("rice m8", "Figures stand in settlements, and m8 is land. There is room in j20 and o12."),
        ("rice j20\nhelmet o12", "That is more than one turn has room for, and we never choose for you."),
    ],
)
def test_a_figure_is_read_from_one_kind_and_one_settlement(text, said):
    assert played(PLACING, text) == said


def test_a_figures_kind_may_be_left_out_where_only_one_fits():
    start = new()
    while len(start.state.to_fill()) > 1 or start.state.stock.count(0) < 2:
        start = after(start, start.legal(start.to_move[0])[0])
    assert played(start, "p16") == "figure rice p16"


@pytest.mark.parametrize(
    "text",
    [
        *(
            "Rice",
            "Kyoto",
            "Samurai",
            "Kyoto o12",
            "keep going",
            "nice one m8",
            "the end",
            "swap seats with me",
        ),
        *("helmet4 m8?", "not helmet4 m8", "your samurai3 on n12 hurt", "if ship1 n6\nthen helmet4 m8"),
    ],
)
def test_talk_is_no_step(text):
    assert read_orders(text.split("\n"), ANY_GAME).orders == []
