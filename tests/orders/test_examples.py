"""Every example in `help` and in the players' manual is sent by mail, in a scene where it makes sense."""

import re
from pathlib import Path

import pytest

from pbem.orders.handlers.information import TOPICS
from pbem.orders.registry import ORDERS
from pbem.parsing.verbs import WORDS
from tests.orders.scenes import scene_for, verb_of

pytestmark = pytest.mark.usefixtures("clock")
PAGES = Path(__file__).parents[2] / "docs/playing"
MANUAL = "".join((PAGES / f"{name}.md").read_text("utf-8") for name in ("playing", "time", "club"))
NO_ORDERS = {"say", "ship1 n6 to be safe", ";", ",", "and", "#12", "en", "de", "fr", "Wien", "Genève"}


def in_the_manual():
    prose = re.sub(r"(?s)```.*?```|\| You write.*?\n\n", "", MANUAL)
    return set(re.findall(r"`([^`]+)`", prose)) - NO_ORDERS


EXAMPLES = sorted(
    {each.replace("GAME", "niya") for verb in WORDS for each in ORDERS[verb].examples} | in_the_manual()
)


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.slow
def test_an_example_is_carried_out(host, example):
    mail = scene_for(host, example)
    answers = host.tick(mail.reply(example.replace("12", "1"))).all_to(mail.address)
    assert answers
    assert [each for each in answers if each.kind == "refusal" or "found no" in each.words] == []


def test_help_lists_every_order_and_quotes_only_examples_that_are_run(host):
    listing = host.write("Ann", "help").to("Ann")
    more = host.write("Ann", "\n".join(f"help {topic}" for topic in (*WORDS, *TOPICS))).to("Ann")
    quoted = set(re.findall(r'"([^"]+)"', f"{listing.words} {more.words}"))
    orders = {each for each in quoted if "=" not in each and not each.startswith("help ")}
    assert orders - set(EXAMPLES) == {"hold", "preview", "say"}
    assert {verb_of(each) for each in re.findall(r'(?m)^  "([^"]+)"', listing.text)} == set(WORDS)
    assert {verb_of(each) for each in re.findall(r'\n\n"([^"]+)"', more.text)} == set(WORDS)


def test_the_manual_has_every_order():
    assert set(map(verb_of, in_the_manual())) == set(WORDS)
