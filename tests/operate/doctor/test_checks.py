"""The checks of `pbem doctor`, with its round trip."""

import re

import pytest

from tests.support.commands import findings
from tests.support.host import Host
from tests.support.mails import letter
from tests.support.servers import free_port


def test_a_fresh_home_fails_only_until_its_first_tick(host):
    found = findings(host)
    assert {check: verdict for check, (verdict, _) in found.items() if verdict != "ok"} == {
        "settings": "note",
        "inbox": "note",
        "outbox": "note",
        "ticks": "failed",
    }
    host.tick()
    assert "ok     ticks" in host.pbem("doctor")


@pytest.mark.slow
def test_doctor_finds_a_misspelt_variable_and_a_game_that_does_not_load(host, tmp_path):
    (package := tmp_path / "site/broken-1.0.dist-info").mkdir(parents=True)
    (package / "METADATA").write_text("Name: broken\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[pbem.games]\nchess = no_such_module:Chess\n")
    host.environment |= {"PYTHONPATH": str(package.parent), "PBEM_INBOKS": "x"}
    shown = host.spawn("doctor").communicate()[0].decode()
    assert "No setting goes by PBEM_INBOKS" in shown
    assert "The game chess does not load (No module named 'no_such_module')" in shown


def test_a_default_may_be_for_one_kind_of_game_and_a_misspelt_kind_is_found(host):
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
    host.sql("UPDATE alembic_version SET version_num = '0001'")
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
def test_a_round_trip_says_where_the_ticket_survived(host, dovecot, user, smtp, folder, keeps_id, said):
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


def test_xoauth2_logs_in_to_imap_and_smtp_only_with_a_fresh_token(host, dovecot, user, smtp, tmp_path):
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
