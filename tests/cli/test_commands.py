import json
import os
import re
import subprocess
import sys

import click
import pytest
from PIL import Image

from pbem.cli import main
from pbem.cli.output import highlighted
from pbem.mail.transports import maildir
from pbem.operate.simulation import wilson_interval
from tests.support.commands import subcommands
from tests.support.host import Host, on_sqlite
from tests.support.mails import Mail, check_manners, letter


@pytest.fixture
def fresh(tmp_path):
    return Host(tmp_path / "a new 100% home")


def test_init_makes_a_private_home_and_a_cron_line_that_works_in_a_bare_environment(fresh):
    line = fresh.pbem("init", "--address", "Tea House <Games@example.org>").splitlines()[-1]
    assert {path.name for path in fresh.home.iterdir()} == {"pbem.toml", "pbem.db", "inbox", "outbox"}
    assert not any(path.stat().st_mode & 0o077 for path in (fresh.home, *fresh.home.iterdir()))
    fresh.pbem("player", "add", "Ann", "ann@example.com", "--welcome")
    assert not re.search(r"(?<!\\)%", line)
    command = line.removeprefix("* * * * * ").replace(r"\%", "%")
    (fresh.home / "email.py").write_text("raise SystemExit('one of the operator\\'s own scripts')")
    done = subprocess.run(["/bin/sh", "-c", command], env={}, capture_output=True, cwd=fresh.home)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert fresh.sent().to("Ann").message["From"] == "Tea House <games@example.org>"


def test_init_again_keeps_settings_and_games(host):
    host.niya("Ann", "Ben")
    path = host.home / "pbem.toml"
    path.write_text(before := path.read_text() + 'signup = "open"\n')
    host.pbem("init")
    host.pbem("init", "--address", "games@example.org")
    assert path.read_text() == before
    host.pbem("init", "--address", "play@example.org")
    assert path.read_text() == before.replace('address = "games@', 'address = "play@')
    assert len(host.json("game", "list")) == 1


def test_init_needs_a_good_address_and_otherwise_leaves_nothing(fresh):
    assert fresh.call("init").exit_code == 2
    assert "not an email address" in fresh.fails("init", "--address", "games")
    assert "run pbem init" in fresh.fails("run")
    assert not fresh.home.exists()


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
        ("game move 1 Ben a1", "not your turn"),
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


def test_a_mistyped_address_can_be_mended(host, turn):
    host.pbem("player", "set-address", "Ann", "Ann Lee <ann.lee@example.com>")
    assert host.player("Ann")["addresses"] == ["ann.lee@example.com"]
    again = host.tick(turn.reply("resign")).to("ann.lee")
    host.tick(again.reply("a1"))
    assert (again.kind, host.steps()) == ("turn", ["a1"])


def test_game_show(clock, host, turn):
    host.play(turn, "a1")
    shown = host.show(1, "ben")
    assert {key: shown[key] for key in shown if key not in ("view", "options", "waiting_for")} == {
        "id": 1,
        "rules": "niya",
        "status": "active",
        "players": ["Ann", "Ben"],
        "to_move": [1],
        "legal": ["a2", "b1", "b2", "c4", "d1", "d2"],
        "steps": 1,
        "winners": [],
        "deadlines": [None, "2100-01-15T09:00:00Z"],
        "pace": 7 * 24 * 60 * 60,
        "reserves": [0, 0],
        "timeout": "forfeit",
        "seats": 2,
        "rated": False,
        "public": False,
    }
    assert host.show("#1")["legal"] == host.show(1, "Ann")["legal"] == []
    assert "Turn 2: Ben to move, by Fri 15 Jan, 09:00 (UTC)." in host.pbem("game", "show", 1)


def test_game_show_has_colour_only_on_a_terminal(host):
    host.niya("Ann", "Ben")
    plain = host.pbem("game", "show", 1, "--as", "Ann")
    assert ("\x1b" in plain, click.unstyle(highlighted(plain))) == (False, plain)
    assert click.style("[iris sun]", fg="green", bold=True) in highlighted(plain)


@pytest.mark.parametrize(("rules", "least_width"), [("samurai", 1400), ("takenoko", 560)])
def test_game_show_saves_the_whole_board_as_one_picture(host, tmp_path, rules, least_width):
    host.new(rules, "Ann", "Ben", "Cleo", "Dev")
    assert "Ann to move" in host.pbem("game", "show", 1, "--picture", tmp_path / "a board.png")
    with Image.open(tmp_path / "a board.png") as picture:
        assert (picture.format, picture.width >= least_width) == ("PNG", True)


def test_a_seed_gives_the_same_garden(host):
    views = [host.json("game", "new", "niya", "Ann", "Ben", "--seed", seed)["view"] for seed in "aab"]
    assert views[0] == views[1] != views[2]


