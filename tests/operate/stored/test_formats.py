"""What each released format has stored opens whole."""

import gzip
import re
from pathlib import Path

import pytest

from tests.operate.stored.names import stored_names
from tests.support.host import on_both, on_sqlite
from tests.support.mails import Mail

pytestmark = on_both
HERE = Path(__file__).parent
RENAMED = {"Announced": "ClubNews"}  # The name of a class is not stored, so it may change.


@pytest.fixture(params=sorted(HERE.glob("format-*")), ids=lambda folder: folder.name)
def stored(request):
    return request.param


def unpacked(stored, name, path):
    path.write_bytes(gzip.decompress((stored / f"{name}.gz").read_bytes()))
    return path


def play_on(host, mails):
    for game in (1, 2, 3):
        before = host.show(game)
        name = before["players"][before["to_move"][0]]
        mail = next(
            mail for mail in mails if (mail.game, mail.address) == (game, f"{name.lower()}@example.com")
        )
        host.tick(mail.reply(host.show(game, name)["legal"][0]))
        assert host.show(game)["steps"] > before["steps"]
        host.pbem("game", "cancel", game)
        host.verify(game)


@on_sqlite
def test_the_club_opens_and_its_mails_play_on(clock, host, stored):
    unpacked(stored, "pbem.db", host.home / "pbem.db")
    host.pbem("db", "upgrade")
    mails = [Mail(gzip.decompress(path.read_bytes())) for path in sorted(stored.glob("*.eml.gz"))]
    assert host.tick().kinds == [("eve", "info")]
    play_on(host, mails)
    host.tick(next(mail for mail in mails if mail.kind == "invitation").reply("accept"))
    assert [game["status"] for game in host.json("game", "list")][3:] == ["finished", "active"]
    assert {row["name"] for row in host.json("standings")} == {"Cleo", "Dev"}


def test_the_backup_is_restored_and_plays_on(clock, host, stored, tmp_path):
    host.pbem("restore", unpacked(stored, "backup", tmp_path / "backup"))
    play_on(host, host.tick())


@on_sqlite
def test_the_records_verify(host, stored):
    assert host.pbem("verify", stored / "records.jsonl") == "4 records hold.\n"


def test_any_unsent_mail_can_still_be_read(stored):
    listed = re.sub(
        r"(?m)^\w+", lambda name: RENAMED.get(name[0], name[0]), (stored / "names.txt").read_text()
    )
    then, now = set(listed.splitlines()), stored_names()
    models = {name.split()[0] for name in then}
    assert sorted(name for name in then - now if " needs " not in name) == []
    assert sorted(name for name in now - then if " needs " in name and name.split()[0] in models) == []


@on_sqlite
def test_the_events_settings_and_talk_of_format_2_are_kept(clock, host):
    unpacked(HERE / "format-2", "pbem.db", host.home / "pbem.db")
    host.pbem("db", "upgrade")
    assert [row["player"] for row in host.json("event", "show", "rungs")["table"]] == ["Cleo", "Dev"]
    assert (host.player("Dev")["language"], host.player("Dev")["digest"]) == ("de", "08:00")
    assert "Well played" in host.pbem("game", "talk", 4)
