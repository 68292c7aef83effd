"""A plug-in's author is told where a template fails, and which line is too wide."""

import shutil

import pytest
from tricks import Tricks

from pbem.render.environment import _environment
from tests.support.mails import Mail


@pytest.fixture
def templates(tmp_path, monkeypatch):
    """Provide a copy of the templates of Tricks, which the game then uses."""
    monkeypatch.setattr(Tricks, "templates", shutil.copytree(Tricks.templates, tmp_path / "templates"))
    _environment.cache_clear()
    yield Tricks.templates
    _environment.cache_clear()


@pytest.mark.parametrize(
    ("board", "file", "fault"),
    [
        (None, "board.j2", "{% if %}"),
        (None, "board.j2", "{{ ui.table('Heading:', 1, 2) }}"),
        (None, "words.j2", "{% set share = 1 // (players|length - 2) %}"),
        ("{% include 'games/tricks/row.j2' %}", "row.j2", "{{ view.nothing }}"),
        ("{% include 'games/tricks/row.j2' %}", "row.j2", "{{ view|nothing }}"),
        (
            "{% from 'games/tricks/row.j2' import row %}{{ row() }}",
            "row.j2",
            "{% macro row() %}{{ nothing }}{% endmacro %}",
        ),
    ],
)
def test_an_error_names_its_file_and_line(host, templates, tmp_path, board, file, fault):
    host.set(operator="boss@example.com")
    if board:
        (templates / "board.j2").write_text(board)
    (templates / file).write_text(f"{{# One #}}\n\n{fault}\n")
    host.new("tricks", "Ann", "Ben")
    place = f"{templates / file}, line 3: "
    assert place in host.fails("game", "show", 1)
    assert place in host.fails("demo", "tricks", "--out", tmp_path / "demo")
    assert place in host.call("run").stderr
    assert place.replace(" ", "") in "".join(host.sent().to("boss@example.com").text.split())


def test_the_demo_fails_on_a_board_that_is_too_wide_and_leaves_its_mails(host, templates, tmp_path):
    (templates / "board.txt").write_text(f"{'-' * 78}\n|{'龍' * 39}\n")
    result = host.call("demo", "tricks", "--out", tmp_path / "demo")
    (first,) = (tmp_path / "demo").glob("001-*.eml")
    line = Mail(first.read_bytes()).text.splitlines().index(f"|{'龍' * 39}") + 1
    assert (result.exit_code, f"line {line} of mail 001 has 79 columns" in result.stderr) == (1, True)
