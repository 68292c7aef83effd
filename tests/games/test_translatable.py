"""Every word of the games' templates, pictures and refusals goes through gettext."""

import ast
import io
import re
from gettext import NullTranslations
from pathlib import Path

import pytest
from jinja2 import Template, nodes
from markupsafe import Markup
from PIL import Image, ImageFont

import pbem.games
from pbem import i18n
from pbem.games import Chance, Label, Picture
from pbem.games.position import Position
from pbem.games.registry import load_rules
from pbem.games.turns import attempt
from pbem.i18n import speaking
from pbem.notices import Refused
from pbem.render.environment import environment
from pbem.render.painter import FONT, paint
from pbem.resources import resource_folder
from pbem.wording import spelled

PSEUDO = "eo"
TEMPLATES = resource_folder("templates")
WORDED = sorted(
    str(path.relative_to(TEMPLATES))
    for path in TEMPLATES.glob("games/*/*")
    if path.name not in ("sprites.j2", "head.html")
)

# These are the game's own parts of a mail, without the sentences that every game shares.
PARTS = """
{% if legal %}{{ game.ask() }} {{ game.wanted() if game.wanted is defined }}{% endif %}
{{ game.advice() if game.advice is defined and not board.ending }}
{% for event in board.news + board.history %}{{ game.event(event) }} {% endfor %}
{{ game.standing() }}
{% for name in (board_file, "details.j2", "rules.j2", "summary.j2") %}
  {% include "games/" ~ board.rules ~ "/" ~ name %}
{% endfor %}
{% if legal %}{% include "games/" ~ board.rules ~ "/next_steps.j2" ignore missing %}{% endif %}
"""

# A game has options, a number of turns between mails, and the bare words of its notation or its board.
GAMES = {
    "niya": ({"points": "10"}, 5, "abcd"),
    "samurai": ({}, 9, "helmet buddha rice samurai ronin ship swap exchange"),
    "takenoko": ({}, 9, ""),
}
NAMES_AND_JOINTS = {"Ann", "Ben", "Akita", "Edo", "Kyoto", "kaj", "aŭ"}  # Babel's joints are Esperanto.


def pseudo(message):
    """Replace every letter outside the placeholders by one that English does not have."""
    return re.sub(r"(%\(\w+\)s)|[A-Za-z]", lambda match: match[1] or "ø", message)


def english_words(text):
    """Return the words of `text`, other than quoted steps, cells, and the signs on a board."""
    return set(re.findall(r"\b(?!HBR|[HBR]{2}\b|X+\b|O+\b)[A-Za-z]{2,}\b", re.sub(r'"[^"]*"', "", text)))


def contexts_of_a_game(host, monkeypatch, rules):
    """Play a game, and return what the templates were given for each format of each mail."""
    options, turns, _ = GAMES[rules]
    contexts, make_module = [], Template.make_module

    def record(template, context=None, *args, **kwargs):
        if template.name == f"games/{rules}/words.j2":
            contexts.append((template, dict(context)))
        return make_module(template, context, *args, **kwargs)

    with monkeypatch.context() as patch:
        patch.setattr(Template, "make_module", record)
        host.new(rules, "Ann", "Ben", **options)
        first = host.tick().to("Ann")
        while host.position().to_move:
            for _ in range(turns):
                host.let_bots_play(bool(host.position().to_move))
            host.tick()
        host.tick(first.reply("history"))
    return contexts


class Pseudo(NullTranslations):
    def gettext(self, message):
        return pseudo(message)

    def ngettext(self, one, many, count):
        return pseudo(one if count == 1 else many)

    def pgettext(self, context, message):
        return pseudo(message)


@pytest.fixture(autouse=True)
def pseudo_catalog(monkeypatch):
    chain = i18n._chain

    def chain_or_pseudo(language, first):
        return Pseudo() if language == PSEUDO else chain(language, first)

    chain_or_pseudo.cache_clear = chain.cache_clear
    monkeypatch.setattr(i18n, "_chain", chain_or_pseudo)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.slow
