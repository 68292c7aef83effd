"""Replies in everyday words, and the questions that they bring."""

import pytest

from benchmarks.wordings import try_scene
from tests.support.mails import letter
from tests.support.taps import tap

ODD_SIGNATURE = "\n\nFestina lente, semper paratus"


def ask(host, mail, words):
    mails = host.tick(mail.reply(words))
    assert (mails.kinds, host.steps()) == ([("ann", "confirmation")], [])
    return mails[0]


@pytest.mark.parametrize("words", ["d4 methinks", "pine brid", "a1\nno wait, d4", "a1\nnein, doch lieber d4"])
def test_one_likely_reading_is_said_and_takes_one_yes(host, turn, words):
    question = ask(host, turn, words)
    assert 'Did you mean "d4"?' in question.words
    host.tick(question.reply("Sure, thanks!"))
    assert host.steps() == ["d4"]


def test_a_correction_offers_the_first_move_too_and_the_talk_waits_for_either(host, turn):
    question = ask(host, turn, "a1\nSorry, I meant d4\nsay Good luck")
    mails = host.tick(tap(question, "a1\r\n"))
    assert (host.steps(), "Good luck" in mails.to("Ben").words) == (["a1"], True)


@pytest.mark.parametrize("words", ["a1 or d4?", "a1\npine bird"])
def test_a_yes_never_picks_between_equals(host, turn, words):
    again = ask(host, ask(host, turn, words), "yes")
    host.tick(tap(again, "d4\r\n"))
    assert host.steps() == ["d4"]


def test_a_yes_with_second_thoughts_plays_nothing(host, turn):
    question = ask(host, turn, "a1?")
    assert 'Did you mean "d4"?' in ask(host, question, "yes\nno wait, d4").words


@pytest.mark.slow
def test_a_no_with_another_move_plays_that(host, turn):
    host.tick(ask(host, turn, "a1?").reply("no, d4"))
    assert host.steps() == ["d4"]


@pytest.mark.slow
def test_another_reply_to_a_question_answers_the_offer_before_it(host, turn):
    receipt = host.tick(turn.reply("a1")).to("Ann")
    offer = host.tick(receipt.reply("Can I take that back?")).to("Ann").reply("yes")
    question = host.tick(host.tick(offer).to("Ben").reply("I'd like a week of holiday")).to("Ben")
    assert 'Did you mean "vacation 7d"?' in question.words
    host.tick(question.reply("accept"))
    assert (host.steps(), host.player("Ben")["away_until"]) == ([], None)


@pytest.mark.slow
def test_a_confirmed_signature_is_asked_about_once_and_is_erased_with_its_player(host, turn):
    mails = host.tick(ask(host, turn, "a1" + ODD_SIGNATURE).reply("yes" + ODD_SIGNATURE))
    host.tick(host.play(mails.to("Ben"), "b1").to("Ann").reply("c2" + ODD_SIGNATURE))
    assert host.steps() == ["a1", "b1", "c2"]
    host.tick(host.write("Ann", "delete me").to("Ann").reply("yes"))
    assert host.sql("SELECT signature FROM player WHERE name = 'Ann'") in ([(None,)], [("null",)])


def test_confirmed_second_thoughts_do_not_become_a_signature(host, turn):
    mails = host.tick(ask(host, turn, "a1\n\nHmm, not sure about that").reply("yes"))
    host.tick(host.play(mails.to("Ben"), "b1").to("Ann").reply("c2\n\nHmm, not sure about that"))
    assert host.steps() == ["a1", "b1"]


@pytest.mark.parametrize(
    ("words", "later", "steps"),
    [
        ("a1\nkaikki hyvin täällä", None, ["a1"]),
        ("a1\nkaikki hyvin täällä", "wait, don't play that", []),
        ("a1\nscratch that", None, []),
        ("a1\noops, I meant d4", None, []),
        ("a1 I guess", None, []),
    ],
)
def test_only_a_clear_move_that_we_held_is_played_at_the_timeout(host, clock, wait, words, later, steps):
    host.niya("Ann", "Ben", pace="12h")
    turn = host.tick().to("Ann")
    question = ask(host, turn, words)
    assert ("we play the move when your time is up" in question.words) == ("kaikki" in words)
    if later:
        host.tick(turn.reply(later))
    mails = wait(hours=24)
    assert (host.steps(), host.show()["status"]) == (steps, "active" if steps else "finished")
    assert any("played it as you wrote it" in mail.words for mail in mails) == bool(steps)


def test_a_held_move_without_a_ticket_is_never_played(host, clock, wait):
    host.niya("Ann", "Ben", pace="12h")
    host.tick()
    assert "time is up" not in host.tick(letter("a1\nkaikki hyvin täällä")).to("Ann").words
    wait(hours=24)
    assert (host.steps(), host.show()["status"]) == ([], "finished")


def test_say_takes_its_paragraph_but_no_signature_note_or_correction(host, turn):
    words = "say How was Lisbon?\nWe went to the coast.\nCheers,\nAnn\n\nnote Mind the corner\nand the edge"
    heard = host.tick(turn.reply(words)).to("Ben").words
    assert ("How was Lisbon? We went to the coast." in heard, "Cheers" in heard, "edge" in heard) == (
        True,
        False,
        False,
    )
    mails = host.tick(ask(host, turn, "a1\nsay Here goes\noops, I meant d4").reply("yes"))
    assert (host.steps(), "Here goes" in mails.to("Ben").words, "oops" in mails.to("Ben").words) == (
        ["d4"],
        True,
        False,
    )


@pytest.mark.parametrize("words", ["thanks", "gg"])
def test_thanks_are_not_scolded(host, turn, words):
    answer = host.tick(turn.reply(words)).to("Ann")
    assert (answer.kind, "found no" in answer.words) == ("info", False)


@pytest.mark.parametrize(
    ("scene", "rows"),
    [
        (
            "niya",
            [
                ("resign", "I give up"),
                ("stop", "Please stop sending me emails"),
                ("nothing", "Stop it, you!"),
            ],
        ),
        ("invitation", [("accept", "Sounds fun!"), ("decline", "Non merci"), ("nothing", "Who is this?")]),
        ("niya", [("nothing", "Next / stop / Paddington, see you soon")]),
        ("away", [("back", "I'm back!")]),
        ("stopped", [("start", "I'd like to start again please")]),
        ("greeting", [("signup Cleo", "Cleo"), ("signup Pat", "sign me up thanks")]),
    ],
)
def test_an_answer_is_read_as_an_answer_to_its_mail(scene, rows):
    assert list(try_scene(scene, rows)) == [None] * len(rows)
