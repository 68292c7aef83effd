"""One reply plays several games, each of which stands or falls alone, and gets one answer."""

from urllib.parse import unquote

import pytest

from tests.support.mails import letter


@pytest.fixture
def opening(clock, host):
    """Provide the mail that opens Ann's games 1, 2 and 3. She is to move in each."""
    for rival in ("Ben", "Cleo", "Dev"):
        host.niya("Ann", rival)
    host.opened = host.tick()
    return host.opened.to("Ann")


def played(host):
    return [" ".join(host.steps(game)) for game in (1, 2, 3)]


@pytest.mark.parametrize(
    ("words", "kind", "steps"),
    [
        ("Hi!\n\n#1 a1\n#2 b1\n#3 c1\n\nThanks,\nAnn\n\nSent from my iPhone", "receipt", ["a1", "b1", "c1"]),
        ("#1 a1, #2 b1 #3 c1", "receipt", ["a1", "b1", "c1"]),
        ("Niya #1: a1\n\ngame 2\n\nb1\n#3 \n\nAnn", "receipt", ["a1", "b1", ""]),
        ("#1 a1\n#2 b2\n#3 c1", "refusal", ["a1", "", "c1"]),
        ("#1 a1\n#2 resing\n#3 c1", "confirmation", ["a1", "", "c1"]),
        ("#1 a1\n#99 b1\n#3 c1", "refusal", ["a1", "", "c1"]),
        ("#1 a1\n#2 b1 or maybe c1?\n#3 c1", "confirmation", ["a1", "", "c1"]),
        ("#1 a1\n#2 b1\nno wait, c1", "confirmation", ["a1", "", ""]),
        ("#1 a1\n#2 b1\n#1 c1", "confirmation", ["", "b1", ""]),
        ("#1 a1\n#2 b1\n\nWait, don't play any of these yet.", "confirmation", ["", "", ""]),
        ("Don't play these yet, I am not sure.\n#1 a1\n#2 b1", "confirmation", ["", "", ""]),
        ("#1 a1\n#2 b1\n#3 c1\nOops, not sure about #1", "confirmation", ["", "b1", ""]),
        ("a1", "refusal", ["", "", ""]),
        ("resign", "refusal", ["", "", ""]),
    ],
)
@pytest.mark.slow
def test_each_game_stands_or_falls_alone(host, opening, words, kind, steps):
    answer = host.tick(opening.reply(words)).to("Ann")
    assert (answer.kind, played(host)) == (kind, steps)


def test_a_preview_below_the_moves_plays_none_of_them(host, opening):
    host.tick(opening.reply("#1 a1\n#2 b1\npreview"))
    assert played(host) == ["", "", ""]


def test_the_answer_can_be_replied_to_but_proves_only_what_it_showed(host, opening):
    answer = host.tick(opening.reply("#1 b2\n#2 b1 or maybe c1?")).to("Ann")
    answer = host.tick(answer.reply("#1 a1\n#2 c1\n#3 d1")).to("Ann")
    assert (answer.kind, played(host)) == ("confirmation", ["a1", "c1", ""])
    host.tick(answer.reply("yes"))
    assert played(host) == ["a1", "c1", "d1"]


def test_a_yes_among_several_questions_needs_its_number(host, opening):
    answer = host.tick(opening.reply("#1 a1\n#2 b1\n\nHmm, I am not sure.")).to("Ann")
    assert "which game" in host.tick(answer.reply("yes")).to("Ann").words
    host.tick(answer.reply("#2 yes"))
    assert played(host) == ["", "b1", ""]


def test_a_game_that_has_moved_on_plays_nothing(host, opening):
    host.pbem("game", "move", 1, "Ann", "a1")
    host.pbem("game", "move", 1, "Ben", "b1")
    host.tick()
    assert host.tick(opening.reply("#1 b3\n#2 b1")).to("Ann").kind == "refusal"
    assert played(host) == ["a1 b1", "b1", ""]


def test_a_move_without_a_number_is_never_given_to_the_only_game_left(host, opening):
    host.tick(opening.reply("#1 a1\n#2 a1"))
    host.tick(opening.reply("b1"))
    assert played(host) == ["a1", "a1", ""]


def test_the_answer_to_games_plays_them_all(host, opening):
    listing = host.tick(letter("games")).to("Ann")
    assert host.tick(listing.reply("#1 a1\n#2 b1\n#3 c1")).to("Ann").kind == "receipt"
    assert played(host) == ["a1", "b1", "c1"]


