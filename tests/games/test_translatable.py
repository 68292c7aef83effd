"""Every word of the games' templates goes through gettext."""

import re

import pytest
from jinja2 import Template, nodes
from markupsafe import Markup

from pbem.games.samurai.islands import Hex
from pbem.games.takenoko import drawing
from pbem.games.takenoko.drawing import summaries
from pbem.render.environment import environment
from pbem.resources import resource_folder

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
    "takenoko": ({}, 9, "plot gardener panda sun rain wind storm clouds enclosure fertilizer watershed pond"),
}
NAMES_AND_JOINTS = {"Ann", "Ben", "and", "or"}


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


def leave_out_the_words_from_python(monkeypatch):
    monkeypatch.setattr(Hex, "title", property(lambda place: place.name))
    monkeypatch.setattr(drawing, "card_words", lambda card: "")
    monkeypatch.setattr(drawing, "plot_words", lambda name: "")
    monkeypatch.setattr(drawing, "card_lines", lambda hand: [])
    monkeypatch.setattr(summaries, "lack_words", lambda card, garden, eaten: "")


@pytest.fixture
def install_pseudo_translation():
    def install():
        for form in ("text", "html"):
            environment(form).install_gettext_callables(
                gettext=pseudo,
                ngettext=lambda one, many, count: pseudo(one if count == 1 else many),
                pgettext=lambda context, message: pseudo(message),
                newstyle=True,
            )

    yield install
    for form in ("text", "html"):
        environment(form).install_null_translations(newstyle=True)


@pytest.mark.parametrize("rules", GAMES)
def test_a_translated_mail_keeps_no_english_from_the_games_templates(
    rules, host, monkeypatch, install_pseudo_translation
):
    contexts = contexts_of_a_game(host, monkeypatch, rules)
    install_pseudo_translation()
    leave_out_the_words_from_python(monkeypatch)
    found, formats = set(), set()
    for words, context in contexts:
        is_html = words.environment.autoescape
        context["picture"] = lambda picture, alt, is_tall=False: alt
        context["game"] = words.make_module(context)
        parts = words.environment.from_string(PARTS)
        text = parts.render(context, board_file="board.html" if is_html else "board.txt")
        assert "øøø" in text
        found |= english_words(Markup(text).striptags() if is_html else text)
        formats.add(is_html)
    assert formats == {False, True}
    assert found - NAMES_AND_JOINTS - set(GAMES[rules][2].split()) == set()


@pytest.mark.parametrize("name", WORDED)
def test_no_branch_of_a_template_has_words_outside_gettext(name):
    tree = environment("html").parse((TEMPLATES / name).read_text("utf-8"))
    literal = " ".join(node.data for node in tree.find_all(nodes.TemplateData))
    assert re.findall(r"[A-Za-z]{2,}", Markup(literal).striptags()) == []


def test_quotation_marks_in_a_translation_stay_inside_a_pictures_alternative_text():
    translated = Markup('The "garden" of {}').format("O'Neil <b>")
    image = environment("html").get_template("ui.j2").module.image("cid:garden", 100, translated)
    assert 'alt="The &#34;garden&#34; of O&#39;Neil &lt;b&gt;"' in image
