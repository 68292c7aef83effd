"""The catalogs are whole and in step with the code, and the right one is read. Run `make catalogs` first."""

import os
import re
import threading

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import write_po

from pbem import i18n
from pbem.games.registry import load_rules
from pbem.i18n import _, current_language, languages, speaking
from pbem.render.environment import environment
from tests.support.pseudo import PLACEHOLDER, catalogs_in, sentences_of
from translation.catalogs import DOMAINS, read_catalog

each_catalog = pytest.mark.parametrize(
    ("language", "domain"), [(language, domain) for language in languages()[1:] for domain in DOMAINS]
)


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def messages(catalog):
    return {(message.context, forms(message.id)): message for message in catalog if message.id}


@each_catalog
def test_a_catalog_has_just_the_sentences_of_the_code(language, domain):
    assert messages(read_catalog(language, domain)).keys() == messages(sentences_of(domain)).keys()


@each_catalog
def test_every_sentence_is_translated(language, domain):
    catalog = read_catalog(language, domain)
    assert not catalog.fuzzy
    assert [key for key, each in messages(catalog).items() if each.fuzzy or not all(forms(each.string))] == []


def has_its_placeholders(message):
    """Only the singular of a plural message may leave out some, or take those of the plural."""
    wanted = [set(re.findall(PLACEHOLDER, form)) for form in forms(message.id)]
    for at, form in enumerate(forms(message.string)):
        found = set(re.findall(PLACEHOLDER, form))
        least = (
            wanted[0] & wanted[-1] - {"%(count)s", "%(num)s"}
            if message.pluralizable and not at
            else wanted[-1]
        )
        has_stray_sign = "%" in re.sub(f"%%|{PLACEHOLDER}", "", form)
        if form and (has_stray_sign or not least <= found <= wanted[0] | wanted[-1]):
            return False
    return True


@each_catalog
def test_a_translation_has_the_placeholders_of_its_sentence(language, domain):
    catalog = messages(read_catalog(language, domain))
    assert [each.string for each in catalog.values() if not has_its_placeholders(each)] == []


@pytest.mark.parametrize(
    ("english", "translated", "is_right"),
    [
        ("%(a)s won.", "%(a)s gewann.", True),
        ("%(a)s won.", "%(b)s gewann.", False),
        ("%(a)s won.", "Gewonnen.", False),
        ("%(a)s won.", "%(a)s gewann 5 %.", False),
        (("One game", "%(count)s games"), ("%(count)s partie", "%(count)s parties"), True),
        (("One game", "%(count)s games"), ("Une partie", "Des parties"), False),
    ],
)
def test_a_placeholder_that_differs_is_noticed(english, translated, is_right):
    assert has_its_placeholders(Catalog().add(english, translated)) == is_right


def write(folder, file, word, age=0):
    catalog = Catalog("de", fuzzy=False)
    catalog.add("Draw", word)
    path = folder / "de" / "LC_MESSAGES" / file
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as opened:
        (write_po if path.suffix == ".po" else write_mo)(opened, catalog)
    os.utime(path, (1000 - age, 1000 - age))


@pytest.mark.parametrize(("newer", "older"), [("pbem.po", "pbem.mo"), ("pbem.mo", "pbem.po")])
def test_a_catalog_that_is_out_of_date_is_never_read(tmp_path, newer, older):
    write(tmp_path, newer, "Remis")
    write(tmp_path, older, "Patt", age=1)
    with catalogs_in(tmp_path), speaking("de"):
        assert (languages(), _("Draw"), _("")) == (("en", "de"), "Remis", "")


def test_the_same_word_can_differ_by_game_and_a_plug_in_brings_its_own(tmp_path, monkeypatch):
    write(tmp_path / "ours", "pbem.po", "Remis")
    write(tmp_path / "ours", "samurai.po", "Nachziehen")
    write(tmp_path / "theirs", "tricks.po", "Ziehen")
    monkeypatch.setattr(type(load_rules("tricks")), "catalogs", tmp_path / "theirs")
    monkeypatch.setattr(i18n, "_FOLDERS", dict(i18n._FOLDERS))
    load_rules.__wrapped__("tricks")

    def in_template(name):
        jinja = environment("text")
        code = jinja.compile('{{ _("Draw") }}', name)
        return jinja.template_class.from_code(jinja, code, jinja.globals).render()

    with catalogs_in(tmp_path / "ours"), speaking("de", "tricks"):
        assert _("Draw") == in_template("games/tricks/words.j2") == "Ziehen"
        assert in_template("games/samurai/rules.j2") == "Nachziehen"
        assert in_template("mail.j2") == in_template("parts/turn.j2") == "Remis"


def test_threads_keep_their_own_languages():
    together, found = threading.Barrier(2), {}

    def serve(language):
        with speaking(language):
            together.wait()
            found[language] = current_language()
            together.wait()

    threads = [threading.Thread(target=serve, args=(language,)) for language in ("de", "fr")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (found, current_language()) == ({"de": "de", "fr": "fr"}, "en")
