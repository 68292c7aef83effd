"""What is in deploy/, as far as it can be run here."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from pbem.mail.transports import maildir
from pbem.settings import load_settings
from tests.support.host import Host
from tests.support.mails import Mail, Mails
from tests.support.servers import wait_until
from tests.support.servers.postfix import Postfix

ROOT = Path(__file__).parents[2]


@pytest.mark.servers
def test_a_move_through_postfix_and_its_pipe_which_keeps_what_pbem_cannot_take():
    with Postfix().running() as postfix:
        host, received = Host(postfix.root / "home"), postfix.root / "mail/players"

        def mails(count):
            wait_until(lambda: (received / "new").exists() and len(maildir.waiting(received)) == count)
            return Mails(Mail(path.read_bytes()) for _, path in maildir.waiting(received))

        host.set(outbox=f"smtp://127.0.0.1:{postfix.port}")
        host.pbem("init", "--address", "games@example.org")
        for name in ("Ann", "Ben"):
            host.pbem("player", "add", name, f"{name.lower()}@example.com")
        host.niya("Ann", "Ben")
        host.pbem("run")
        turn = mails(2).to("Ann")
        postfix.send("ann@example.com", turn.reply("a1"))  # the home is still root's
        wait_until(lambda: "status=deferred" in (postfix.root / "log").read_text())
        subprocess.run(["chown", "-R", "nobody", host.home], check=True)
        (postfix.root / "code/pbem").rename(postfix.root / "old")  # An upgrade is under way.
        postfix.flush()
        wait_until(
            lambda: re.search("status=deferred.*No module named 'pbem", (postfix.root / "log").read_text())
        )
        (postfix.root / "old").rename(postfix.root / "code/pbem")
        settings = (postfix.root / "etc/main.cf").read_text()
        assert "transport_maps = inline:{games@example.org=pbem:} inline:{ { old@example.com" in settings
        postfix.flush()
        postfix.send("", turn.reply("d4"))
        wait_until(lambda: len(maildir.waiting(host.home / "inbox")) == 2)
        host.pbem("run")
        assert (host.steps(), mails(5).of("receipt").address) == (["a1"], "ann@example.com")
        assert mails(5).of("confirmation").address == "ann@example.com"  # The null sender plays nothing.


def test_the_example_environment_is_valid_settings(host):
    lines = (ROOT / "deploy/pbem.env.example").read_text().splitlines()
    settings = load_settings(host.home, dict(line.split("=", 1) for line in lines))
    assert (settings.inbox.host, settings.outbox.port) == ("imap.example.org", 587)


def test_all_services_are_hardened_alike():
    texts = [service.read_text() for service in (ROOT / "deploy").glob("*.service")]
    assert len({text.partition("User=pbem")[2] for text in texts}) == 1
    assert "ProtectSystem=strict" in texts[0]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.usefixtures("dovecot", "postgres")  # it starts its own, but is skipped without them
def test_a_short_run_of_faults(database):
    command = [sys.executable, ROOT / "benchmarks/faults.py", "--kills", "25", "--games", "4", database]
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert (done.returncode, done.stdout.startswith(f"{database}: 25 kills")) == (0, True), done.stderr
