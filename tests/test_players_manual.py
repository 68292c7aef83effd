"""The players' pages: their mails are real, their steps can be played, and their options can be chosen.

A comment of `pbem` commands sets a scene. A `reply` block answers the mail that asks for a move, and a `mail`
block is part of one that has just come. The orders of playing.md are sent by orders/test_examples.py.
"""

import re
import shlex
from pathlib import Path

import pytest

from pbem.games.bots import bot_step
from pbem.games.position import Position
from pbem.games.registry import load_rules
from pbem.games.turns import Manner, attempt
from pbem.orders import registry
from pbem.parsing.grammar import read_orders

DOCS = Path(__file__).parents[1] / "docs/playing"
DESIGNERS = {"niya": "Bruno Cathala", "samurai": "Reiner Knizia", "takenoko": "Antoine Bauza"}


def page(name):
    return (DOCS / f"{name}.md").read_text("utf-8")


def section(name, heading):
    return page(name).partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


@pytest.mark.parametrize("name", ["playing", *DESIGNERS])
def test_the_example_mails_are_real(host, clock, name):
    (scene,) = re.findall(r"<!-- (pbem .*) -->", page(name))
    for command in scene.split("; "):
        host.pbem(*shlex.split(command)[1:])
        mails = host.tick()
    blocks = re.findall(r"(?s)```(reply|mail)\n(.*?)\n```", page(name))
    assert {kind for kind, _ in blocks} == {"reply", "mail"}
    for kind, words in blocks:
        if kind == "reply":
            (asking,) = (mail for mail in mails if mail.kind in ("turn", "refusal"))
            mails = host.tick(asking.reply(words))
        else:
            pattern = ".*".join(map(re.escape, words.split("\n[...]\n")))
            assert any(re.search(pattern, mail.text, re.S) for mail in mails), [m.text for m in mails]


def positions(rules):
    for seed in range(30):
        position = Position.start(rules, rules.options_type(), rules.seats[-1], str(seed))
        while position.to_move and position.steps < 200:
            yield position
            seat = position.to_move[0]
            position, _ = position.play(seat, bot_step(position, seat, "bot-random"))


@pytest.mark.parametrize("name", DESIGNERS)
def test_each_sample_step_can_be_played_in_some_game(name):
    rules, text = load_rules(name), section(name, "Steps").partition("\n### ")[0]
    lines = re.findall(r"(?m)^\|.*", text) or re.findall(r"(?m)^.*either order.*", text)
    vocabulary = registry.vocabulary([rules])
    unplayed = {
        sample: [order.text for order in read_orders([sample], vocabulary).orders]
        for sample in re.findall(r"`([^`]+)`", "".join(lines))
    }
    assert len(unplayed) > 1
    for position in positions(rules):
        for sample, texts in list(unplayed.items()):
            tried = attempt(position, position.to_move[0], texts, Manner(by_mail=True))
            if tried.taken and not tried.refusal:
                del unplayed[sample]
        if not unplayed:
            break
    assert unplayed == {}


@pytest.mark.parametrize(("name", "designer"), DESIGNERS.items())
def test_the_designer_is_credited(host, name, designer):
    assert re.search(rf"designed by {designer}.*\npbem is not affiliated", page(name))
    assert designer in host.write("Ann", f"rules {name}").to("Ann").words


@pytest.mark.parametrize("name", DESIGNERS)
def test_the_options_are_all_there_with_their_defaults_first(name):
    rows = dict(re.findall(r"(?m)^\| `(\w+)` \| (.*?) \|", section(name, "Options")))
    options = load_rules(name).options_type
    assert set(rows) == set(options.model_fields)
    for key, cell in rows.items():
        chosen = [options.model_validate({key: value}) for value in re.findall(r"`(\w+)`", cell)]
        assert [each == options() for each in chosen] == [at == 0 for at in range(len(chosen))]
