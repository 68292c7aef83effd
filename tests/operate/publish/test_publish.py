"""`pbem publish`: what the pages show, and which files it touches."""

import re
import shutil

import pytest
from lxml import html

from pbem.operate import publish
from pbem.operate.publish import replays
from tests.support.host import on_both


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def finish(host, game):
    while host.position(game).to_move:
        host.let_bots_play(1, game)
    return game


def files_in(site):
    return {str(file.relative_to(site)): file.read_bytes() for file in site.rglob("*") if file.is_file()}


def words_of(file, path="//main"):
    return [" ".join(each.text_content().split()) for each in html.parse(file).xpath(path)]


def test_an_empty_club_has_a_front_page(host, site):
    host.pbem("publish", site)
    assert list(files_in(site)) == ["index.html"]
    assert "No public game has been finished yet." in words_of(site / "index.html")[0]


@on_both
def test_only_finished_public_games_are_shown_and_nothing_that_players_wrote(host, site):
    host.niya("Ann", "Ben", public="yes")
    turn = host.tick().to("Ann")
    mails = [turn, *host.tick(turn.reply("a1\nsay Kumquat\nnote Persimmon"))]
    finish(host, 1)
    finish(host, host.json("game", "new", "niya", "Ann", "Ben")["id"])
    host.niya("Ann", "Ben", public="yes")
    host.pbem("game", "cancel", host.niya("Ann", "Ben", public="yes"))
    assert host.pbem("publish", "--quiet", site) == ""
    assert words_of(site / "index.html", "//section[1]//th[@scope='row']") == ["Niya #1"]
    assert [each.name for each in (site / "games").iterdir()] == ["1"]
    rated = words_of(site / "index.html", "//section[2]//tr[td]")
    assert len(rated) == 2
    for row, standing in zip(rated, host.json("standings"), strict=True):
        assert f"{standing['name']} {standing['rating']}*" in row
    everything = b"".join(files_in(site).values()).decode()
    secrets = ["example.", "mailto", "Kumquat", "Persimmon", host.record()["seed"]]
    secrets += [re.search(r"Ticket (\S+)", mail.text)[1] for mail in mails]
    assert [each for each in secrets if each in everything] == []


def test_a_replay_has_every_step_and_its_links_lead_across_pages(host, site, monkeypatch):
    monkeypatch.setattr(replays, "FRAMES_ON_A_PAGE", 3)
    finish(host, host.new("niya", "Ann", "Ben", public="yes"))
    host.pbem("publish", site)
    page, link, told = "index.html", ["#step-0"], []
    while link:
        file, frame = link[0].split("#")
        page = file or page
        told += words_of(site / "games/1" / page, f"//*[@id='{frame}']//*[contains(@class, 'words')]")
        link = html.parse(site / "games/1" / page).xpath(f"//*[@id='{frame}']//a[@rel='next']/@href")
    assert [re.search(r"\b[a-d][1-4]\b", words)[0] for words in told[1:]] == host.steps()
    assert f"{host.show()['players'][host.show()['winners'][0]]} has won" in told[-1]


def test_a_resignation_is_the_last_frame(host, site):
    host.niya("Ann", "Ben", public="yes")
    host.tick(host.play(host.tick().to("Ann"), "a1").to("Ben").reply("resign"))
    host.pbem("publish", site)
    *_, last = words_of(site / "games/1/index.html", "//*[contains(@class, 'words')]")
    assert last == "The game is over, and Ann has won. Ben gave up the game."


def test_a_seat_that_changes_hands_or_is_given_up_is_told_of_without_a_deleted_name(host, site):
    for name in ("Yuki", "Zora"):
        host.pbem("player", "add", name, f"{name.lower()}@example.com")
    host.new("takenoko", "Ann", "Ben", "Yuki", public="yes")
    host.pbem("game", "replace", 1, "Yuki", "Zora")
    for name in ("Yuki", "Ben", "Ann"):
        host.pbem("player", "delete", name, "--yes")
    host.pbem("publish", site)
    assert words_of(site / "games/1/index.html", "//*[contains(@class, 'words')]")[1:3] == [
        "The place of Zora changed hands here. The earlier moves were another player's.",
        "Anonymous 2 gave up the game, and a bot plays on.",
    ]
    assert b"Yuki" not in b"".join(files_in(site).values())


