"""Every command's help has examples that parse, and lists the values that the command takes."""

import re
import shlex

import click
import pytest

from pbem.cli import main
from pbem.games.options import COMMON
from pbem.parsing.verbs import SETTINGS
from tests.support.commands import subcommands


def walk(command, path=()):
    yield path
    for name, each in subcommands(command).items():
        yield from walk(each, (*path, name))


def parse(words):
    """Parse a command line without running it, and return the names that lead to its command."""
    command, context, path = main, None, ()
    while isinstance(command, click.Group):
        context = click.Context(command, parent=context)
        name, command, words = command.resolve_command(context, words)
        path += (name,)
    with command.make_context(name, words, parent=context):
        return path


@pytest.mark.parametrize("path", list(walk(main)), ids=" ".join)
def test_every_help_ends_with_examples_of_its_own_command(fresh, path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "spring.txt").touch()
    _, heading, examples = fresh.pbem(*path, "--help").partition("Examples:\n")
    assert heading
    for line in examples.splitlines():
        program, *words = shlex.split(re.sub(r" [<>] \S+$", "", line))
        assert (program, parse(words)[: len(path)], len(line) <= 80) == ("pbem", path, True)


def test_the_help_of_a_new_game_lists_games_bots_and_options(fresh):
    shown = fresh.pbem("game", "new", "--help")
    for word in ("niya", "samurai", "takenoko", "bot-easy", "garden", "hands=", *COMMON):
        assert word in shown


def test_the_help_of_set_has_a_line_for_every_setting(fresh):
    assert set(re.findall(r"^  (\w+)  ", fresh.pbem("player", "set", "--help"), re.MULTILINE)) >= set(
        SETTINGS
    )