def test_listings_for_people(host, turn):
    host.tick(letter("a1\n\x1b[2J", Subject="\x1b]0;title\x07"))
    assert "1   niya   active  Ann, Ben  0      Ann" in host.pbem("game", "list")
    assert "Ann   ann@example.com   1" in host.pbem("player", "list")
    assert "answered; nothing changed" in host.pbem("mail", "list")
    shown = host.pbem("mail", "show", 1)
    assert ("a1" in shown, "\x1b" in shown) == (True, False)


def test_simulate_needs_no_home_repeats_from_its_seed_and_verifies(fresh):
    command = ("simulate", "niya", "bot-easy", "bot-random", "--seed", "x", "-o", "points=15")
    lines = fresh.call(*command, "--games", 4).stdout
    assert lines.startswith(fresh.call(*command).stdout)
    assert len({json.loads(line)["seed"] for line in lines.splitlines()}) == 4
    assert fresh.pbem("verify", "-", stdin=lines) == "4 records hold.\n"
    assert {json.loads(line)["players"][0] for line in lines.splitlines()} == {"bot-easy"}


def test_simulate_ends_with_each_bots_wins_wherever_it_sat(fresh):
    result = fresh.call(
        "simulate", "niya", "bot-easy", "bot-random", "--games", 20, "--seed", "x", "--rotate"
    )
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [record["players"][0] for record in records] == ["bot-easy", "bot-random"] * 10
    winners = [record["players"][seat] for record in records for seat in record["winners"]]
    easy, random = winners.count("bot-easy"), winners.count("bot-random")
    assert [line.split()[:4] for line in result.stderr.splitlines()] == [
        ["BOT", "WON", "LEVEL", "LOST"],
        ["bot-easy", str(easy), str(20 - easy - random), str(random)],
        ["bot-random", str(random), str(20 - easy - random), str(easy)],
    ]
    assert [round(bound, 4) for bound in wilson_interval(81, 263)] == [0.2553, 0.3662]


@pytest.mark.parametrize(
    "change",
    [
        lambda record: {"winners": [0, 1]},
        lambda record: {"scores": [9, 9]},
        lambda record: {"ranks": [2, 2]},
        lambda record: {"ended_by": "resignation"},
        lambda record: {"seed": "0" * 32},
        lambda record: {"seed": None},
        lambda record: {"seed_hash": "0" * 64},
        lambda record: {"steps": record["steps"][:-1]},
        lambda record: {"steps": record["steps"] * 2},
        lambda record: {"steps": [step | {"seat": 0} for step in record["steps"]]},
        lambda record: {"log": [{"kind": "resignation", "seat": 0, "after": 1}]},
        lambda record: {"rules_version": 2},
        lambda record: {"format": 2},
        lambda record: {"players": 2},
    ],
)
def test_verify_refuses_a_changed_record(fresh, tmp_path, change):
    line = fresh.call("simulate", "niya", "bot-easy", "bot-easy", "--seed", "x").stdout
    record = json.loads(line)
    (tmp_path / "records").write_text(line + json.dumps(record | change(record)))
    assert fresh.fails("verify", tmp_path / "records").startswith("Line 2: ")


def test_verify_takes_a_record_as_people_save_it(fresh, tmp_path):
    record = json.loads(fresh.call("simulate", "niya", "bot-easy", "bot-easy").stdout)
    (tmp_path / "record").write_bytes(json.dumps(record, indent=2).replace("\n", "\r\n").encode("utf-16"))
    assert fresh.pbem("verify", tmp_path / "record") == "1 record holds.\n"
    (tmp_path / "record").write_text("\n")
    assert "no record" in fresh.fails("verify", tmp_path / "record")


@pytest.mark.parametrize("rules", [(), ("tricks",)])
def test_the_demo_leaves_a_whole_game_of_mails_and_ignores_real_settings(fresh, tmp_path, rules):
    fresh.set(outbox="sendmail:/no/such/program")
    out = tmp_path / "demo"
    fresh.pbem("demo", "--out", out)
    (out / "notes.txt").write_text("mine")
    assert "Ann replies: " in fresh.pbem("demo", *rules, "--out", out)
    mails = [Mail(path.read_bytes()) for path in sorted(out.glob("*-to-*.eml"))]
    for mail in mails:
        check_manners(mail)
    assert [mail.kind for mail in mails[-2:]] == ["result", "result"]
    assert {mail.kind for mail in mails} == {"turn", "receipt", "refusal", "reminder", "result", "info"}
    page = (out / "index.html").read_text("utf-8")
    assert all(path.name in page for path in out.glob("*.eml"))
    assert ((out / "notes.txt").exists(), fresh.home.exists()) == (True, False)


def test_the_demo_overwrites_no_other_page(fresh, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "not from a demo" in fresh.fails("demo", "--out", tmp_path)


def test_version(fresh):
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
