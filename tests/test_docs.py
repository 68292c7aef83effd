"""The manual's examples are run, and its lists are whole."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import click
import pytest

from pbem.cli import main
from pbem.parsing.grammar import read_orders
from pbem.settings import KEYS, Server, load_settings
from tests.support.commands import subcommands
from tests.support.host import Host, on_sqlite
from tests.support.mails import ANY_GAME

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name, language):
    return [dedent(each) for each in re.findall(rf"(?s)```{language}\n(.*?) *```", page(name))]


def run(host, block):
    for line in re.findall(r"(?m)^pbem (.*)", block):
        host.pbem(*shlex.split(line, comments=True))


def test_the_readmes_mail_is_real_and_its_answers_are_played(clock, host, turn, request):
    mail = host.play(turn, "b4 d3 a4").to("Ben")
    real = mail.text.replace(mail.ticket, "k7m2q9xw4hd3p")
    if request.config.getoption("--rewrite"):
        (ROOT / "README.md").write_text(
            page("README.md").replace(blocks("README.md", "text")[0], real), "utf-8"
        )
    assert blocks("README.md", "text")[0] == real
    short, polite = re.search(r"Ben answers `(.*)`, or `(.*)`", page("README.md")).groups()
    host.tick(mail.reply(polite))
    assert host.steps()[3:] == [short]


def test_the_readme_starts_a_game_and_its_settings_are_read(tmp_path):
    host = Host(tmp_path / "home")
    host.set(address="games@example.org")  # in the place of the answers on a terminal
    for block in blocks("README.md", "sh"):
        run(host, block)
    assert host.sent().kinds == [("ann", "turn"), ("ben", "info")]
    with (host.home / "pbem.toml").open("a") as file:
        file.write(blocks("README.md", "toml")[0])
    inbox = load_settings(host.home).inbox
    assert inbox == Server(
        "inbox", "imap.example.org", 993, True, "games@example.org", password_command=inbox.password_command
    )


def test_what_counts_as_a_move():
    table = page("docs/playing/playing.md").partition("| You write")[2].partition("\n\n")[0]
    rows = re.findall(r"\| `(.*)` \| (.*) \|", table)
    assert len(rows) == 6
    for written, read in rows:
        orders = read_orders([written], ANY_GAME).orders
        assert (", ".join(order.text or order.verb for order in orders) or "nothing") == read


def test_the_operators_examples(host, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(host, blocks("docs/running/commands.md", "sh")[0])
    assert (host.show()["status"], host.steps()) == ("paused", ["irrigate", "objective panda"])
    assert any("Back on Monday" in mail.words for mail in host.sent())
    moving = next(block for block in blocks("docs/running/deploying.md", "sh") if "pbem move" in block)
    run(host, moving.replace("$code", host.pbem(*re.search(r"\$\(pbem (.*)\)", moving)[1].split()).strip()))
    assert ((tmp_path / "garden.png").exists(), host.show()["steps"]) == (True, 2)


@pytest.mark.parametrize(
    ("name", "leaves"), [("deploy/crontab", "home/cache"), ("docs/running/operating.md", "pbem-*.db")]
)
@on_sqlite  # cron would not see PBEM_DATABASE
@pytest.mark.slow
def test_the_cron_lines_run_in_crons_environment(host, tmp_path, name, leaves):
    user = tmp_path / "user"
    shutil.copytree(host.home, user / "home", ignore=shutil.ignore_patterns("cache"))
    (user / ".config").mkdir()
    (user / ".config/pbem").symlink_to(user / "home")
    (user / "pbem-venv").symlink_to(sys.prefix)
    Host(user / "home").pbem("player", "add", "李明", "li@example.com", "--welcome")
    command = re.search(r"(?m)^\S+ \S+ \* \* \* (.*)", page(name))[1].replace(r"\%", "%")
    bare = {"HOME": str(user), "PATH": "/usr/bin:/bin"}
    done = subprocess.run(["/bin/sh", "-c", command], env=bare, capture_output=True, cwd=user)
    assert (done.returncode, done.stdout, done.stderr, len(list(user.glob(leaves)))) == (0, b"", b"", 1)


def leaves_of(name, command):
    if not isinstance(command, click.Group):
        yield name, command
    for inner, each in subcommands(command).items():
        yield from leaves_of(f"{name} {inner}", each)


def test_every_command_flag_and_setting_is_documented_and_no_other():
    manual = page("docs/running/commands.md") + page("docs/running/operating.md")
    for name, command in leaves_of("pbem", main):
        synopses = re.findall(rf"`{name}(?![\w-])[^`]*`", manual)
        written = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", " ".join(synopses))) - {"--json"}
        options = [set(each.opts) for each in command.params if isinstance(each, click.Option)]
        assert synopses, name
        assert [flags for flags in options if not flags & {*written, "--json"}] == [], name
        assert written <= set().union(*options), name
    rows = page("docs/running/settings.md").partition("### Ways in")[0]
    assert sorted(re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\|(.*?)\|", rows)))) == sorted(
        [*KEYS, "default_GAME_OPTION"]
    )
    assert [key for key in KEYS if not re.search(rf"(?m)^(# )?{key} = ", page("templates/pbem.toml"))] == []


def test_the_page_on_adding_a_game_gives_the_scaffolds_own_steps(host, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, *rest = (
        shlex.split(each, comments=True) for each in blocks("docs/adding-a-game.md", "sh")[0].splitlines()
    )
    assert [shlex.split(each) for each in host.pbem(*first[1:]).splitlines()[2:]] == rest


def test_every_link_leads_somewhere():
    for source in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", source.read_text("utf-8")):
            target = source.parent / file if file else source
            assert target.exists(), (source.name, file)
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
            slugs = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert anchor in slugs, (source.name, file, anchor)
