"""An organiser follows "Running a club", with the page's own files and commands."""

import re
import shlex
import shutil
from datetime import timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support import competitions
from tests.support.host import Host

PAGE = (Path(__file__).parents[1] / "docs/running/running-a-club.md").read_text("utf-8")

pytestmark = pytest.mark.usefixtures("clock")


def blocks(language, text=PAGE):
    return re.findall(rf"(?s)```{language}\n(.*?)```", text)


def section(heading):
    return PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def run(host, block):
    """Run the lines as a shell would, and return all that they print."""
    printed, code = "", ""
    for line in block.splitlines():
        kept = re.fullmatch(r"code=\$\((.*)\)", line)
        _, *words = shlex.split(kept[1] if kept else line.replace("$code", code), comments=True)
        printed += (answer := host.pbem(*words))
        code = answer.strip() if kept else code
    return printed


def follow(host, heading, block=0):
    return run(host, blocks("sh", section(heading))[block])


@pytest.fixture
def club(tmp_path, monkeypatch):
    """Provide a new server with the page's settings, and its files in the current folder."""
    monkeypatch.chdir(tmp_path)
    host = Host(tmp_path / "old")
    host.pbem("init", "--address", "games@example.org")
    with (host.home / "pbem.toml").open("a") as file:
        file.write("".join(blocks("toml")))
    (host.home / "welcome.txt").write_text("The kettle is on.")
    Path("members.csv").write_text(blocks("csv")[0])
    Path("spring.txt").write_text("We begin on Monday.")
    return host


def test_from_a_spreadsheet_to_a_champion(club, clock):
    follow(club, "Members")
    welcomes = club.tick()
    assert ("The kettle is on." in welcomes.to("Ann").words, welcomes.to("Cleo").language) == (True, "fr")

    follow(club, "Writing to members")
    letter = club.tick(club.tick().to("Ben").reply("Is there a prize?")).to("you@example.org")
    assert "Is there a prize?" in letter.words
    assert "Is there a prize?" in club.pbem("letters")

    follow(club, "A first season")
    turns = {mail.game: mail for mail in club.tick() if mail.kind == "turn"}
    assert turns[1].address == "ben@example.com"
    competitions.finish(club, 2, 3, 4)
    club.tick()
    club.pbem("game", "pause", *(later := competitions.running(club).keys() - {1}))  # Only Ben is to be late.
    for _ in range(8):
        clock.tick(timedelta(days=1))
        club.tick()
    assert (club.show()["won_by"], club.record()["ended_by"]) == (["Cleo"], "timeout")

    assert "ben@example.com" in follow(club, "Disputes")
    follow(club, "Disputes", 1)
    mails = club.tick()
    assert "Our mails went to his spam folder" in mails.to("Cleo").words
    competitions.play_by_mail(club, mails)
    assert club.record()["ended_by"] == "rules"
    club.pbem("game", "resume", *later)
    closing = competitions.play_out(club)
    assert competitions.shown(club)["champions"] == ["Ann"]
    assert any("Ann" in mail.subject for mail in closing.all_to("Dev"))
    assert "finished" in follow(club, "A first season", 1)
    assert "spring" in Path("site/index.html").read_text("utf-8")

    follow(club, "Requests for data")
    assert "dev@example.com" in ZipFile("dev.zip").read("account.json").decode()
    Path("new").mkdir(mode=0o700)
    for name in ("pbem.toml", "welcome.txt"):
        shutil.copy(club.home / name, "new")
    follow(club, "Moving house")
    moved = Host(Path("new"))
    assert [each["name"] for each in moved.json("player", "list")] == ["Ann", "Ben", "Cleo"]
    assert competitions.shown(moved)["champions"] == ["Ann"]


def test_the_commands_in_its_tables(club):
    follow(club, "Members")
    follow(club, "A first season")
    club.tick()
    rows = "".join(re.findall(r"(?m)^\|.*", section("Disputes") + section("Members")))
    run(club, "\n".join(re.findall(r"`(pbem .*?)`", rows)))
    assert (club.record(2)["ended_by"], club.player("Ann")["addresses"]) == ("void", ["ann@example.net"])
