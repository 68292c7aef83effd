"""`hint` gives the bot's turn and its reason in an unrated game, plays nothing, and tells the others."""

from dataclasses import replace

import pytest

from pbem.games import Chance
from pbem.games.bots import bot_steps, suggestion
from pbem.games.samurai.state import Laid
from pbem.tick import hints
from tests.games.samurai.positions import disguise, new
from tests.support.host import on_both
from tests.support.mails import letter
from tests.support.taps import tap

pytestmark = pytest.mark.usefixtures("haste")


def hinted(mail):
    """Return the body of the first link, which is the hint's."""
    return next(iter(mail.links))


@on_both
def test_a_hint_is_ready_to_send_and_the_others_are_told_once_a_turn(host):
    host.niya("Ann", "Ben")
    turn = host.tick().to("Ann")
    mails = host.tick(turn.reply("Can I have a hint?", Message_ID="<asks@example.com>"))
    hint, step = mails.to("Ann"), hinted(mails.to("Ann"))
    assert f'The bot would play "{step}" here. After that you can force a win' in hint.words
    assert (hint.message["In-Reply-To"], host.steps()) == ("<asks@example.com>", [])
    assert "Ann asked the bot for a hint" in mails.to("Ben").words
    assert "would play" not in mails.to("Ben").words
    assert host.tick(turn.reply("hint")).kinds == [("ann", "info")]
    host.tick(tap(hint, step))
    assert (host.steps(), host.log()) == ([step], [("hint", 0)])
    host.pbem("game", "cancel", 1)
    host.verify()


def test_there_is_no_hint_in_a_rated_game_or_out_of_turn_or_for_a_forger(host):
    host.pbem("game", "new", "niya", "Ann", "Ben")
    rated = host.tick().of("turn")
    (answer,) = host.tick(rated.reply("hint"))
    assert "This game is rated" in answer.words
    host.niya("Ann", "Ben")
    assert host.tick(host.tick().to("Ben").reply("hint")).kinds == [("ben", "refusal")]
    assert host.tick(letter("#2 hint")).kinds == [("ann", "confirmation")]
    assert (host.log(1), host.log(2)) == ([], [])


def test_a_hint_that_a_move_has_overtaken_is_not_sent(host):
    host.niya("Ann", "Ben")
    turn = host.tick().to("Ann")
    assert "would play" not in host.tick(turn.reply("hint"), turn.reply("a1")).to("Ann").words


def test_a_samurai_hint_names_what_it_captures(host):
    host.new("samurai", "Ann", "Ben", figures="random", hands="random")
    hands = (("buddha4",), ("samurai3",))
    host.arrange(hands=hands, figures={"n7": ("buddha",)}, laid={"m8": Laid(1, "buddha3")})
    hint = host.tick(host.tick().to("Ann").reply("hint")).to("Ann")
    assert '"buddha4 n8" and "end" here. That wins you the Buddha in village n7.' in hint.words
    assert "drew" not in hint.words


def test_a_takenoko_hint_stops_at_a_draw_and_can_be_followed_to_the_next_turn(host):
    host.new("takenoko", "Ann", "Ben")
    mail, drew = host.tick().to("Ann"), False
    while host.show()["to_move"] == [0]:
        position = host.position()
        whole = list(bot_steps(position, 0, "bot"))
        last = next(at for at, taken in enumerate(whole) if taken.played.reveal or taken.played.ends_turn)
        hint = host.tick(mail.reply("hint")).to("Ann")
        assert hinted(hint).split("\r\n") == [taken.step for taken in whole[: last + 1]]
        drew |= last + 1 < len(whole)
        mail = host.tick(tap(hint, hinted(hint))).to("Ann")
        assert mail.kind != "refusal"
    assert drew


def test_a_hint_is_the_same_whatever_its_player_cannot_see():
    now = new(3, figures="random", hands="random")
    other = replace(now, state=disguise(now.state, 0, Chance("hint", "disguise")))
    one, two = suggestion(now, 0), suggestion(other, 0)
    assert (one.steps, one.unplayed) == (two.steps, ["end"])
    assert one.taken[-1].position.view(0) == two.taken[-1].position.view(0)


def test_a_bot_that_fails_costs_only_the_hint(host, monkeypatch):
    host.niya("Ann", "Ben")
    turn = host.tick().to("Ann")
    monkeypatch.setattr(hints, "suggestion", lambda position, seat: 1 / 0)
    line, mails = host.failing_tick(turn.reply("hint"))
    assert ("A hint in game 1 failed" in line, "could not think" in mails.to("Ann").words) == (True, True)
    assert host.tick() == []


def test_a_game_that_gives_no_reasons_has_hints_too(host):
    host.new("tricks", "Ann", "Ben")
    hint = host.tick(host.tick().to("Ann").reply("hint")).to("Ann")
    assert hinted(hint) in host.show(1, "Ann")["legal"]
    assert f'The bot would play "{hinted(hint)}" here. Nothing has been played' in hint.words
