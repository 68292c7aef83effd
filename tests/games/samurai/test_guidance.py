"""Samurai's mails say where a tile can go, what it would do there, and how the places came about."""

import pytest

from pbem.games import Label
from pbem.games.samurai import drawing
from pbem.games.samurai.state import Laid
from tests.games.samurai.positions import captures, new, position, refusal
from tests.games.samurai.test_mails import HAND, NAMES, first_turn
from tests.support.taps import tap


@pytest.fixture
def first(host, once):
    return once(host, first_turn)


def test_a_tile_without_a_hex_brings_a_link_for_each_hex_with_its_captures(host, first):
    choices = host.tick(tap(first, "samurai2 ")).to("Ann")
    assert (choices.kind, host.steps()) == ("refusal", [])
    legal = {step for step in host.show(1, "Ann")["legal"] if step.startswith("samurai2 ")}
    assert {body for body in choices.links if body.startswith("samurai2")} == legal
    assert (
        "Next to village n7 (Buddha: Ben 3, you 2): n8 Gives Ben the Buddha in village n7." in choices.words
    )


def test_the_links_carry_the_steps_and_the_hold_that_came_with_the_tile(host, first):
    choices = host.tick(first.reply("ship2 n6\nsamurai2\nhold")).to("Ann")
    assert ("n8 Wins you the Buddha in village n7." in choices.words, host.steps()) == (True, [])
    host.tick(tap(choices, "ship2 n6\r\nsamurai2 n8\r\nhold"))
    assert host.steps() == ["ship2 n6", "samurai2 n8"]


def test_a_swap_and_an_exchange_are_three_taps_each(host, first):
    host.arrange(hands=(("swap", "exchange"), HAND), laid={"k20": Laid(0, "samurai3")})
    mail = first
    for body in ("exchange", "exchange n7 buddha", "exchange n7 buddha n16 buddha", "swap"):
        mail = host.tick(tap(mail, body) if body in mail.links else mail.reply(body)).to("Ann")
    host.tick(tap(host.tick(tap(mail, "swap k20")).to("Ann"), "swap k20 n8"))
    assert host.steps() == ["exchange n7 buddha n16 buddha", "swap k20 n8", "end"]


def test_a_tile_that_is_not_in_the_hand_brings_no_links(host, first):
    assert "There is no rice4 in your hand" in host.tick(first.reply("rice4")).to("Ann").words


@pytest.mark.parametrize("start", ["rice4", "samurai1", "swap k20"])
def test_the_captures_on_offer_are_those_that_the_rules_make(start):
    now = position("j20 helmet rice, j22 rice", red="helmet3 i21, rice2 k20", green="rice3 i22, samurai2 k19")
    now = position(
        state={"figures": now.state.figures, "laid": now.state.laid | {"k21": Laid(1, "samurai1")}}
    )
    targets = {t.name: t.fates for each in drawing.prospects(now.view(0), start) for t in each.targets}
    assert (set(targets), len(targets["j21"])) == (set(now.state.free("land")), 3)
    for name, fates in targets.items():
        made = [(figure, taker) for figure, taker, _ in captures(now, f"{start} {name}")]
        assert [(f.figure, {0: "red", 1: "green", None: None}[f.taker]) for f in fates] == made


@pytest.mark.slow
def test_the_links_of_a_four_player_map_fit_into_a_mail(host):
    host.new("samurai", *NAMES, figures="random", hands="random")
    host.arrange(hands=(HAND,) * 4)
    turn = host.tick().to("Ann")
    for tile in ("helmet4", "ship1"):
        assert len(host.tick(turn.reply(f"ronin k20\n{tile}")).to("Ann").html.encode()) < 70_000


@pytest.mark.parametrize("words", ["h4 115", "helmet4 i15", "helmet 4 on 115", "swap k20 115"])
def test_a_hex_of_row_l_that_was_misread_is_suggested(words):
    assert new().rules.is_step(words)
    assert "Did you mean l15, with the letter L?" in refusal(position(red="rice2 k20"), words)
    assert not new().rules.is_step("115")


def test_row_l_has_a_capital_on_the_maps():
    view = new(figures="random", hands="random").view(0)
    marks = [mark for part in drawing.map_parts(view) for mark in part.picture.backdrop + part.picture.marks]
    labels = {mark.text for mark in marks if isinstance(mark, Label)}
    assert ({"L15", "L16"} <= labels, [text for text in labels if text[0] == "l"]) == (True, [])
    assert " L15 " in "\n".join(drawing.map_lines(view)[0])


def test_a_mail_names_the_settlements_beside_a_tile_and_the_tiles_that_are_spent(host, first):
    state = host.position().state
    figures = {name: kinds for name, kinds in state.figures.items() if name not in ("j20", "l20")}
    host.arrange(figures=figures, hands=(("helmet4", "ronin", "ship1"), HAND), piles=(("swap",), ()))
    mails = host.tick(first.reply("ronin n8\nhelmet4 k20"))
    assert "Ann put helmet4 on k20, beside Akita j20 and village L20." in mails.to("Ben").words
    board = host.tick(mails.to("Ann").reply("board")).to("Ann")
    assert "You have used up: helmet 2 3 4 buddha 2 3 4" in board.words
    assert "Your tile on k20 is spent" in board.words


@pytest.mark.parametrize(
    ("captured", "left_out", "expected"),
    [
        ([(5, 5, 0), (1, 1, 4), (0, 0, 0)], (), []),
        (
            [(5, 1, 1), (1, 4, 2), (0, 0, 2), (0, 0, 2)],
            (),
            [("others", {1: 3, 0: 2}), ("total", {2: 2, 3: 2})],
        ),
        ([(5, 1, 1), (1, 4, 1), (0, 0, 3)], (), [("others", {0: 2, 1: 2, 2: 0}), ("total", {0: 7, 1: 6})]),
        ([(5, 1, 1), (1, 4, 1), (0, 0, 3)], (0,), [("others", {1: 2, 2: 0})]),
    ],
)
def test_a_tie_break_is_among_the_tied_players_only(captured, left_out, expected):
    found = drawing.tie_breaks(captured, left_out)
    assert [(by, list(counts.items())) for by, counts in found] == [(b, list(c.items())) for b, c in expected]


def test_the_result_says_who_leads_each_kind_and_how_a_tie_was_broken(host):
    host.new("samurai", *NAMES[:3], figures="random", hands="random")
    host.arrange(hands=(HAND,) * 3, figures={}, captured=((5, 1, 1), (1, 4, 2), (0, 0, 2)))
    result = host.tick(host.tick().to("Ann").reply("h4 k20")).to("Ann").words
    assert "You lead in helmets (you 5, Ben 1). Ben leads in Buddhas (Ben 4, you 1)." in result
    assert "Nobody leads in rice (Ben 2, Cleo 2, you 1)." in result
    assert "who lead one kind each, the other two kinds decide (Ben 3, you 2)." in result


@pytest.mark.parametrize("words", ["preview h4 n7", "preview h4 k20\nship2 n7"])
def test_a_preview_that_is_refused_says_that_it_was_only_a_preview(host, first, words):
    answer = host.tick(first.reply(words)).to("Ann")
    assert ("This was only a preview" in answer.words, "preview" in answer.subject) == (True, True)
    assert "only a preview" not in host.tick(first.reply("h4 n7")).to("Ann").words
