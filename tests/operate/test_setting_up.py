"""`pbem init` on a terminal, `pbem doctor`, and OAuth2."""

import json
import os
import pty
import re
import select
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pytest

from pbem.settings import load_settings
from tests.support.dovecot import Dovecot
from tests.support.host import Host
from tests.support.mails import Mail, letter
from tests.support.postfix import Postfix
from tests.support.servers import free_port, wait_until

WON_BY_ANN = "b4 d3 a4 d2 c4 c1 d4".split()


def on_a_terminal(home, *answers):
    """All that the terminal showed. Each answer is typed at the next prompt."""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "pbem", "--home", home, "init"]
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True
    ) as running:
        os.close(theirs)
        shown, waiting = "", list(answers)
        with suppress(OSError):  # the terminal closes when the program ends
            while select.select([ours], [], [], 60)[0] and (piece := os.read(ours, 4096).decode()):
                shown += piece
                if shown.endswith(": ") and waiting:
                    os.write(ours, f"{waiting.pop(0)}\n".encode())
        os.close(ours)
    assert (running.returncode, waiting) == (0, []), shown
    return shown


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


def findings(host, *flags):
    result = host.call("doctor", "--json", *flags)
    found = {each["check"]: (each["verdict"], each["detail"]) for each in json.loads(result.stdout)}
    assert result.exit_code == any(verdict == "failed" for verdict, _ in found.values())
    return found


def test_doctor_on_a_fresh_home(host):
    found = findings(host)
    assert {check: verdict for check, (verdict, _) in found.items() if verdict != "ok"} == {
        "settings": "note",
        "inbox": "note",
        "outbox": "note",
        "ticks": "failed",
    }
    host.tick()
    assert "ok     ticks" in host.pbem("doctor")


def test_doctor_finds_a_misspelt_variable_and_a_game_that_does_not_load(host, tmp_path):
    (package := tmp_path / "site/broken-1.0.dist-info").mkdir(parents=True)
    (package / "METADATA").write_text("Name: broken\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[pbem.games]\nchess = no_such_module:Chess\n")
    host.environment |= {"PYTHONPATH": str(package.parent), "PBEM_INBOKS": "x"}
    shown = host.spawn("doctor").communicate()[0].decode()
    assert "No setting goes by PBEM_INBOKS" in shown
    assert "The game chess does not load (No module named 'no_such_module')" in shown


def test_defaults_for_one_kind_of_game(host):
    with (host.home / "pbem.toml").open("a") as file:
        file.write('default_pace = "3d"\ndefault_niya_wins = 2\n')
    host.set(default_niya_pace="1d")
    host.write("Ann", "challenge Niya bot-easy")
    host.new("niya", "Ann", "Ben", wins=3)
    host.new("tricks", "Ann", "Ben")
    options = [game["options"] for game in sorted(host.json("game", "list"), key=lambda game: game["id"])]
    assert options == [{"pace": "1d", "wins": 2}, {"pace": "1d", "wins": 3}, {"pace": "3d"}]
    host.set(default_nyia_pace="1d")
    assert "did you mean niya?" in findings(host)["games"][1]


def test_each_failure_says_what_to_do(host, user, tmp_path):
    host.set(inbox_password="wrong", outbox=f"smtp://127.0.0.1:{free_port()}", default_pace="soon")
    for path in (host.home, host.home / "pbem.toml"):
        path.chmod(0o755)
    host.sql("UPDATE alembic_version SET version_num = '0000'")
    found = findings(host)
    for check, advice in {
        "games": "write it like 36h",
        "permissions": "run chmod 700",
        "database": "run pbem db upgrade",
        "inbox": "check inbox_password",
        "outbox": "check the setting outbox",
    }.items():
        assert (found[check][0], advice in found[check][1]) == ("failed", True)
    assert "run pbem init" in findings(Host(tmp_path / "none"))["settings"][1]


@pytest.mark.parametrize(
    ("folder", "keeps_id", "said"),
    [
        ("INBOX", True, "with the ticket in the subject, the Message-ID and the footer."),
        ("Junk", False, "but not in the Message-ID."),
        (None, True, "had not come back after 1 seconds"),
    ],
)
def test_a_round_trip(host, dovecot, user, smtp, folder, keeps_id, said):
    async def deliver(server, session, envelope):
        raw = envelope.content if keeps_id else re.sub(rb"<pbem\.\w+@", b"<other@", envelope.content)
        if folder:
            dovecot.append(user, raw, folder)
        return "250 OK"

    smtp.handle_DATA = deliver
    with smtp.running():
        assert said in findings(host, "--roundtrip", "--wait", 30 if folder else 1)["roundtrip"][1]
        host.tick()
    assert [row["status"] for row in host.json("mail", "list")] == ["ignored"] * bool(folder)


def test_xoauth2_for_imap_and_smtp(host, dovecot, user, smtp, tmp_path):
    smtp.port, token = dovecot.relay_port, tmp_path / "token"
    host.set(outbox=f"smtp://{user}@127.0.0.1:{dovecot.submission_port}")
    for way in ("inbox", "outbox"):
        host.set(**{f"{way}_auth": "xoauth2", f"{way}_password_command": f"cat '{token}'"})
    dovecot.append(user, letter("help"))
    with smtp.running():
        token.write_text(dovecot.token(user, lifetime=-3600))
        found = findings(host)
        assert ["a fresh access token" in found[way][1] for way in ("inbox", "outbox")] == [True, True]
        token.write_text(dovecot.token(user))
        host.tick()
    assert "How to play" in smtp.take().to("Ann").subject