def test_a_plug_in_is_replayed_by_its_own_board_without_its_secrets(host, site):
    finish(host, host.new("tricks", "Ann", "Ben", public="yes"))
    host.pbem("publish", site)
    boards = words_of(site / "games/1/index.html", "//*[@class='board']")
    assert boards[0] == "Laid by Ann: nothing. Laid by Ben: nothing." != boards[-1]
    assert not any("hold" in board or "lucky" in board for board in boards)


def test_a_replay_waits_while_a_running_game_has_its_seed(host, site):
    finish(host, host.new("tricks", "Ann", "Ben", public="yes"))
    twin = host.new("tricks", "Ben", "Ann")
    assert "Replays: 0." in host.pbem("publish", site)
    assert words_of(site / "index.html", "//section[1]//th[not(a)][@scope='row']") == ["Tricks #1"]
    finish(host, twin)
    assert "Replays: 1." in host.pbem("publish", site)


def test_another_run_replays_and_writes_only_what_is_new_or_missing(host, site, monkeypatch):
    finish(host, host.niya("Ann", "Ben", public="yes"))
    host.pbem("publish", site)
    replayed = []

    def watched(game, *rest):
        replayed.append(game)
        return replays.replay_files(game, *rest)

    monkeypatch.setattr(publish, "replay_files", watched)
    before = {file: file.stat().st_ino for file in site.rglob("*")}
    assert "written: 0, removed: 0" in host.pbem("publish", site)
    assert {file: file.stat().st_ino for file in site.rglob("*")} == before
    finish(host, host.niya("Ann", "Ben", public="yes"))
    host.pbem("publish", site)
    assert replayed == [2]
    (site / "games/1/index.html").unlink()
    assert "written: 1," in host.pbem("publish", site)


def test_old_pages_follow_a_change_of_name_and_a_deletion(host, site):
    finish(host, host.niya("Ann", "Ben", public="yes"))
    host.pbem("publish", site)
    host.pbem("player", "set", "Ann", "name", "O'Hara")
    host.pbem("player", "delete", "Ben", "--yes")
    host.pbem("publish", site)
    assert words_of(site / "games/1/index.html", "//h1") == ["Niya #1 between O'Hara and Anonymous 2"]
    assert not re.search(rb"\b(Ann|Ben)\b", b"".join(files_in(site).values()))


def test_it_removes_its_own_stale_files_and_no_others(host, site):
    host.new("takenoko", "Ann", "Ben", public="yes")
    host.let_bots_play(2)
    host.pbem("player", "delete", "Ben", "--yes")
    host.pbem("publish", site)
    assert any(name.endswith(".svg") for name in files_in(site))
    shutil.copytree(site, site.with_name("copy")).rename(site / "archive")
    shutil.copy(site / "games/1/index.html", site / "favourite.html")
    (site / "pictures/0123456789ab.png").write_text("mine")
    mine = {
        name: data for name, data in files_in(site).items() if re.match("archive|fav|pictures/0123", name)
    }
    host.sql("UPDATE game SET is_public = false")
    host.pbem("publish", site)
    left = files_in(site)
    del left["index.html"]
    assert (left, (site / "games").exists()) == (mine, False)


def test_a_front_page_of_somebody_else_stops_it(host, site):
    site.mkdir()
    (site / "index.html").write_text("mine")
    assert "is not from pbem publish" in host.fails("publish", site)
    assert files_in(site) == {"index.html": b"mine"}


def test_one_failing_replay_stops_no_other_page(host, site):
    for _ in range(2):
        finish(host, host.niya("Ann", "Ben", public="yes"))
    (site / "games/2").mkdir(parents=True)
    (site / "games/2/index.html").write_text("mine")
    assert "Game 2 has no replay" in host.fails("publish", "--quiet", site)
    assert words_of(site / "index.html", "//th/a") == ["Niya #1"]
    assert files_in(site / "games/2") == {"index.html": b"mine"}