def test_a_list_of_games_starts_no_clock_that_waits_for_a_digest(clock, host):
    host.pbem("player", "set", "Ann", "digest", "8")
    host.niya("Ann", "Ben")
    assert host.tick(letter("games")).to("Ann").kind == "info"
    assert host.show(1)["deadlines"][0] is None


def test_talk_goes_to_its_own_game_alone(host, opening):
    mails = host.tick(opening.reply("#1 a1\nsay Look at #2, Ben\n#2 b1\nsay Hello Cleo,\nhow is the garden"))
    assert "Look at #2, Ben" in mails.to("Ben").words
    assert "garden" not in mails.to("Ben").words
    assert "Hello Cleo, how is the garden" in mails.to("Cleo").words


def test_talk_below_all_the_moves_goes_to_no_table_and_is_not_lost(host, opening):
    host.pbem("player", "set", "Ann", "talk", "on")
    mails = host.tick(opening.reply("#1 a1\n#2 b1\n\nWe had a lovely weekend at the lake."))
    assert [mail.address for mail in mails if "lake" in mail.words] == ["ann@example.com"]
    assert played(host) == ["a1", "b1", ""]


def test_only_an_offer_that_the_mail_showed_can_be_accepted(host, opening):
    host.tick(host.opened.to("Ben").reply("offer draw"), host.opened.to("Cleo").reply("offer draw"))
    answer = host.tick(opening.reply("#1 accept\n#2 board")).to("Ann")
    assert host.show(1)["status"] == "active"
    host.tick(answer.reply("#1 accept"))
    assert [host.show(game)["status"] for game in (1, 2)] == ["finished", "active"]


def test_a_link_plays_in_its_own_game_until_the_mail_is_shown_to_others(host, opening):
    subjects = dict.fromkeys(unquote(each.partition("&")[0]) for each in opening.html.split("?subject=")[1:])
    first, second = (next(each for each in subjects if f"#{game} " in each) for game in (1, 2))
    host.tick(letter("a1", Subject=first))
    host.tick(opening.reply("games", Cc="ben@example.com"))
    host.tick(letter("a1", Subject=second))
    assert played(host) == ["a1", "", ""]


def test_a_reply_from_another_address_waits_for_one_yes(host, opening):
    question = host.tick(opening.reply("#1 a1\n#2 b1", From="ann@example.net")).to("Ann")
    assert played(host) == ["", "", ""]
    host.tick(question.reply("yes"))
    assert played(host) == ["a1", "b1", ""]


@pytest.mark.slow
def test_a_draw_is_shown_in_the_answer_and_the_turn_goes_on_from_it(host, opening):
    host.new("takenoko", "Ann", "Ben")
    host.tick()
    listing = host.tick(letter("games")).to("Ann")
    answer = host.tick(listing.reply("#1 a1\n#4 plots")).to("Ann")
    assert (answer.kind, len(answer.pictures) > 0) == ("turn", True)
    choice = host.position(4).legal(0)[0]
    host.tick(answer.reply(choice))
    assert host.steps(4)[1] == choice


def test_a_bare_auto_sets_up_all_the_new_games_of_one_mail(host):
    games = [host.new("samurai", "Ann", rival, figures="random") for rival in ("Ben", "Cleo", "Dev")]
    host.tick(host.tick().to("Ann").reply("auto"))
    assert [len(host.show(game, "Ann")["view"]["hand"]) for game in games] == [5, 5, 5]


def test_a_bare_auto_is_asked_back_if_one_of_the_games_is_under_way(host):
    games = [host.new("samurai", "Ann", rival, figures="random") for rival in ("Ben", "Cleo")]
    host.niya("Ann", "Dev")
    assert host.tick(host.tick().to("Ann").reply("auto")).kinds == [("ann", "refusal")]
    assert [host.show(game, "Ann")["view"]["hand"] for game in games] + [host.steps(3)] == [[], [], []]


def test_talk_waits_for_a_player_who_moves_in_several_games_with_their_mail_stopped(host, opening):
    host.tick(opening.reply("stop"))
    host.tick(host.opened.to("Dev").reply("say Are you there?"))
    host.tick(opening.reply("#1 a1\n#2 b1\n#3 c1"))
    assert played(host) == ["a1", "b1", "c1"]
    assert any("Are you there?" in mail.words for mail in host.tick(opening.reply("start")).all_to("Ann"))
