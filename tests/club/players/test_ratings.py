import pytest

from tests.support.crowd import multiply
from tests.support.host import GARDEN_A, on_both

pytestmark = pytest.mark.usefixtures("clock")


def start(host, rules, *names, **options):
    host.pbem("game", "new", rules, *names, *(f"-o{key}={value}" for key, value in options.items()))
    return host.tick()


def ratings(host):
    return [(row["place"], row["name"], row["rating"]) for row in host.json("standings")]


def ann_wins(host, mails):
    ben = host.tick(mails.to("Ann").reply("a1")).to("Ben")
    mails = host.tick(ben.reply(host.show(ben.game, "Ben")["legal"][0]))
    return host.tick(mails.to("Ben").reply("resign"))


@pytest.mark.slow
def test_a_result_shows_the_change_and_the_standings_follow(host):
    results = ann_wins(host, start(host, "niya", "Ann", "Ben"))
    assert "You go from 1500 to 1605 (+105). Ben goes from 1500 to 1395 (-105)." in results.to("Ann").words
    ann_wins(host, start(host, "niya", "Ann", "Ben"))
    assert ratings(host) == [(1, "Ann", 1686), (2, "Ben", 1314)]
    answer = host.write("Ben", "standings for niya").to("Ben")
    assert ("2 Ben (you) 1314* 2 0" in answer.words, "Samurai" in answer.words) == (True, False)


@pytest.mark.slow
def test_four_seats_with_a_tie(host):
    mails = start(host, "tricks", "Ann", "Ben", "Cleo", "Dev")
    host.tick(*(mail.reply("call 1") for mail in mails))
    for name in ("Dev", "Cleo"):
        host.tick(host.write(name, "#1 board").to(name).reply("resign"))
    host.tick(host.tick(mails.to("Ann").reply("offer draw")).to("Ben").reply("accept"))
    assert ratings(host) == [(1, "Ann", 1711), (1, "Ben", 1711), (3, "Cleo", 1395), (4, "Dev", 1184)]


@pytest.mark.parametrize("options", [{"rated": "no"}, {"garden": GARDEN_A}])
def test_what_its_options_keep_from_counting(host, options):
    assert "rating" not in ann_wins(host, start(host, "niya", "Ann", "Ben", **options)).to("Ann").words
    assert ratings(host) == []


def test_a_chosen_seed_a_bot_a_replacement_and_a_cancellation_do_not_count(host):
    host.new("niya", "Ann", "Ben")
    start(host, "tricks", "Ann", "Ben", "bot-random")
    start(host, "niya", "Cleo", "Dev")
    host.pbem("game", "replace", 3, "Dev", "Ben")
    assert [game["rated"] for game in host.json("game", "list")] == [False] * 3
    host.tick()
    ben = host.tick(start(host, "niya", "Ann", "Ben").to("Ann").reply("a1")).to("Ben")
    host.tick(ben.reply(host.show(4, "Ben")["legal"][0]))
    host.pbem("game", "cancel", 4)
    assert ratings(host) == []


@pytest.mark.slow
def test_a_player_who_never_moved_loses_nothing(host, wait):
    host.tick(start(host, "niya", "Ann", "Ben", pace="1d").to("Ann").reply("a1"))
    assert "No rating changes" in wait(days=2).to("Ann").words
    mails = start(host, "tricks", "Ann", "Ben", "Cleo")
    receipts = host.tick(mails.to("Ann").reply("call 1"), mails.to("Ben").reply("call 1"))
    host.tick(mails.to("Cleo").reply("resign"), receipts.to("Ben").reply("resign"))
    assert ratings(host) == [(1, "Ann", 1605), (2, "Ben", 1395)]


def test_a_move_that_was_taken_back_is_no_move(host):
    turn = start(host, "niya", "Ann", "Ben").to("Ann")
    mails = host.tick(host.tick(turn.reply("a1"), turn.reply("undo")).to("Ben").reply("accept"))
    host.tick(mails.to("Ann").reply("resign"))
    assert (host.show()["status"], ratings(host)) == ("finished", [])


@on_both
def test_the_standings_show_the_top_and_the_reader_wherever_they_stand(host):
    host.pbem("game", "new", "niya", "Ann", "Ben")
    host.let_bots_play(2)
    host.tick(host.tick().to("Ben").reply("resign"))
    with host.database() as database:
        multiply(database, 40)
    host.sql("UPDATE player SET name = 'Copy' WHERE id > 4")
    words = host.write("Ben", "standings niya").to("Ben").words
    assert ("82 rated players" in words, "42 Ben (you)" in words, words.count("1 Copy") in (29, 30)) == (
        True,
    ) * 3
