"""One reply a player sets Samurai up, and nobody learns what another has wished for or how they chose."""

import pytest

from pbem.games import Refusal
from tests.games.samurai.positions import after, new
from tests.support.host import on_sqlite
from tests.support.mails import letter

NAMES = ("Ann", "Ben", "Cleo", "Dev")
KEEP = "keep h2 b2 r2 s3 swap"
KEPT = ["helmet2", "buddha2", "rice2", "samurai3", "swap"]


def wishes(position, texts, seat=1):
    return position.rules.wishes(position.state, seat, texts.split(", "))


@pytest.mark.parametrize(
    ("texts", "has_auto"),
    [
        ("figures rice j20, helmet o12", False),
        ("figures rice j20 helmet o12 auto", True),
        ("figures rice in akita and a castle in kyoto and then auto", True),
        ("my figures j20 rice, o12 h", False),
        ("figures rice j20, rice j20, figure helmet o12", False),
    ],
)
def test_a_list_of_figures_is_read_in_order(texts, has_auto):
    assert all(map(new().rules.is_step, texts.split(", ")))
    read = wishes(new(), texts)
    assert (read.steps, read.has_auto, read.now) == (["figure rice j20", "figure helmet o12"], has_auto, [])


def test_a_hand_may_be_a_list_too_and_a_single_figure_is_played_at_once():
    read = wishes(new(3), "keep h4, r2, ronin, rice r2")
    assert read.steps == ["keep helmet4", "keep rice2", "keep ronin"]
    assert (read.now, read.is_timeless) == (["rice r2"], False)
    assert wishes(new(), "rice j20") is None


def test_in_a_hand_s_is_a_samurai_and_a_ship_is_spelled_out():
    assert wishes(new(), "keep s1 ship1").steps == ["keep samurai1", "keep ship1"]
    assert after(new(figures="random"), "keep s2 ship2").state.hands[0] == ("samurai2", "ship2")


def test_only_the_first_tiles_of_a_hand_that_is_due_take_any_ticket():
    due = new(figures="random")
    assert wishes(due, "keep h4", 0).is_timeless
    assert not wishes(after(due, "keep h4"), "keep b4", 0).is_timeless


@pytest.mark.parametrize(
    ("texts", "options", "said"),
    [
        ("figures rice k20", {}, "No figure can be put on k20"),
        ("figures rice edo", {}, "No figure can be put on n16"),
        ("figures rice f25", {}, "only with 4 players"),
        ("figures rice j20, o12", {}, "Name each figure"),
        ("figures rice j20, helmet4 k20", {}, "Name each figure"),
        ("figures rice j20, helmt o12", {}, "did you mean helmet?"),
        ("figures rice 116", {}, "Did you mean l16"),
        ("keep h4 h4", {}, "You own only one helmet4"),
        ("keep h2 h3 h4 b2 b3 b4", {}, "room for 5"),
        ("keep h4", {"hands": "random"}, "dealt at random"),
    ],
)
def test_a_wish_that_could_never_come_true_is_refused(texts, options, said):
    with pytest.raises(Refusal) as refusal:
        wishes(new(**options), texts)
    assert said in str(refusal.value)


@pytest.mark.parametrize("rules", ["basic", "published"])
def test_four_players_set_up_with_one_reply_each_to_their_first_mail(host, rules):
    host.new("samurai", *NAMES, rules=rules)
    firsts = host.tick()
    assert all("One reply can do your whole set-up" in mail.words[:200] for mail in firsts)
    replies = {
        "Cleo": f"figures rice j20, buddha f25, helmet n7, auto\n{KEEP}",
        "Ann": f"{KEEP}\nfigures rice j20 auto",
        "Dev": "auto",
        "Ben": f"Figures: helmet in Kyoto, auto.\n{KEEP}",
    }
    for name, words in replies.items():
        mails = host.tick(firsts.to(name).reply(words))
        assert "refusal" not in [mail.kind for mail in mails]
    assert host.steps()[:3] == ["figure rice j20", "figure helmet o12", "figure buddha f25"]
    assert ("your move, round 1" in mails.to("Ann").subject, len(host.steps())) == (True, 36)
    assert [host.show(1, name)["view"]["hand"] for name in NAMES[:3]] == [KEPT] * 3
    told = host.tick(firsts.to("Cleo").reply("history")).to("Cleo").words
    assert "We skipped your wish" in told
    assert ("stood in" in told, host.log()) == (False, [])


