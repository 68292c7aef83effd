"""Jinja's own features work in our templates, and compiled templates are kept between ticks."""

import shutil

import pytest
from jinja2 import pass_context

from pbem.render.environment import _environment, environment
from tests.support.mails import letter


@pytest.mark.parametrize("form", ["text", "html"])
def test_a_function_can_ask_for_the_context(form):
    greet = pass_context(lambda context, word: f"{word} {context['name']}")
    assert (
        environment(form).from_string("{{ greet('Hello') }}").render(greet=greet, name="Ann") == "Hello Ann"
    )


@pytest.mark.parametrize(
    ("form", "count", "sentence"),
    [("text", 1, "<Ann> has one game."), ("html", 2, "&lt;Ann&gt; has 2 games.")],
)
def test_a_trans_block_is_trimmed_chooses_its_plural_and_escapes_its_values(form, count, sentence):
    source = """{% trans count, name %}
        {{ name }} has
        one game.
    {% pluralize %}
        {{ name }} has {{ count }} games.
    {% endtrans %}"""
    assert environment(form).from_string(source).render(count=count, name="<Ann>") == sentence


@pytest.mark.parametrize("damage", ["cut short", "deleted", "no folder"])
def test_compiled_templates_are_kept_and_a_bad_cache_only_costs_time(host, damage):
    def help_from_a_new_process():
        _environment.cache_clear()
        return host.tick(letter("help")).to("Ann").words.partition("Ticket")[0]

    def stamps():
        return {file: file.stat().st_mtime_ns for file in cache.glob("*/*")}

    cache, words = host.home / "cache", help_from_a_new_process()
    written = stamps()
    assert {file.parent.name.rpartition("-")[2] for file in written} == {"text", "html"}
    assert (help_from_a_new_process(), stamps()) == (words, written)
    for file in written:
        file.write_bytes(file.read_bytes()[:-9])
    if damage != "cut short":
        shutil.rmtree(cache)
    if damage == "no folder":
        cache.touch()
    assert help_from_a_new_process() == words


def test_nothing_is_kept_outside_a_tick(host):
    host.tick(letter("help"))
    assert environment("text").bytecode_cache is None
