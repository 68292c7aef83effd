"""Mails say what their reader needs, and explain only what is new."""

import pytest

from pbem.games.registry import load_rules
from pbem.orders.registry import vocabulary
from pbem.parsing.grammar import is_order
from tests.support.host import on_sqlite
from tests.support.mails import visible_lines
from tests.support.taps import tap
from tests.support.turn_mails import rendered, turn_notices, words_outside_board

pytestmark = on_sqlite

GOAL = "You win with four in a line"
DEALT = {"figures": "random", "hands": "random"}


def test_a_receipt_tells_the_move_and_the_draw_in_a_few_lines(host):
    host.new("samurai", "Ann", "Ben", **DEALT)
    receipt = host.tick(host.tick().to("Ann").reply("auto")).to("Ann")
    assert (receipt.kind, receipt.pictures) == ("receipt", {})
    assert ("You put" in receipt.words, "You drew" in receipt.words) == (True, True)
    assert len(receipt.text.splitlines()) < 22
    assert host.tick(receipt.reply("board")).to("Ann").pictures


def test_a_turn_mail_goes_from_what_happened_to_what_to_do(host):
    host.new("samurai", "Ann", "Ben", **DEALT)
    host.let_bots_play(1)
    words = host.tick().to("Ben").words
    places = [words.index(each) for each in ("Ann put", "free land", "In your hand", "It is your move")]
    assert places == sorted(places)


def test_explanations_end_after_three_turns_of_a_kind_of_game_and_come_back_when_asked_for(host):
    host.niya("Ann", "Ben")
    host.let_bots_play(4)
    assert GOAL in host.tick().to("Ann").words
    host.let_bots_play(2)
    turn = host.tick().to("Ann")
    assert GOAL not in turn.words
    assert all(GOAL in host.tick(turn.reply(order)).to("Ann").words for order in ("board", "rules"))
    host.niya("Ann", "Cleo")
    host.new("takenoko", "Ann", "Cleo")
    mails = host.tick()
    assert [GOAL in mail.words for mail in mails if mail.game == 2] == [False, True]
    assert all("New to Takenoko?" in mail.words for mail in mails if mail.game == 3)


def test_play_is_explained_afresh_after_a_long_set_up(host):
    host.new("samurai", "Ann", "Ben", hands="random")
    host.let_bots_play(6)
    assert "Villages are green" not in host.tick().to("Ann").html
    host.let_bots_play(12)
    assert "Villages are green" in host.tick().to("Ann").html


def test_something_new_is_explained_until_the_player_has_moved_with_it(host):
    host.new("takenoko", "Ann", "Ben", weather="no")
    host.sql("""UPDATE player SET experience = '{"takenoko": {"turns": 3}}'""")
    lesson = "A channel waters the plots"
    first = host.tick().to("Ann")
    stored = host.tick(first.reply("irrigate")).to("Ann")
    again = host.tick(stored.reply("panda 99")).to("Ann")
    later = host.tick(again.reply("plot")).to("Ann")
    place = next(step for step in later.links if step.startswith("place"))
    host.tick(later.reply(f"{place}end"))
    host.let_bots_play(1)
    shown = [lesson in mail.words for mail in (first, stored, again, host.tick().to("Ann"))]
    assert shown == [False, True, True, False]


def test_brief_mails_are_set_by_mail_or_by_the_operator(host):
    assert "only when you ask" in host.write("Ann", "set brief on").to("Ann").words
    host.pbem("player", "set", "Ben", "brief", "on")
    host.niya("Ann", "Ben")
    mails = host.tick()
    assert not any(GOAL in mail.words for mail in mails)
    assert GOAL in host.tick(mails.to("Ann").reply("board")).to("Ann").words
    assert GOAL in host.tick(mails.to("Ben").reply("set brief off")).to("Ben").words
    assert [host.player(name)["brief"] for name in ("Ann", "Ben")] == [True, False]


def test_a_regular_places_a_figure_by_two_taps(host):
    host.pbem("player", "set", "Ann", "brief", "on")
    host.new("samurai", "Ann", "Ben")
    places = host.tick(tap(host.tick().to("Ann"), "figure rice ")).to("Ann")
    host.tick(tap(places, "figure rice j20"))
    assert host.steps() == ["figure rice j20"]


@pytest.mark.parametrize("rules", ["samurai", "takenoko"])
@pytest.mark.slow
def test_a_regulars_turn_mail_has_at_most_250_words_beside_the_board_and_a_link_to_play(rules):
    notices, known = list(turn_notices(rules, 4)), vocabulary([load_rules(rules)])
    assert max(words_outside_board(notice) for _, notice in notices) <= 250
    for kind, notice in dict(notices).items():
        mail = rendered(notice)
        assert 'href="mailto:' in mail.html, kind
        lines = (*mail.text.splitlines(), *visible_lines(mail.html))
        assert [line for line in lines if is_order(line, known)] == []


def test_a_fresh_draw_keeps_its_subject_when_a_reminder_goes_with_it(host, clock):
    host.new("takenoko", "Ann", "Ben", pace="3d")
    turn = host.tick().to("Ann")
    clock.tick(63 * 3600)
    answer = host.tick(turn.reply("plot")).to("Ann")
    assert "reminder" in answer.words
    assert "place a plot, round 1 (" in answer.subject


def test_an_undo_tells_a_player_that_their_conditional_moves_are_gone(host):
    host.niya("Ann", "Ben")
    host.tick(host.tick().to("Ann").reply("b4\nif d3 then a4"))
    host.pbem("game", "undo", 1)
    mails = host.tick()
    assert ["given in advance are dropped" in mails.to(name).words for name in ("Ann", "Ben")] == [
        True,
        False,
    ]