def test_a_village_waits_for_the_cities_and_then_the_player_is_asked(host):
    host.new("samurai", "Ann", "Ben")
    firsts = host.tick()
    receipt = host.tick(firsts.to("Ben").reply("figures rice n7, rice j20, buddha j20")).to("Ben")
    assert (receipt.kind, "wishes rice n7, rice j20 and buddha j20 wait" in receipt.words) == (
        "receipt",
        True,
    )
    mails = host.tick(firsts.to("Ann").reply("rice j20"))
    assert (mails.kinds, host.steps()[1]) == ([("ann", "turn")], "figure buddha j20")
    assert "rice n7" not in mails.to("Ann").words
    asked = host.tick(mails.to("Ann").reply("rice o12")).to("Ben")
    assert (asked.kind, host.show()["deadlines"][1] is None) == ("turn", False)
    assert "We skipped your wish rice j20" in asked.words
    turn = host.tick(asked.reply("helmet o12")).to("Ann")
    host.tick(turn.reply("figures auto"))
    assert (host.steps()[5], host.show()["to_move"]) == ("figure rice n7", [1])


def test_a_new_list_replaces_the_old_and_a_hand_that_is_short_is_asked_for(host):
    host.new("samurai", "Ann", "Ben")
    firsts = host.tick()
    host.tick(firsts.to("Ben").reply("keep h2 b2\nfigures rice o12, auto"))
    host.tick(firsts.to("Ben").reply("keep samurai1 ship2 samurai1"))
    asked = host.tick(firsts.to("Ann").reply("rice j20\nauto")).to("Ben")
    assert (host.steps()[1], host.show()["deadlines"][1] is None) == ("figure rice o12", False)
    assert "You have kept samurai1, samurai1 and ship2 so far. Choose 2 more" in asked.words


@on_sqlite
@pytest.mark.slow
def test_the_others_cannot_tell_auto_from_a_hand_that_was_sent_early(host):
    seen = []
    for words in ("auto", f"figures auto\n{KEEP}"):
        game = host.new("samurai", *NAMES[:3])
        firsts = host.tick()
        before = host.show(game, "Ann"), host.record(game)
        assert host.tick(firsts.to("Ben").reply(words)).kinds == [("ben", "receipt")]
        assert (host.show(game, "Ann"), host.record(game)) == before
        host.tick(firsts.to("Ann").reply("auto"), firsts.to("Cleo").reply(f"auto figures\n{KEEP}"))
        history = host.tick(firsts.to("Cleo").reply("history")).to("Cleo")
        seen.append((history.text.replace(history.ticket, ""), host.record(game)))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (f"figures rice k20\n{KEEP}", "No figure can be put on k20"),
        (f"rice j20\n{KEEP}", "turn"),
        (f"say Good luck; {KEEP}", "talk"),
    ],
)
def test_nothing_is_kept_of_a_mail_with_a_fault(host, words, said):
    host.new("samurai", "Ann", "Ben")
    mails = host.tick(host.tick().to("Ben").reply(words))
    assert (mails.kinds, said in mails.to("Ben").words) == ([("ben", "refusal")], True)
    assert "You will keep" not in mails.to("Ben").words


def test_wishes_without_a_ticket_wait_for_a_yes(host):
    host.new("samurai", "Ann", "Ben")
    host.tick()
    question = host.tick(letter("figures rice j20, auto")).to("Ann")
    assert (question.kind, host.steps()) == ("confirmation", [])
    host.tick(question.reply("yes"))
    assert (host.steps(), host.show(1, "Ann")["to_move"]) == (["figure rice j20"], [1])


def test_a_list_that_the_mail_program_has_wrapped_is_read_whole(host):
    host.new("samurai", "Ann", "Ben")
    wrapped = "figures rice j20, helmet o12, buddha n7, rice m9, helmet\nL16, rice p16,\nauto"
    receipt = host.tick(host.tick().to("Ben").reply(wrapped)).to("Ben")
    assert "rice m9, helmet l16 and rice p16 wait" in receipt.words
    assert '"auto figures" and so a bot does that part' in receipt.words


@pytest.mark.parametrize("line", ["figures rice j20, something o12, auto", "Hmm, wait, not yet"])
def test_wishes_in_doubt_are_asked_about_even_out_of_turn(host, line):
    host.new("samurai", "Ann", "Ben")
    question = host.tick(host.tick().to("Ben").reply(f"{KEEP}\n{line}")).to("Ben")
    assert (question.kind, "You will keep" in question.words) == ("confirmation", False)
