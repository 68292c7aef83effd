"""A game by mail, as its players meet it."""

import hashlib
import re
from pathlib import Path

import pytest

from pbem.games.registry import load_rules
from pbem.notices import MARKER
from tests.support.mails import SERVER, letter


def test_a_new_game_asks_one_player_and_tells_the_other(host):
    host.niya("Ann", "Ben")
    mails = host.tick()
    assert mails.kinds == [("ann", "turn"), ("ben", "info")]
    assert mails.to("Ann").message["X-PBEM-Game"] == "1"
    assert mails.to("Ann").text.isascii()
    assert host.tick() == []


def test_a_move_gets_a_receipt_and_the_other_player_a_turn(clock, host, turn):
    mails = host.play(turn, "b4 d3 a4")
    assert mails.to("Ann").subject.startswith("Niya #1: a4 played, waiting for Ben [")
    ben = mails.to("Ben")
    assert ben.subject == f"Niya #1: your move, turn 4 against Ann [{ben.ticket}]"
    readme = (Path(__file__).parents[3] / "README.md").read_text()
    assert ben.text.replace(ben.ticket, "k7m2q9xw4hd3p") in readme


@pytest.mark.slow
def test_a_whole_game_ends_with_a_result_for_both(host, turn):
    mails = host.play(turn, "b4 d3 a4 d2 c4 c1 d4")
    assert mails.kinds == [("ann", "result"), ("ben", "result")]
    assert "You have won" in mails.to("Ann").words
    assert "Ann made a row (a4, b4, c4 and d4) and won" in mails.to("Ben").words
    assert (host.show()["status"], host.show()["winners"], host.show()["to_move"]) == ("finished", [0], [])


@pytest.mark.slow
def test_a_draw(host, turn):
    mails = host.play(turn, "a3 d4 b2 a2 c2 b3 c3 a4 d1 a1 c4 c1 b4 d3 d2 b1")
    assert all("It is a draw" in mail.words for mail in mails)
    assert host.show()["winners"] == []


@pytest.mark.slow
def test_a_match_goes_on_in_a_new_garden(host):
    host.niya("Ann", "Ben", points=10)
    mails = host.play(host.tick().to("Ann"), "b4 d3 a4 d2 c4 c1 d4")
    assert mails.kinds == [("ann", "receipt"), ("ben", "turn")]
    assert "That scored 9 points for game 1." in mails.to("Ben").words
    assert "game 2 of a match to 10 points. The score is 0 for you and 9 for Ann." in mails.to("Ben").words


@pytest.mark.slow
def test_a_second_move_does_not_run_on_into_the_next_garden(host):
    host.niya("Ann", "Ben", wins=2)
    last = host.play(host.tick().to("Ann"), "a3 d4 b2 a2 c2 b3 c3 a4 d1 a1 c4 c1 b4 d3 d2").to("Ben")
    refusal = host.tick(last.reply("b1\na1")).to("Ben")
    assert (refusal.kind, len(host.steps())) == ("refusal", 15)
    assert host.tick(refusal.reply("b1")).kinds == [("ben", "turn")]


def test_the_legal_tiles_are_links_that_play_them(host, turn):
    assert sorted(turn.links) == host.show(1, "Ann")["legal"]
    assert "+" not in "".join(part for part in turn.html.split('"') if part.startswith("mailto:"))
    address, subject = turn.links["d2"]
    assert address == SERVER
    receipt = host.tick(letter("d2", Subject=subject)).to("Ann")
    assert (host.steps(), receipt.links) == (["d2"], {})


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("b2", "The first tile must be on the border"),
        ("e5", "There is no cell e5"),
        ("pine", "Name both the plant and the symbol"),
        ("a1\nresign", 'has "a1" and "resign" where only one'),
        ("yes", "Please send the move itself"),
        ("", "found no move in your mail."),
    ],
)
def test_a_refusal_gives_its_cause_and_the_legal_moves_and_can_be_answered(host, turn, words, says):
    mails = host.tick(turn.reply(words))
    assert (mails.kinds, host.steps()) == ([("ann", "refusal")], [])
    assert says in mails[0].words
    assert "a1, a2, a3, a4, b1, b4, c1, c4, d1, d2, d3 or d4" in mails[0].words
    host.tick(mails[0].reply("a1"))
    assert host.steps() == ["a1"]


