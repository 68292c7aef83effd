"""`pbem init`, from a script and on a terminal."""

import re
import subprocess
from functools import partial

import pytest

from pbem.settings import load_settings
from tests.cli.server.terminal import converse
from tests.support.commands import findings
from tests.support.host import Host
from tests.support.mails import Mail
from tests.support.servers import wait_until
from tests.support.servers.dovecot import Dovecot
from tests.support.servers.postfix import Postfix

WON_BY_ANN = "b4 d3 a4 d2 c4 c1 d4".split()


def on_a_terminal(home, *answers):
    return converse(Host(home), ["init"], *answers)


@pytest.mark.slow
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


@pytest.mark.slow
def test_init_fills_in_a_known_provider_and_asks_again_after_a_slip(tmp_path):
    """The settings are only written, and no tick runs."""
    answers = ("club", "Tea House <example.club@gmail.com>", "", 'pass "word"', "op@example.org")
    shown = on_a_terminal(tmp_path / "home", *answers)
    assert all(each in shown for each in ("mailbox of its own", "not an email address", "* * * * * "))
    assert 'pass "word"' not in shown
    settings = load_settings(tmp_path / "home")
    assert (str(settings.inbox), str(settings.outbox)) == ("imap.gmail.com:993", "smtp.gmail.com:587")
    assert (settings.outbox.user, settings.inbox.password) == ("example.club@gmail.com", 'pass "word"')
    assert (settings.daily_mail_limit, settings.operator) == (500, "op@example.org")


@pytest.mark.slow
def test_init_asks_for_the_hosts_of_any_other(tmp_path):
    on_a_terminal(tmp_path / "home", "games@example.org", "imap.example.org", "smtp.example.org:465", "", "")
    settings = load_settings(tmp_path / "home")
    assert (settings.inbox.user, settings.outbox.tls, settings.operator) == ("games@example.org", True, None)


@pytest.mark.servers
def test_the_readmes_way_from_nothing_to_a_game_through_dovecot_and_postfix(tmp_path):
    host = Host(tmp_path / "Zoë's games")
    with Dovecot().running() as dovecot, Postfix(dovecot).running() as postfix:
        inbox = f"imap://games@example.org@127.0.0.1:{dovecot.port}"
        outbox = f"127.0.0.1:{dovecot.submission_port}"
        shown = on_a_terminal(
            host.home, "games@example.org", inbox, outbox, dovecot.password, "op@example.org"
        )

        def cron():
            line = shown.splitlines()[-1].removeprefix("* * * * * ")
            done = subprocess.run(["/bin/sh", "-c", line], env={}, capture_output=True, cwd="/")
            assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")

        def unread(address, kind):
            with dovecot.client(address) as client:
                client.select_folder("INBOX")
                found = client.fetch(client.search(["UNSEEN", "HEADER", "X-PBEM-Kind", kind]), "RFC822")
                return next((Mail(each[b"RFC822"]) for each in found.values()), None)

        def delivered():
            with dovecot.client("games@example.org") as client:
                return client.select_folder("INBOX", readonly=True)[b"EXISTS"]

        cron()
        assert {verdict for verdict, _ in findings(host, "--roundtrip").values()} == {"ok"}
        for name in ("Ann", "Ben"):
            host.pbem("player", "add", name, f"{name.lower()}@example.com")
        host.niya("Ann", "Ben")
        cron()
        for number, step in enumerate(WON_BY_ANN):
            address = ("ann@example.com", "ben@example.com")[number % 2]
            postfix.send(address, wait_until(partial(unread, address, "turn")).reply(step))
            wait_until(lambda: delivered() == number + 2)  # noqa: B023  (the doctor's mail is there too)
            cron()
        assert "you won" in wait_until(partial(unread, "ann@example.com", "result")).subject
    assert host.steps() == WON_BY_ANN
