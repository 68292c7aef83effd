"""The manual's examples are run, and its lists are whole."""

import re
import shlex
from pathlib import Path

import click

from pbem.cli import main
from pbem.orders.grammar import read_orders
from pbem.settings import Server, load_settings
from tests.support.host import Host
from tests.support.mails import ANY_GAME

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / name).read_text("utf-8")


def test_the_readme_starts_a_game_and_its_settings_are_read(tmp_path):
    host = Host(tmp_path / "home")
    host.set(address="games@example.org")  # in the place of the answers on a terminal
    for line in re.findall(r"(?m)^ +pbem (.*)", page("README.md")):
        host.pbem(*shlex.split(line, comments=True))
    assert host.sent().kinds == [("ann", "turn"), ("ben", "info")]
    with (host.home / "pbem.toml").open("a") as file:
        file.write(re.search(r"(?s)```toml(.*?)```", page("README.md"))[1])
    inbox = load_settings(host.home).inbox
    assert inbox == Server(
        "inbox", "imap.example.org", 993, True, "games@example.org", password_command=inbox.password_command
    )


def test_what_counts_as_a_move():
    table = page("docs/playing.md").partition("| You write")[2].partition("\n\n")[0]
    rows = re.findall(r"\| `(.*)` \| (.*) \|", table)
    assert len(rows) == 7
    for written, read in rows:
        orders = read_orders([written], ANY_GAME).orders
        assert (", ".join(order.text or order.verb for order in orders) or "nothing") == read


def test_every_command_is_documented():
    commands = [
        f"pbem {name} {inner}".strip()
        for name, command in main.commands.items()
        for inner in (command.commands if isinstance(command, click.Group) else [""])
    ]
    assert [command for command in commands if f"`{command}" not in page("docs/operating.md")] == []
