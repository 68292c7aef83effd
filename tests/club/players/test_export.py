"""A player gets a copy of their data, with nobody else's secrets and no ticket."""

import json
from zipfile import ZipFile

import pytest

from tests.support.mails import letter

pytestmark = pytest.mark.usefixtures("clock")


def files_in(archive):
    return {name: archive.read(name).decode() for name in archive.namelist()}


def test_the_copy_has_ones_own_secrets_alone(host, tmp_path):
    host.set(web_url="https://games.example.org")
    host.new("takenoko", "Ann", "Ben", seed="gooseberry")
    mails = host.tick()
    turn = mails.to("Ann")
    host.tick(
        mails.to("Ben").reply("note Raspberry"),
        turn.reply("note Mulberry\nsay Hello"),
        turn.reply("board", From="eve@example.net"),
    )
    host.pbem("player", "export", "Ann", tmp_path / "ann.zip")
    (mailed,) = host.tick(turn.reply("my data")).to("Ann").archives
    secrets = [
        *(code for (code,) in host.sql("SELECT code FROM ticket UNION SELECT token FROM pagelink")),
        *(code for (code,) in host.sql("SELECT unsubscribe_code FROM player")),
        *("ben@", "eve@", "Raspberry", "gooseberry"),
    ]
    for files in map(files_in, (mailed, ZipFile(tmp_path / "ann.zip"))):
        (game,) = json.loads(files["games.json"])
        assert (game["notes"], game["view"]) == (
            ["Mulberry"],
            host.position().view(0).model_dump(mode="json"),
        )
        assert json.loads(files["records/takenoko-1.json"]) == host.record()
        assert ("Hello" in files["talk.json"], "ann@example.com" in files["account.json"]) == (True, True)
        assert [each for each in secrets if each in "".join(files.values())] == []


def test_it_goes_after_a_yes_even_to_one_who_has_stopped_their_mail(host):
    host.write("Ann", "stop")
    question = host.tick(letter("Send me my data")).to("Ann")
    assert (question.archives, len(host.tick(question.reply("yes")).to("Ann").archives)) == ([], 1)


def test_the_command_overwrites_no_other_file(host):
    assert "no zip file" in host.fails("player", "export", "Ann", host.home / "pbem.toml")
