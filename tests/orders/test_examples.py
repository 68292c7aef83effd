"""Every example in `help` and in the players' manual is sent by mail, in a scene where it makes sense."""

import re
from pathlib import Path

import pytest

from pbem.parsing.grammar import read_orders
from pbem.parsing.verbs import COMMANDS, TOPICS, Verb
from tests.support.mails import ANY_GAME, letter

pytestmark = pytest.mark.usefixtures("clock")
MANUAL = (Path(__file__).parents[2] / "docs/playing.md").read_text("utf-8")
MISTAKES = ("resing", "no wait, c4", "ship1 n6 to be safe")


def in_the_manual():
    prose = re.sub(r"(?s)```.*?```|\| You write.*?\n\n", "", MANUAL)
    return set(re.findall(r"`([^`]+)`", prose)) - {*MISTAKES, ";", ",", "and", "#12"}


EXAMPLES = sorted(
    {each.replace("GAME", "niya") for command in COMMANDS.values() for each in command.examples}
    | in_the_manual()
)


def niya(host, **options):
    host.niya("Ann", "Ben", **options)
    return host.tick()


def to_move(host):
    return niya(host).to("Ann")


def having_moved(host):
    return host.tick(to_move(host).reply("a1")).to("Ann")


def in_takenoko(host):
    host.new("takenoko", "Ann", "Ben")
    return host.tick().to("Ann")


def invited(host):
    return host.write("Ben", "challenge niya new@example.net").to("new@example.net")


def before_an_open_game(host):
    host.write("Ben", "open samurai 3")
    return host.write("Ann", "lobby").to("Ann")


def before_a_public_game(host):
    host.niya("Ben", "Cleo", public="yes")
    host.tick()
    return host.write("Ann", "lobby").to("Ann")


def with_an_old_address(host):
    host.pbem("player", "add-address", "Ann", "old@example.net")
    return to_move(host)


SCENES = {
    Verb.HOLD: in_takenoko,
    **dict.fromkeys((Verb.IF, Verb.UNDO, Verb.EXTEND), having_moved),
    **dict.fromkeys((Verb.ACCEPT, Verb.DECLINE, Verb.SIGNUP), invited),
    **dict.fromkeys((Verb.YES, Verb.NO), lambda host: host.tick(letter("vacation 2d")).to("Ann")),
    Verb.REMATCH: lambda host: host.tick(to_move(host).reply("resign")).to("Ann"),
    Verb.JOIN: before_an_open_game,
    Verb.LEAVE: lambda host: host.tick(before_an_open_game(host).reply("join 1")).to("Ann"),
    Verb.WATCH: before_a_public_game,
    Verb.UNWATCH: lambda host: host.tick(before_a_public_game(host).reply("watch 1")).to("Ann"),
    Verb.ADDRESS: with_an_old_address,
}


def verb_of(example):
    return next(order.verb for order in read_orders([example], ANY_GAME).orders if order.verb != "step")


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_is_carried_out(host, example):
    mail = SCENES.get(verb_of(example), to_move)(host)
    answers = host.tick(mail.reply(example.replace("12", "1"))).all_to(mail.address)
    assert answers
    assert [each for each in answers if each.kind == "refusal" or "found no" in each.words] == []


def test_help_lists_every_order_and_quotes_only_examples_that_are_run(host):
    listing = host.write("Ann", "help").to("Ann")
    more = host.write("Ann", "\n".join(f"help {topic}" for topic in (*COMMANDS, *TOPICS))).to("Ann")
    quoted = set(re.findall(r'"([^"]+)"', f"{listing.words} {more.words}"))
    assert quoted - set(EXAMPLES) == {"hold", "preview", "pace=3d"}
    assert {verb_of(each) for each in re.findall(r'(?m)^  "([^"]+)"', listing.text)} == set(COMMANDS)
    assert more.words.count("he order ") == len(COMMANDS)


def test_the_manual_has_every_order():
    assert set(map(verb_of, in_the_manual())) == set(COMMANDS)


@pytest.mark.parametrize("words", MISTAKES[:2])
def test_the_manuals_mistakes_are_refused(host, turn, words):
    assert (words in MANUAL, host.tick(turn.reply(f"a1\n{words}")).kinds) == (True, [("ann", "refusal")])
