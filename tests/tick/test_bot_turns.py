"""Bots in a tick, and the look back in Niya's result."""

import sqlite3
from contextlib import closing

import pytest

from pbem.games.niya import bots
from pbem.mail.transports import maildir
from pbem.tick import bot_turns as stage
from tests.support.host import on_sqlite


def test_the_answer_comes_in_the_same_mail_as_the_receipt(host):
    host.niya("Ann", "bot")
    answer = host.tick(host.tick().to("Ann").reply("a1")).to("Ann")
    assert (answer.kind, "You took a1" in answer.words, "bot took" in answer.words) == ("turn", True, True)


@on_sqlite
def test_a_bot_thinks_outside_any_transaction_and_after_other_mail_has_left(host, turn, monkeypatch):
    host.niya("Cleo", "bot")
    cleo, seen = host.tick().to("Cleo"), []

    def watchful(view, legal, chance):
        with closing(sqlite3.connect(host.home / "pbem.db", timeout=0)) as database:
            database.execute("BEGIN IMMEDIATE")
        seen.append(len(maildir.waiting(host.home / "outbox")))
        return legal[0]

    monkeypatch.setattr(bots, "perfect_step", watchful)
    mails = host.tick(cleo.reply("a1"), turn.reply("a1"))
    assert (seen, mails.kinds) == ([2], [("ann", "receipt"), ("ben", "turn"), ("cleo", "turn")])


def test_mail_is_read_and_sent_between_long_spells_of_thought(clock, host, turn, monkeypatch):
    for name in ("Cleo", "Dev"):
        host.niya("bot", name)
    seen = []

    def slow(view, legal, chance):
        seen.append(len(maildir.waiting(host.home / "outbox")))
        host.post(*([] if seen[1:] else [turn.reply("a1")]))
        clock.tick(stage._LONGEST_SPELL + 1)
        return legal[0]

    monkeypatch.setattr(bots, "perfect_step", slow)
    assert (len(host.tick()), seen) == (4, [0, 3])


@pytest.mark.parametrize("fault", [lambda *_: 1 / 0, lambda *_: "b2"])
def test_a_bot_that_fails_leaves_the_turn_to_a_weaker_one(host, monkeypatch, fault):
    monkeypatch.setattr(bots, "perfect_step", fault)
    host.set(operator="op@example.org")
    host.niya("bot", "Ann")
    line, mails = host.failing_tick()
    assert ("bot failed in game 1" in line, "so bot-easy plays" in line, len(host.steps())) == (True, True, 1)
    assert ("Traceback" in mails.to("op@example.org").text, mails.to("Ann").kind) == (True, "turn")


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        (
            "d1 c3 a4 d3 a3 b1 c2 b3",
            "you took c2 and so turned a sure win into a loss. Instead, b3",
        ),
        (
            "b1 resign",
            "you took b1 and so let a sure win slip to a draw. Instead, a1 or d2 would have",
        ),
        ("b1 resign", "the final position would have been drawn"),
        ("a1 resign", "the first tile made sure of a win for you"),
    ],
)
def test_the_result_says_where_the_game_turned(host, turn, steps, said):
    assert said in host.play(turn, steps).to("Ann").words


def test_no_mail_of_a_running_game_says_so(host):
    host.niya("Ann", "Ben", wins=2)
    mails = host.play(host.tick().to("Ann"), "b4 d3 a4 d2 c4 c1 d4")
    assert ["turned" in mail.words for mail in mails] == [False, False]
