"""Open games, the list of one's games, and watching."""

import json
import re
from urllib.parse import unquote

import pytest

from tests.games.samurai import positions as samurai
from tests.games.takenoko import positions as takenoko
from tests.support.host import on_sqlite
from tests.support.leaks import all_it_answers, twin
from tests.support.mails import letter

pytestmark = pytest.mark.usefixtures("clock")


def test_an_open_game_begins_when_it_is_full(host):
    host.write("Ann", "open takenoko 3 pace=2d")
    lobby = host.write("Ben", "lobby").to("Ben")
    assert "Takenoko #1 with Ann: 2 days a turn, rated. It waits for 2 more players." in lobby.words
    assert "join 1" in lobby.links
    assert "Ben has joined" in host.tick(lobby.reply("join #1")).to("Ann").words
    host.write("Cleo", "join takenoko 1")
    assert (host.show()["status"], sorted(host.show()["players"])) == ("active", ["Ann", "Ben", "Cleo"])
    assert "has begun" in host.write("Dev", "join 1").to("Dev").words
    assert 'only "resign" takes you out' in host.write("Ben", "leave 1").to("Ben").words


@pytest.mark.slow
def test_an_open_game_outlives_its_host_but_not_its_last_player_or_30_days(host, wait):
    host.write("Ann", "open samurai 4")
    host.write("Ben", "join 1")
    assert "Ann has left" in host.write("Ann", "leave 1").to("Ben").words
    host.write("Ben", "leave 1\nopen niya")
    assert [game["status"] for game in host.json("game", "list")] == ["cancelled", "waiting"]
    assert "not full after 30 days" in wait(days=30).to("Ben").words


def test_a_challenge_is_not_in_the_lobby_and_takes_nobody_else(host):
    host.write("Ann", "challenge niya Ben")
    answer = host.write("Cleo", "lobby\njoin 1").to("Cleo")
    assert ("Ann" in answer.words, host.show()["status"]) == (False, "waiting")
    assert "status: waiting" in " ".join(host.pbem("game", "show", 1).split())


def test_joining_without_a_ticket_waits_for_a_yes(host):
    host.write("Ann", "open niya 2")
    question = host.tick(letter("join 1", From="ben@example.com")).to("Ben")
    assert (question.kind, host.show()["status"]) == ("confirmation", "waiting")
    host.tick(question.reply("yes"))
    assert host.show()["status"] == "active"


def test_games_lists_mine_first_by_deadline_with_links_that_play(host):
    for names, pace in ((("Ann", "Ben"), "9d"), (("Ben", "Ann"), "1d"), (("Ann", "Cleo"), "2d")):
        host.niya(*names, pace=pace)
    host.tick()
    host.write("Dev", "challenge samurai Ann")
    listing = host.write("Ann", "games").to("Ann")
    assert sorted("1234", key=lambda number: listing.words.rindex(f"#{number} ")) == list("3142")
    _, subject = listing.links[""]
    host.tick(letter("a1", Subject=subject), listing.reply("join 4"))
    assert (host.steps(1), host.steps(3), host.show(4)["status"]) == (["a1"], [], "active")


def test_the_text_part_has_those_links_too(host):
    host.niya("Ann", "Ben")
    host.niya("Ann", "Cleo")
    host.tick()
    listing = host.write("Ann", "games").to("Ann")
    _, second = re.findall(r"(?m)^ +<mailto:games@example.org\?subject=(.*)>$", listing.text)
    quoted = "".join(f"> {line}\n" for line in listing.text.splitlines() if "mailto" in line)
    assert "which game" in host.tick(letter(f"a1\n\n{quoted}")).to("Ann").words
    host.tick(letter("a1", Subject=unquote(second)))
    assert (host.steps(1), host.steps(2)) == ([], ["a1"])


def test_a_reply_to_that_list_is_never_taken_for_one_of_its_links(host):
    host.niya("Ann", "Ben")
    host.niya("Ann", "Cleo")
    host.tick()
    listing = host.write("Ann", "games").to("Ann")
    answer = host.tick(letter(f"<p>a1</p><blockquote>{listing.html}</blockquote>", "html")).to("Ann")
    assert ("which game" in answer.words, host.steps(1), host.steps(2)) == (True, [], [])


def test_an_order_that_fits_several_games_is_asked_back(host):
    host.niya("Ann", "Ben")
    host.niya("Ann", "Cleo")
    host.tick()
    mails = host.write("Ann", "say hello")
    assert (len(mails), "cannot tell which game" in mails.to("Ann").words) == (1, True)
    assert "Ann says: hello" in host.write("Ann", "#2 say hello").to("Cleo").words


def test_a_watcher_gets_each_turn_and_the_result_but_no_talk(host):
    host.niya("Ann", "Ben", public="yes")
    turn = host.tick().to("Ann")
    assert "Niya #1 between Ann and Ben" in host.write("Cleo", "lobby").to("Cleo").words
    host.write("Cleo", "watch 1")
    mails = host.tick(turn.reply("a1\nsay Psst"))
    seen = mails.to("Cleo")
    assert (seen.kind, seen.game, "Ann took a1" in seen.words, "Psst" in seen.words) == (
        "info",
        1,
        True,
        False,
    )
    refused = host.tick(seen.reply("b1\nsay Take b1"), seen.reply("resign"), seen.reply("offer draw"))
    assert (refused.kinds, host.steps()) == ([("cleo", "refusal")], ["a1"])
    result = host.tick(mails.to("Ben").reply("resign")).to("Cleo")
    assert (result.kind, json.loads(result.files["niya-1.json"])["winners"]) == ("result", [0])


@pytest.mark.slow
def test_unwatch_ends_it_and_a_private_game_cannot_be_watched(host):
    host.niya("Ann", "Ben", public="yes")
    host.niya("Ann", "Dev")
    turn = next(mail for mail in host.tick().all_to("Ann") if mail.game == 1)
    host.tick(host.write("Cleo", "watch 1").to("Cleo").reply("unwatch"))
    assert host.tick(turn.reply("a1")).all_to("Cleo") == []
    for words in ("watch 2", "#2 board", "#2 record", "#2 history"):
        answer = host.write("Cleo", words).to("Cleo")
        assert (answer.game, answer.files, "Dev" in answer.words) == (0, {}, False)


@on_sqlite
@pytest.mark.parametrize("rules", ["samurai", "takenoko"])
@pytest.mark.slow
def test_a_watcher_sees_no_secret(host, rules):
    options = {"figures": "random"} if rules == "samurai" else {}
    host.new(rules, "Ann", "Ben", "Cleo", public="yes", **options)
    host.tick()
    watching = host.write("Dev", "watch 1").to("Dev")
    host.let_bots_play(9)
    assert "Since our last mail" in host.tick().to("Dev").words
    other = twin(host, None, {"samurai": samurai, "takenoko": takenoko}[rules].disguise)
    assert other.show(1, "Ann") != host.show(1, "Ann")
    answers = [all_it_answers(each, watching, ["board", "history", "record"]) for each in (host, other)]
    assert answers[0] == answers[1]


def test_no_game_waits_for_a_player_who_would_not_hear_of_it(host):
    host.write("Ann", "open a game of niya")
    host.write("Ben", "open niya 2")
    host.write("Ben", "stop")
    host.pbem("player", "block", "ann@example.com")
    assert [game["status"] for game in host.json("game", "list")] == ["cancelled"] * 2