def test_the_turn_mail_can_still_be_answered_after_a_refusal(host, turn):
    host.tick(turn.reply("b2"))
    host.tick(turn.reply("The bird and the pine, please"))
    assert host.steps() == ["d4"]


def test_one_move_written_twice_is_one_move(host, turn):
    assert host.tick(turn.reply("d4\npine bird")).to("Ann").kind == "receipt"
    assert host.steps() == ["d4"]


def test_a_move_out_of_turn(host, turn):
    receipt = host.tick(turn.reply("a1")).to("Ann")
    assert "It is not your turn" in host.tick(receipt.reply("a2")).to("Ann").words
    assert host.steps() == ["a1"]


def test_thanks_while_waiting_is_no_refusal(host, turn):
    receipt = host.tick(turn.reply("a1")).to("Ann")
    assert host.tick(receipt.reply("Have a nice weekend")).kinds == [("ann", "info")]


@pytest.mark.parametrize("in_turn", [True, False])
def test_resign(host, turn, in_turn):
    mail = turn if in_turn else host.tick(turn.reply("a1")).to("Ann")
    mails = host.tick(mail.reply("I resign."))
    assert mails.kinds == [("ann", "result"), ("ben", "result")]
    assert "You have won" in mails.to("Ben").words
    assert (host.record()["ended_by"], host.record()["ranks"]) == ("resignation", [2, 1])
    assert host.pbem("verify", "-", stdin=host.pbem("game", "export", 1)) == "1 record holds.\n"
    assert "over for you" in host.tick(mails.to("Ben").reply("a2")).to("Ben").words


@pytest.mark.parametrize(
    ("order", "says"),
    [
        ("board", "[iris rain]"),
        ("history", "The game so far: You took b4 (the cherry and flag tile). Ben took d2"),
        ("rules", "by Bruno Cathala"),
        ("help", "You need no password"),
    ],
)
def test_a_question_is_answered_with_a_mail_that_takes_the_move(host, turn, order, says):
    answer = host.tick(host.play(turn, "b4 d2").to("Ann").reply(order)).to("Ann")
    assert answer.kind == "info"
    assert says in answer.words
    host.tick(answer.reply("b1"))
    assert host.steps() == ["b4", "d2", "b1"]


def test_rules_can_be_asked_for_without_a_game(host):
    assert "This is how Niya is played" in host.tick(letter("rules niya")).to("Ann").words


def test_games_lists_those_that_wait_for_me_first(clock, host):
    host.niya("Ben", "Ann")
    host.niya("Ann", "Cleo")
    host.niya("Ann", "Dev", pace="1d")
    host.tick()
    answer = host.tick(letter("games")).to("Ann")
    assert (
        "Waiting for your move: Niya #3 with Dev: due Sat 9 Jan, 09:00 (UTC). "
        "Niya #2 with Cleo: due Fri 15 Jan, 09:00 (UTC). Waiting for others: Niya #1 with Ben: Ben to move."
    ) in re.sub(" <mailto:.*?>", "", answer.words)
    board = host.tick(answer.reply("#3 board")).to("Ann")
    host.tick(board.reply("a1"))
    assert host.steps(3) == ["a1"]


def test_a_players_news_of_one_game_is_one_mail(host, turn):
    mails = host.tick(turn.reply("rules"), turn.reply("a1; history"))
    assert mails.kinds == [("ann", "receipt"), ("ben", "turn")]
    assert "Bruno Cathala" in mails.to("Ann").words


def test_a_bot_answers_in_the_same_mail(host):
    host.niya("Ann", "bot")
    answer = host.tick(host.tick().to("Ann").reply("a1")).to("Ann")
    assert (answer.kind, len(host.steps())) == ("turn", 2)
    assert "You took a1" in answer.words
    assert f"bot took {host.steps()[1]}" in answer.words


