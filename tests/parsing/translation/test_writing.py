"""What we write in a language must read back as the same order, and no word may be missing."""

import random
import re
from pathlib import Path
from typing import get_args

import pytest

from pbem import i18n
from pbem.games.options import COMMON
from pbem.games.position import Position
from pbem.games.registry import load_rules
from pbem.orders.handlers.information import TOPICS
from pbem.orders.registry import ORDERS, vocabulary
from pbem.parsing.grammar import read_orders
from pbem.parsing.language_files import language_files
from pbem.parsing.translation.glossary import forms_of
from pbem.parsing.translation.translator import example_in, in_language, translators
from pbem.parsing.verbs import SETTINGS, WORDS
from pbem.resources import resource_folder

GAMES = [load_rules(name) for name in ("niya", "samurai", "takenoko")]
each_language = pytest.mark.parametrize("language", sorted({*translators(), *i18n.languages()} - {"en"}))


def orders_in(line, language, kinds=GAMES):
    return read_orders([line], vocabulary(kinds, languages=[language])).orders


def examples():
    """List the examples of `help`, and each order that a template spells out."""
    sources = (file.read_text() for file in resource_folder("templates").rglob("*.j2"))
    shown = (each for source in sources for each in re.findall(r'"([^"]+)"\|order\b', source))
    given = (each.replace("GAME", "niya") for verb in WORDS for each in ORDERS[verb].examples)
    return [each for each in sorted({*shown, *given}) if orders_in(each, "en")]


def legal_steps(rules):
    """Return some legal steps from every position of a random game."""
    chance, steps = random.Random(1), set()
    position = Position.start(rules, rules.options_type(), 2, "1")
    while position.to_move and position.steps < 300:
        legal = position.legal(position.to_move[0])
        steps.update(chance.sample(legal, min(len(legal), 4)))
        position, _ = position.play(position.to_move[0], chance.choice(legal))
    return sorted(map(rules.in_words, steps))


def is_same_word(language, english):
    """Return whether the language's file gives a word as its own, as French does with "note"."""
    tables = [each for each in language_files()[language].values() if isinstance(each, dict)]
    entries = [
        each.get(english) for table in tables for each in (table, *table.values()) if isinstance(each, dict)
    ]
    return any(isinstance(each, str) and forms_of(each)[0].lower() == english for each in entries)


@each_language
def test_every_example_is_translated_and_reads_back(language):
    for english in examples():
        written = in_language(english, language, GAMES)
        assert orders_in(written, language) == orders_in(english, language) == orders_in(english, "en"), (
            written
        )
        words = re.findall(r"\b[a-z]{2,}\b", english)
        assert written != english or not words or is_same_word(language, words[0]), english


@each_language
@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
def test_every_legal_step_is_translated_and_reads_back(language, rules):
    for step in legal_steps(rules):
        written = in_language(step, language, [rules])
        assert translators()[language].steps_of(rules).from_english(step).is_whole, step
        assert written == translators()[language].steps_of(rules).from_english(step).text
        for line in (written, written.upper(), step):
            assert orders_in(line, language, [rules]) == orders_in(step, "en", [rules]) != [], line


@each_language
def test_every_order_setting_and_option_has_words(language):
    words = language_files()[language]
    verbs = {
        english.split()[0] for english in (*words["orders"], *words["speech"], *words["turn"]) if english
    }
    fields = [field for rules in GAMES for field in rules.options_type.model_fields.items()]
    values = {each for _, field in fields for each in get_args(field.annotation) if isinstance(each, str)}
    assert {verb.split()[0] for verb in WORDS} - verbs == set()
    assert set(SETTINGS) - set(words["settings"]) == set()
    assert set(TOPICS) - set(words["topics"]) == set()
    assert {*COMMON, *dict(fields), *values} - set(words["options"]) == set()


@each_language
def test_an_example_with_free_text_is_translated_whole(language):
    for verb in language_files()[language]["speech"]:
        english = ORDERS[verb].examples[0]
        (order,) = orders_in(example_in(language, english), language)
        assert order.verb == verb
        assert order.written != english


@each_language
def test_no_form_of_an_order_means_another_in_any_language(language):
    for english, entry in language_files()[language]["orders"].items():
        for form in () if "{" in english else forms_of(entry):
            assert orders_in(form, language) == orders_in(english, "en"), form
            for other in {"en", *translators()} - {language}:
                assert {o.verb for o in orders_in(form, other)} <= {o.verb for o in orders_in(english, "en")}


@each_language
@pytest.mark.parametrize("text", ["Iris", "Sun", "I would not resign", "no, the green one is nice", "spring"])
def test_names_and_talk_are_left_alone(language, text):
    assert in_language(text, language, GAMES) == text


def test_the_manuals_table_is_true():
    manual = (Path(__file__).parents[3] / "docs/playing/languages.md").read_text()
    rows = re.findall(r"^\| `(.+?)` \| `(.+?)` \| `(.+?)` \|", manual, re.MULTILINE)
    assert len(rows) > 10
    for english, german, french in rows:
        assert orders_in(german, "de") == orders_in(french, "fr") == orders_in(english, "en") != [], english


def test_a_plug_in_brings_its_own_words(tmp_path):
    class Heaps(type(GAMES[0])):
        name, templates = "heaps", tmp_path

        def is_step(self, text):
            return bool(re.fullmatch("remove [1-3]", text))

    (tmp_path / "languages").mkdir()
    (tmp_path / "languages/de.toml").write_text('[steps.heaps]\nremove = "entferne(n)"')
    assert [each.text for each in orders_in("Entfernen 2", "de", [Heaps()])] == ["remove 2"]
    assert in_language("remove 2\r\nend", "de", [Heaps()]) == "entferne 2\r\nend"