def test_a_translated_mail_keeps_no_english_from_its_game(rules, host, monkeypatch):
    def words_of(picture, alt, is_tall=False):
        labels = [mark.text for mark in picture.marks + picture.backdrop if isinstance(mark, Label)]
        return " ".join([alt, *labels])

    contexts = contexts_of_a_game(host, monkeypatch, rules)
    found, formats = set(), set()
    for words, context in contexts:
        is_html = words.environment.autoescape
        with speaking(PSEUDO):
            jinja = environment("html" if is_html else "text")
            context |= {"picture": words_of, "ui": jinja.get_template("ui.j2").module}
            context["game"] = jinja.get_template(words.name).make_module(context)
            text = jinja.from_string(PARTS).render(
                context, board_file="board.html" if is_html else "board.txt"
            )
        assert "øøø" in text
        found |= english_words(Markup(text).striptags() if is_html else text)
        formats.add(is_html)
    assert formats == {False, True}
    assert found - NAMES_AND_JOINTS - set(GAMES[rules][2].split()) == set()


@pytest.mark.parametrize("rules", GAMES)
def test_a_stored_refusal_keeps_no_english(rules):
    game, chance = load_rules(rules), Chance("1", "steps")
    position, tried, refusals = Position.start(game, game.options_type(), 2, "1"), ["a1 b2", "a9"], set()
    while position.to_move and position.steps < 60:
        seat = position.to_move[0]
        tried += [chance.choice(position.legal(seat)) for _ in range(2)]
        refusals |= {each.wording for text in tried if (each := attempt(position, seat, [text]).refusal)}
        position, _ = position.play(seat, tried[-1])
    assert len(refusals) > 10
    stored = [Refused(cause="rule", detail=each).model_dump_json() for each in refusals]
    with speaking(PSEUDO):
        text = " ".join(
            spelled(Refused.model_validate_json(each).detail, step=lambda _: "") for each in stored
        )
    assert english_words(text) - NAMES_AND_JOINTS == set()


def test_no_refusal_is_raised_with_an_unmarked_sentence():
    unmarked = [
        f"{path.name}:{node.lineno}"
        for rules in GAMES
        for path in (Path(pbem.games.__file__).parent / rules).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call)
        if any(isinstance(each, ast.Constant | ast.JoinedStr) for each in node.exc.args[:1])
    ]
    assert unmarked == []


def test_a_long_label_shrinks_to_its_room():
    label = Label("Bewässerungskanäle", 200, 20, 24, "#ffffff", room=100)
    png = paint(Picture("takenoko", 400, 40, "#000000", (label,)))
    left, _, right, _ = Image.open(io.BytesIO(png)).convert("L").point(lambda grey: grey > 99).getbbox()
    assert 80 < right - left <= 100


def test_the_font_has_the_letters_of_german_and_french():
    font, absent = ImageFont.truetype(FONT, 24), "\U0010ffff"
    assert [c for c in "äöüßéèêçœÉÖ山" if bytes(font.getmask(c)) == bytes(font.getmask(absent))] == ["山"]


@pytest.mark.parametrize("name", WORDED)
def test_no_branch_of_a_template_has_words_outside_gettext(name):
    tree = environment("html").parse((TEMPLATES / name).read_text("utf-8"))
    literal = " ".join(node.data for node in tree.find_all(nodes.TemplateData))
    assert re.findall(r"[A-Za-z]{2,}", Markup(literal).striptags()) == []


def test_quotation_marks_in_a_translation_stay_inside_a_pictures_alternative_text():
    translated = Markup('The "garden" of {}').format("O'Neil <b>")
    image = environment("html").get_template("ui.j2").module.image("cid:garden", 100, translated)
    assert 'alt="The &#34;garden&#34; of O&#39;Neil &lt;b&gt;"' in image
