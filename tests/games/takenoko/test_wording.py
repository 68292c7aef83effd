"""These tests read what Takenoko's mails say about claims, pieces, ranked lists and the result."""

import pytest

from pbem.games import Sprite
from pbem.games.takenoko import drawing
from pbem.games.takenoko.state import Store
from tests.games.takenoko.positions import garden
from tests.support.mails import letter

SEVEN = ("panda-green",) * 4 + ("plot-line-green", "plot-bend-green", "gardener-pink-none")


def tap(host, mail, draft):
    return host.tick(letter(draft, Subject=mail.links[draft][1]))


def arranged(host, plots, hand, store, **changes):
    """Return Ann's turn mail in a second round without weather."""
    host.new("takenoko", "Ann", "Ben")
    hands = (dict(enumerate(hand.split(), 1)), {})
    host.arrange(
        **{"garden": garden(plots), "hands": hands, "stores": (store, Store()), "round": 2} | changes
    )
    return host.tick().to("Ann")


def test_a_last_turn_stays_open_for_two_channels_and_one_tap_lays_them(host):
    stores = (Store(channels=2), Store(claimed=SEVEN))
    turn = arranged(host, "1:G1 2:G1 8:G-", "plot-triangle-green", None, stores=stores, emperor=1)
    asked = host.tick(turn.reply("panda 1\ngardener 2")).to("Ann")
    assert "stays open because what you have in store would meet a card" in asked.words
    assert '"channel 1-2" and "channel 1-8" would meet card 1, and "claim 1"' in asked.words
    assert "of 9" not in asked.words
    result = tap(host, asked, "channel 1-2\r\nchannel 1-8\r\nclaim 1\r\n").to("Ann")
    assert (result.kind, host.record()["scores"]) == ("result", [2, 25])
    for said in (
        "Your score of 2 comes from: 2 points for a green triangle of watered plots",
        "Ben's score of 25 comes from: 7 points for a pink stalk 4 high with no improvement",
        "12 points for 4 cards, each for two eaten green sections",
        "2 points for the Emperor",
    ):
        assert said in result.words


def test_a_tie_is_broken_among_the_tied_players_only(host):
    host.new("takenoko", "Ann", "Ben", "Cleo")
    claims = (("panda-pink",), ("plot-line-yellow",), ("panda-yellow",))
    stores = tuple(Store(claimed=each) for each in claims)
    host.arrange(garden=garden("1:G1"), stores=stores, emperor=1, round=2)
    result = host.tick(host.tick().to("Ann").reply("irrigate\ngardener 1")).to("Cleo")
    assert "The tie at 5 goes to the most points from panda cards: 5 for Ann, 0 for Ben." in result.words


def test_no_piece_is_offered_and_no_chip_blamed_while_a_plot_waits(host):
    turn = arranged(host, "1:G1 2:G1", "plot-line-pink", Store(channels=1), pile=("pink", "green", "green"))
    refusal = host.tick(turn.reply("plot 4 pink\npanda 30")).to("Ann")
    assert ('"place pink 4" unplayed too' in refusal.words, host.steps()) == (True, ["plot"])
    assert ("chip." in refusal.words, '"channel' in refusal.words) == (False, False)


def test_the_turn_mail_shows_a_ranked_list_that_can_be_tapped(host):
    turn = arranged(host, "1:Y1 2:Y1", "plot-triangle-yellow", Store(), pile=("pink", "yellow", "green"))
    assert '"plot 8 yellow-watershed yellow any" places the first sort' in turn.words
    tap(host, turn, "plot 8 yellow-watershed yellow any\r\n")
    assert host.steps() == ["plot", "place yellow 8"]


def test_a_list_that_fits_nothing_says_so(host):
    turn = arranged(host, "1:Y1", "", Store(), pile=("pink", "yellow", "green"))
    asked = host.tick(turn.reply("plot 2 pink-watershed")).to("Ann")
    assert 'none of them is on your list. A list that ends in "any"' in asked.words


@pytest.mark.parametrize("steps", ["claim 1", "preview\nclaim 1", "claim 1\npanda 30", "claim 2"])
def test_no_mail_shows_the_name_that_a_card_has_in_records(host, steps):
    turn = arranged(host, "1:Y4", "gardener-yellow-none plot-bend-yellow", Store())
    answer = host.tick(turn.reply(steps)).to("Ann")
    assert '"claim the yellow ' in answer.words
    assert not [name for name in drawing.CARDS if name in answer.text + answer.html]


def test_the_picture_marks_where_channels_fit_after_the_last_plot():
    (picture,) = drawing.garden_pictures(garden("1:G1 2:G1"), with_places=False)
    assert [mark.name for mark in picture.marks if isinstance(mark, Sprite)].count("ditch") == 1