def test_the_first_mail_commits_to_the_seed_that_the_result_gives(host):
    host.pbem("game", "new", "niya", "Ann", "Ben")
    first = host.tick().to("Ann")
    assert host.record()["seed"] is None
    result = host.tick(first.reply("resign")).to("Ben")
    seed = host.record()["seed"]
    assert seed in result.text
    assert seed not in first.text + first.html
    assert hashlib.sha256(seed.encode()).hexdigest() in first.text


def test_a_chosen_garden_shows_no_hash(host, turn):
    assert "SHA-256" not in turn.text
    assert host.record()["seed_hash"] is None


def test_names_and_words_stay_text(host):
    host.pbem("player", "add", "O'Zoë-李", "Zoë <zoe@example.com>")
    host.niya("o'zoë-李", "Ann")
    mails = host.tick()
    assert mails.to("zoe").message["To"].addresses[0].display_name == "O'Zoë-李"
    assert "waiting for O'Zoë-李" in mails.to("Ann").subject
    refusal = host.tick(mails.to("zoe").reply("<script>{{ 7*7 }}\x1b[2J")).to("zoe")
    assert "&lt;script&gt;{{ 7*7 }} [2J" in refusal.html
    assert '"<script>{{ 7*7 }} [2J"' in refusal.words


def test_the_operator_can_move_for_a_player_who_is_told(host, turn):
    host.pbem("game", "move", 1, "Ann", "Pine bird")
    mails = host.tick()
    assert mails.kinds == [("ann", "receipt"), ("ben", "turn")]
    assert "The organiser has played d4 for you" in mails.to("Ann").words
    assert host.record()["log"] == [{"kind": "operator_move", "seat": 0, "after": 0}]


def test_a_tile_that_a_client_wrapped_out_of_our_board_is_not_played(host, turn):
    row, following = (line for line in turn.text.splitlines() if line.startswith(("  3", "  4")))
    start, _, tile = row.rpartition("[")
    wrapped = f"> {start}\n[{tile}\n> {following}"
    assert host.tick(turn.reply(wrapped, quote=False)).kinds == [("ann", "refusal")]
    host.tick(turn.reply(f"{wrapped}\n\n[iris sun]", quote=False))
    assert host.steps() == ["a1"]


def test_a_move_typed_under_our_own_words_is_played(host, turn):
    quoted = "> " + turn.text.partition("a1")[0].strip().replace("\n", "\n> ")
    host.tick(turn.reply(f"{quoted}\na1", quote=False))
    assert host.steps() == ["a1"]


def test_a_signature_that_is_a_tiles_name_is_no_move(host, turn):
    iris = "Iris Sun <ann@example.com>"
    host.tick(turn.reply("Will move on Friday.\n\nBest,\nIris Sun", From=iris))
    host.tick(turn.reply("d4\n\nBest,\nIris Sun", From=iris))
    assert host.steps() == ["d4"]


def test_a_replys_subject_is_an_order_only_if_it_says_nothing_else(host, turn):
    host.tick(turn.reply("How do I do that?", Subject="Resign"), turn.reply("", Subject="a1"))
    assert (host.steps(), host.show()["status"]) == (["a1"], "active")


def test_our_help_sent_back_unmarked_and_cut_short_does_not_resign(host, turn):
    answer = host.tick(turn.reply("help")).to("Ann")
    cut = answer.html.replace(MARKER, "").partition("resign")[0] + "resign"
    assert host.tick(letter(cut, "html", **answer.reply_headers)).kinds == [("ann", "refusal")]


def test_a_running_game_keeps_its_version_of_the_rules(host, turn, monkeypatch, request):
    monkeypatch.setattr(type(load_rules("niya")), "latest_version", 2)
    load_rules.cache_clear()
    request.addfinalizer(load_rules.cache_clear)
    host.play(turn, "a1 b1")
    new = host.niya("Cleo", "Dev")
    assert host.steps() == ["a1", "b1"]
    assert [host.position(game).rules.version for game in (1, new)] == [1, 2]
    assert [host.record(game)["rules_version"] for game in (1, new)] == [1, 2]
