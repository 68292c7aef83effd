"""`if ... then ...`, in garden A after a1."""

import pytest

from tests.support.mails import letter

pytestmark = pytest.mark.usefixtures("clock")


def test_lines_are_listed_kept_secret_and_played_as_they_match(host, turn):
    mails = host.tick(turn.reply("a1\nif b1 then c2 if c1 then b4\nIf pine sun, then pine rain."))
    assert all(
        f'"{line}"' in mails.to("Ann").words for line in ("if b1 then c2 if c1 then b4", "if b2 then a3")
    )
    assert "then c2" not in mails.to("Ben").words + host.pbem("game", "show", 1) + str(host.record())
    mails = host.tick(mails.to("Ben").reply("b1"))
    assert (mails.kinds, host.steps()) == ([("ann", "receipt"), ("ben", "turn")], ["a1", "b1", "c2"])
    assert "Ben took b1 (the iris and rain tile). You took c2" in mails.to("Ann").words
    assert ("advance" in mails.to("Ben").words, "if b2" in mails.to("Ann").words) == (False, False)
    host.tick(mails.to("Ben").reply("c1"))
    assert host.steps()[3:] == ["c1", "b4"]


def test_another_move_drops_them(host, turn):
    ben = host.tick(turn.reply("a1, if b1 then c2, if b2 then a3")).to("Ben")
    ann = host.tick(ben.reply("d2")).to("Ann")
    assert (ann.kind, "those answers are dropped" in ann.words, host.steps()) == ("turn", True, ["a1", "d2"])


def test_an_undo_drops_them(host, turn):
    mails = host.tick(turn.reply("a1\nif b1 then c2"))
    ben = host.tick(mails.to("Ann").reply("undo")).to("Ben")
    ann = host.tick(ben.reply("accept")).to("Ann")
    assert "then c2" not in ann.words
    host.play(ann, "a1 b1")
    assert host.steps() == ["a1", "b1"]


def test_both_seats_lines_play_against_each_other(host, turn):
    ben = host.tick(turn.reply("a1\nif b1 then c2 if c1 then b4")).to("Ben")
    host.tick(ben.reply("b1\nif c2 then c1"))
    assert (host.steps(), host.show()["to_move"]) == (["a1", "b1", "c2", "c1", "b4"], [1])


def test_a_later_line_replaces_an_earlier_answer_and_clear_drops_all(host, turn):
    mails = host.tick(turn.reply("a1\nif b1 then c2\nif b2 then a3"))
    listed = host.tick(turn.reply("if b1 then b3")).to("Ann").words
    assert [line in listed for line in ("b1 then c2", "b2 then a3", "b1 then b3")] == [False, True, True]
    host.tick(turn.reply("if clear"), mails.to("Ben").reply("b1"))
    assert host.steps() == ["a1", "b1"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("if b1 then d4", "shares neither"),
        ("if d4 then c1", "shares neither"),
        ("if b1 then cc2", "Try something like"),
        ("if b1 then c2 and if c1 then b4", "Try something like"),
        ("if b1 then c2 else c3", "Try something like"),
        ("if b1 then c2\nif b1 then b3", "answer the same move differently"),
        ("if b2 then a3\nif b1 then a1", "holds a token already"),
    ],
)
def test_lines_are_checked_when_given_and_kept_all_or_none(host, turn, words, said):
    mails = host.tick(turn.reply(f"a1\n{words}"))
    assert (said in mails.to("Ann").words, "waiting." in mails.to("Ann").words) == (True, False)
    assert host.steps() == ["a1"]


def test_musing_is_no_line_and_one_that_comes_late_is_not_played(host, turn):
    mails = host.tick(turn.reply("a1\n\nIf you take b1 then I might take c2.\nif b1 then I am lost"))
    mails = host.tick(mails.of("confirmation").reply("yes"))
    assert mails.to("Ann").kind == "receipt"
    late = host.tick(mails.to("Ben").reply("b1"), mails.to("Ann").reply("if b1 then c2")).to("Ann")
    assert ("is due now" in late.words, host.steps()) == (True, ["a1", "b1"])


def test_a_line_needs_a_fresh_ticket(host, turn):
    mails = host.play(turn, "a1 b1 c2")
    for raw in (turn.reply("if c1 then b4"), letter("#1 if c1 then b4")):
        question = host.tick(raw).to("Ann")
        assert (question.kind, "waiting." in question.words) == ("confirmation", False)
    host.tick(question.reply("yes"), mails.to("Ben").reply("c1"))
    assert host.steps()[3:] == ["c1", "b4"]


def test_a_line_never_looks_into_the_next_garden(host):
    host.niya("Ann", "Ben", wins=2)
    ann = host.play(host.tick().to("Ann"), "b4 d3 a4 d2 c4").to("Ann")
    assert "would be over before" in host.tick(ann.reply("if c1 then d4 if a1 then a2")).to("Ann").words


def test_other_games_take_none(host):
    host.new("tricks", "Ann", "Ben")
    ann = host.tick().to("Ann")
    assert "no answers in advance" in host.tick(ann.reply("call 1\nif call 2 then draw")).to("Ann").words


def test_a_line_in_other_words_is_asked_back(host, turn):
    mails = host.tick(turn.reply("a1\nIf Ben plays b1, then I'll take c2."))
    host.tick(mails.of("confirmation").reply("yes"), mails.to("Ben").reply("b1"))
    assert host.steps() == ["a1", "b1", "c2"]
