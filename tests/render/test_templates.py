"""Every item and every cause has words, and every word of ours can be translated."""

import html
import re

import pytest
from jinja2 import UndefinedError

from pbem.games.registry import load_rules
from pbem.notices.items import ClubNews, Happened, Moved, Said
from pbem.notices.notice import MARKER, Notice
from pbem.notices.refusals import Refused
from pbem.notices.traits import BODY_ORDER, SUBJECT_ORDER
from pbem.orders.registry import vocabulary
from pbem.parsing.grammar import is_order
from pbem.render.text import columns
from pbem.resources import resource_folder
from tests.support.mails import ANY_GAME
from tests.support.notices import (
    CAUSES,
    ITEMS,
    MY_TURN,
    SCENES,
    rendered,
    scenes_for,
)

STATES = {"open_offer", "waiting_game"}
TOLD_BY_THE_BOARD = {"your_turn", "board"}
YOUR_TURN, MOVED = Happened(item="your_turn"), Moved(steps=("a1",), events=(), ends_turn=True)


def visible(markup):
    body = re.sub(r"</?(?:b|bdi|span)\b[^>]*>", "", markup.partition("</head>")[2])
    return html.unescape(re.sub(r"<[^>]*>", "\n", body.replace("\n", " ")))


def check_layout(mail):
    words = vocabulary([load_rules("niya")]) if mail.subject.startswith("Niya #") else ANY_GAME
    assert max(map(columns, mail.text.splitlines())) <= 78
    for text in (mail.text, visible(mail.html)):
        assert not re.findall(r".*(?:[a-z0-9)][.,?!][A-Z\"](?![ .,\n])|[a-z] [.,] |%\().*", text)
        assert not [line for line in (mail.subject, *text.splitlines()) if is_order(line, words)]


def test_the_templates_are_those_of_the_items():
    names = [file.stem for file in resource_folder("templates").glob("items/*/*.j2")]
    assert sorted(names) == sorted({*ITEMS, *STATES})
    assert {*SUBJECT_ORDER, *BODY_ORDER} <= {*names, "*"}


@pytest.mark.parametrize("name", ITEMS)
@pytest.mark.slow
def test_every_item_has_a_subject_and_a_body(name):
    changed = set()
    for scene in scenes_for(name):
        without = rendered([], scene)
        for mail in (rendered([item], scene) for item in ITEMS[name]):
            check_layout(mail)
            changed |= {"subject"} if mail.subject != without.subject else set()
            changed |= {"text"} if mail.text != without.text else set()
            changed |= {"html"} if visible(mail.html).split() != visible(without.html).split() else set()
    assert changed >= ({"subject"} if name in TOLD_BY_THE_BOARD else {"subject", "text", "html"})


@pytest.mark.parametrize("cause", CAUSES)
@pytest.mark.slow
def test_every_cause_is_explained(cause):
    for scene in SCENES.values():
        for mail in (rendered([refused], scene) for refused in CAUSES[cause]):
            check_layout(mail)
            explanation = mail.text.split("\n\n")[1].split()
            assert len(explanation) > 5
            assert explanation != rendered([], scene).text.split("\n\n")[1].split()
            assert " ".join(explanation) in " ".join(visible(mail.html).split())


def test_an_item_or_a_cause_without_words_is_an_error(monkeypatch):
    monkeypatch.setattr("tests.support.notices.Notice", lambda **fields: Notice.model_construct(**fields))
    with pytest.raises(KeyError, match="unheard_of"):
        rendered([YOUR_TURN.changed(item="unheard_of")], {})
    with pytest.raises(UndefinedError):
        rendered([Refused(cause="rule").changed(cause="unheard_of")], {})


def test_a_merged_mail_has_the_most_pressing_subject_and_tells_the_rest_in_turn():
    items = [ClubNews(item="paused"), ClubNews(item="resumed"), YOUR_TURN, Refused(cause="not_your_turn")]
    mail = rendered(items, SCENES["my turn"])
    assert mail.subject.startswith("Niya #1: nothing played, still your move")
    places = [
        mail.text.index(words) for words in ("not your turn", "has paused", "pause is over", "your move")
    ]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("cause", "detail", "choices"),
    [
        ("two_meanings", "3 Apr or 4 Mar", ("3 Apr", "4 Mar")),
        ("no_such_player", "Ben, Bea or Bo", ("Ben", "Bea", "Bo")),
        ("no_such_topic", "time", ("time",)),
        ("overtaken", "a1; a2", ("a1", "a2")),
        ("vacation_too_long", "3 days; ", ("3 days", "")),
    ],
)
def test_a_stored_refusal_with_joined_choices_reads_like_a_new_one(cause, detail, choices):
    old, new = (
        rendered([Refused(cause=cause, **fields)], {})
        for fields in ({"detail": detail}, {"choices": choices})
    )
    assert old == new
    assert choices[0] in new.text


def test_only_a_refusal_with_values_is_a_message_to_fill_in():
    filled = Refused(cause="unusable", detail="No %(name)s here.", values={"name": "<b>5%s"})
    mail = rendered([filled, Refused(cause="unusable", detail="<i>100%(x)s")], {})
    for text in (mail.text, visible(mail.html)):
        assert "No <b>5%s here." in text
        assert "<i>100%(x)s" in text


def test_players_words_stay_text():
    words = "<i>O'Neil</i>&%(name)s{{7*7}}"
    items = [Said(player=2, name=words, text=words), ClubNews(item="paused", reason=words), MOVED]
    mail = rendered(items, {"board": MY_TURN.changed(players=(words, words)), "name": words})
    assert "<i>" not in mail.html
    assert (
        visible(mail.html).count("O'Neil")
        == visible(mail.html).count(words)
        == mail.html.count("O&#39;Neil")
        > 4
    )


@pytest.mark.parametrize("name", ["Ann", "a1", "A1", "end", "plot", "panda3", "ship1-g22"])
def test_the_greeting_is_a_line_of_its_own_and_never_an_order(name):
    mail = rendered([YOUR_TURN], SCENES["my turn"] | {"name": name})
    check_layout(mail)
    greeting = mail.text.split("\n\n")[0].removeprefix(f"{MARKER}\n")
    assert greeting == ("Hello," if is_order(f"Hi {name},", ANY_GAME) else f"Hi {name},")
    assert greeting in visible(mail.html).splitlines()
