"""What holds for all commands: help, errors, listings, and a quick start."""

import os
import re
import subprocess
import sys

import pytest

from pbem.cli import main
from pbem.cli.output import listing_as_text
from pbem.mail.transports import maildir
from tests.support.commands import subcommands
from tests.support.host import on_sqlite
from tests.support.mails import letter


def test_version_prints_the_name_and_three_numbers(fresh):
    assert re.fullmatch(r"pbem \d+\.\d+\.\d+\n", fresh.pbem("--version"))


def test_help_lists_every_command_by_the_start_of_its_own_help(fresh):
    listing = " ".join(fresh.pbem("--help").split())
    for name, command in subcommands(main).items():
        summary = main.commands[name].short_help
        assert (command.name, command.help.startswith(summary.removesuffix("."))) == (name, True)
        assert f"{name} {summary}" in listing


@pytest.mark.parametrize(
    ("args", "completing", "prints"),
    [
        (["--help"], {}, "standings"),
        (["deliver"], {}, ""),
        (["completion", "fish"], {}, "_PBEM_COMPLETE"),
        ([], {"_PBEM_COMPLETE": "bash_complete", "COMP_WORDS": "pbem sta", "COMP_CWORD": "1"}, "standings"),
    ],
)
def test_help_deliver_and_completing_a_command_import_no_slow_library(tmp_path, args, completing, prints):
    maildir.create(tmp_path / "inbox")
    command = [sys.executable, "-X", "importtime", "-m", "pbem", "--home", tmp_path, *args]
    done = subprocess.run(command, env=os.environ | completing, input="", capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, prints in done.stdout, "click" in imported) == (0, True, True)
    assert imported & {"sqlmodel", "sqlalchemy", "pydantic", "jinja2", "PIL"} == set()


@on_sqlite
@pytest.mark.parametrize(
    ("line", "says"),
    [
        ('inbx = "x"', "did you mean inbox?"),
        ("inbox = imap", "line"),
        ("inbox_password = 1234", "must be text in quotes"),
        ('inbox = "pop3://example.org"', "write it like imaps://"),
        ('outbox = "smtp://example.org:99999"', "write it like smtp://"),
        ('outbox = "smtp://me:hunter2@example.org"', "move that to outbox_password"),
        ('outbox = "maildir:inbox"', "one of its own"),
        ('inbox = "maildir:~nobody-at-all/x"', "does not exist"),
        ('signup = "opne"', "did you mean open?"),
        ('operator = "me"', "operator is wrong"),
        ('database = "mysql://me:hunter2@example.org/x"', "write it like postgresql://"),
        ('database = "postgresql://me:hunter2@example.org:port/x"', "write it like postgresql://"),
        ("daily_mail_limit = 0", "give a number from 1"),
        ("keep_days = 7", "give a number from 31"),
        ('inbox = "imaps://me@example.org"\ninbox_auth = "oauth2"', "did you mean xoauth2?"),
    ],
)
def test_a_wrong_setting_is_one_sentence(host, line, says):
    with (host.home / "pbem.toml").open("a") as file:
        file.write(line)
    error = host.fails("run")
    assert says in error
    assert "hunter2" not in error


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("player add ANN new@example.com", "called Ann already"),
        ("player add Eva Ann@Example.com", "belongs to Ann"),
        ("player add Eva games@example.org", "server's own address"),
        ("player add Eva eva", "not an email address"),
        ("player add Eva éva@example.com", "ASCII before the @"),
        ("player add e@va eva@example.com", "cannot be a name"),
        ("player add Resign eva@example.com", "reserved"),
        ("player add NIYA eva@example.com", "reserved"),
        ("player add bot-easy eva@example.com", "reserved"),
        ("player show Eva", "no player called 'Eva'"),
        ("game new nyia Ann Ben", "did you mean niya?"),
        ("game new niya Ann", "for 2 players, not 1"),
        ("game new niya Ann ann", "named twice"),
        ("game new niya Ann Eva", "no player called 'Eva'"),
        ("game new niya Ann bot-hard", "choose bot, bot-easy or bot-random"),
        ("game new niya Ann Ben -o points", "KEY=VALUE"),
        ("game new niya Ann Ben -o pace=1d -o pace=2d", "given twice"),
        ("game show 9", "no game 9"),
        ("game show 1 --as Cleo", "does not play in game 1"),
        ("game show 1 --picture board.png", "Niya has no picture"),
        ("game move 1 Ben a1", "not Ben's turn"),
        ("game move 1 Ann b2", "on the border"),
        ("game move 1 Ann a1;a2", "more than one turn"),
        ("game move 1 Ann a1;a1", "more than one turn"),
        ("player set-address Ann ben@example.com", "belongs to Ben"),
        ("init --address ann@example.com", "belongs to Ann"),
        ("mail show 9", "no mail 9"),
        ("simulate niya bot Ann", "no bot called 'Ann'"),
    ],
)
def test_bad_input_is_one_sentence_and_changes_nothing(host, command, says):
    host.niya("Ann", "Ben")
    before = host.json("game", "list"), host.json("player", "list")
    assert says in host.fails(*command.split())
    assert (host.json("game", "list"), host.json("player", "list")) == before


def test_listings_have_aligned_columns_and_no_control_characters(host, turn):
    host.tick(letter("a1\n\x1b[2J", Subject="\x1b]0;title\x07"))
    assert "1   niya   active  Ann, Ben  0      Ann" in host.pbem("game", "list")
    assert "Ann   ann@example.com   1" in host.pbem("player", "list")
    assert "answered; nothing changed" in host.pbem("mail", "list")
    shown = host.pbem("mail", "show", 1)
    assert ("a1" in shown, "\x1b" in shown) == (True, False)


def test_a_listing_prints_what_looks_like_a_number_as_it_was_written():
    rows = [{"name": "山田", "subject": "007"}, {"name": "Cleo", "subject": "1e5"}]
    assert listing_as_text(rows, ("subject", "name")) == "SUBJECT  NAME\n007      山田\n1e5      Cleo"
