"""In a pseudo-language no English is left, and in each real one the mails keep their layout."""

import re
from itertools import product

import lxml.html
import pytest

from pbem import codes
from pbem.games.bots import bots_of
from pbem.games.options import COMMON
from pbem.games.registry import load_rules, rules_names
from pbem.i18n import languages
from pbem.notices import Happened
from pbem.orders.handlers.information import TOPICS
from pbem.orders.registry import vocabulary
from pbem.parsing.grammar import is_order
from pbem.parsing.verbs import SETTINGS
from pbem.render.text import columns
from tests.support.mails import ANY_GAME, visible_lines
from tests.support.notices import CAUSES, ITEMS, MY_TURN, RARE_SCENES, SCENES, TIMINGS, rendered, scenes_for
from tests.support.pages import Page, application, link_in
from translation.catalogs import DOMAINS

GAMES = DOMAINS[1:]
_NOT_SENTENCES = r'"[^"]*"|<?(?:mailto|https):\S+|\S+@\S+|\[\w+\]|Ticket \w+|\b[0-9a-f]{64}\b|\w*\d\w*'
_NAMES = {
    *"ann ben utc html off edo kyoto akita sapporo".split(),
    *(SETTINGS + COMMON + tuple(TOPICS)),
    *(
        word
        for rules in map(load_rules, rules_names())
        for word in (rules.name, *rules.options_type.model_fields, *"-".join(bots_of(rules)).split("-"))
    ),
    "english",
}


def english_in(*texts):
    """Return the English words, each with its surroundings. Orders in quotes, and names, do not count."""
    text = re.sub(_NOT_SENTENCES, "", " ".join(" ".join(texts).split()))
    found = (each for each in re.finditer("[A-Za-z][a-z]{2,}", text) if each[0].lower() not in _NAMES)
    return {each[0]: text[max(each.start() - 30, 0) : each.end() + 30] for each in found}


def words_of(html):
    """Return what a page shows or a screen reader speaks, but for the orders in bold."""
    tree = lxml.html.fromstring(html)
    shown = "//text()[not(ancestor::style or ancestor::script or parent::b)]"
    return " ".join(tree.xpath(f"{shown} | //@alt | //@aria-label | //@title | //@placeholder"))


def common_mails(language):
    """Yield a mail for every item and every cause, without a board where it needs none."""

    def mail(items, scene, timing=TIMINGS[0]):
        return rendered(items, scene | {"language": language, "code": "0123456789abc"}, timing)

    for name in ITEMS.keys() - {"failure"}:
        yield from (mail([item], scene) for item in ITEMS[name] for scene in scenes_for(name)[:2])
    for samples, scene in product(CAUSES.values(), ("no game", "my turn")):
        yield from (mail([item], SCENES[scene]) for item in samples)
    for scene in (*SCENES.values(), *RARE_SCENES, {"offered_language": language}):
        names = ["finished"] if scene.get("board") and scene["board"].ending else ["started", "invited"]
        yield from (mail(items, scene) for items in ([], *(ITEMS[name][:1] for name in names)))
    for timeout, timing in product(("forfeit", "caretaker", "wait"), TIMINGS):
        scene = {"board": MY_TURN.changed(timeout=timeout)}
        yield from (
            mail([item], scene, timing) for item in (Happened(item="your_turn"), ITEMS["reminder"][0])
        )


def game_mails(host, rules):
    """Return the mails of a game's opening, its middle and its end, with its rules and some refusals."""
    host.new(rules, "Ann", "Ben")
    mails = host.tick()
    for turns in (3, 0 if rules == "niya" else 30):
        host.let_bots_play(turns)
        mails += host.tick()
        turn = [mail for mail in mails if mail.kind == "turn"][-1]
        wrong = {"niya": "a1", "samurai": "h4 a1", "takenoko": "panda 90"}[rules]
        mails += host.tick(turn.reply("rules\nhistory")) + host.tick(turn.reply(f"preview\n{wrong}"))
    while host.position().to_move:
        host.let_bots_play(1)
    return mails + host.tick()


def test_english_is_noticed():
    assert english_in('Ваш ход, Ann. Reply "resign" or a1.').keys() == {"Reply"}


@pytest.mark.slow
def test_every_item_and_refusal(pseudo_language):
    found = {}
    for mail in common_mails(pseudo_language):
        found |= english_in(mail.subject, mail.text, words_of(mail.html))
    assert found == {}


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.slow
def test_the_mails_and_pages_of_a_game(pseudo_language, host, rules, tmp_path):
    host.set(default_language=pseudo_language, default_public="yes")
    found = {}
    with application(host) as app:
        mails = game_mails(host, rules)
        host.new(rules, "Ann", "Ben")
        host.let_bots_play(2 if rules == "niya" else 30, game=2)
        page = Page(app, link_in(host.tick().of("turn")))
        pages = [page.response.text, page.open("?turn=1").response.text, page.open("wrong").response.text]
    for mail in mails:
        found |= english_in(mail.subject, mail.text, words_of(mail.html))
    host.pbem("publish", tmp_path / "site")
    for html in (*pages, *(file.read_text("utf-8") for file in (tmp_path / "site").rglob("*.html"))):
        assert f'<html lang="{pseudo_language}">' in html
        found |= english_in(words_of(html))
    assert found == {}


@pytest.mark.parametrize("language", languages()[1:])
@pytest.mark.slow
def test_every_item_and_refusal_keeps_its_width_and_is_no_order(language):
    niya = vocabulary([load_rules("niya")])
    for mail in common_mails(language):
        known = niya if mail.subject.startswith("Niya #") else ANY_GAME
        assert [line for line in mail.text.splitlines() if columns(line) > 78] == []
        lines = {mail.subject, *mail.text.splitlines(), *visible_lines(mail.html)}
        assert [line for line in lines if is_order(line, known)] == []
        assert codes.tickets_in_body(mail.text)[:1] == ["0123456789abc"]


@pytest.mark.parametrize(("language", "rules"), list(product(languages()[1:], GAMES)))
@pytest.mark.slow
def test_the_mails_of_a_game_keep_their_manners(host, language, rules):
    """The host checks the width of every mail, and that none of its lines is an order."""
    host.set(default_language=language)
    assert {mail.language for mail in game_mails(host, rules)} == {language}
