"""Table talk and private notes."""

import textwrap

import pytest

from tests.support.mails import letter

pytestmark = pytest.mark.usefixtures("clock")
LONG = (
    "I have been looking at this garden all through my lunch break and I still have no idea what you are "
    "up to. It is a very fine trap, if that is what it is. "
    "Greetings to the whole family, and see you all on Sunday"
)


def heard(mail, speaker="Ann"):
    return " ".join(
        line.partition(" says: ")[2] for line in mail.text.splitlines() if f"{speaker} says:" in line
    )


def test_talk_goes_with_the_move_and_nothing_else_does(host, turn):
    mails = host.tick(
        turn.reply("Hi Ben,\n\na1\nSay: Mind the Corner; really, Zoë!\n\nThe kettle is on\nAnn")
    )
    assert (mails.to("Ben").kind, heard(mails.to("Ben"))) == ("turn", "Mind the Corner; really, Zoë!")
    assert "You said: Mind the Corner" in mails.to("Ann").words
    assert "kettle" not in mails.to("Ben").words


@pytest.mark.parametrize("width", [70, 72, 76, 78])
def test_talk_runs_on_where_the_client_wrapped_it(host, turn, width):
    mails = host.tick(turn.reply(textwrap.fill(f"say {LONG}", width) + "\na1\n\nLovely weather today"))
    assert (heard(mails.to("Ben")), host.steps()) == (LONG, ["a1"])


@pytest.mark.parametrize(
    ("ending", "below", "steps"),
    [
        ("and the best of luck to my old friend", "a1", ["a1"]),
        ("and I wonder why I never thought of", "a1", None),
        ("and so I think that you might as well", "resign", None),
        ("and the best of luck to my old friend", "note plan b4", None),
        ("and the best of luck to my old friend", "note this message is about b4", None),
        ("and the best of luck, my old friend.", "note plan b4", []),
    ],
)
def test_talk_never_runs_on_into_an_order(host, turn, ending, below, steps):
    mails = host.tick(turn.reply(f"say Such a lovely garden this one is, {ending}\n{below}"))
    assert (host.steps(), host.show()["status"]) == (steps or [], "active")
    if steps is None:
        assert mails.kinds == [("ann", "refusal")]
    else:
        assert heard(mails.to("Ben")).endswith(ending)


def test_a_blank_line_is_the_end_of_the_talk(host, turn):
    first = "say What a lovely garden this one is, and the best of luck, my old friend."
    reply = letter(f"<div>{first}</div><div><br></div><div>Not for Ben</div>", "html", **turn.reply_headers)
    assert heard(host.tick(reply).to("Ben")) == first[4:]


@pytest.mark.parametrize("words", ["resign", "b1", "x " * 29 + "resign", "hi; resign", "accept", "#1 say b1"])
def test_talk_is_never_the_hearers_order(host, turn, words):
    ben = host.tick(turn.reply(f"a1\nsay {words}")).to("Ben")
    bare = ben.text.partition("\n")[2]
    for body in (bare, "\n".join(textwrap.fill(line, 64) for line in bare.splitlines())):
        assert host.tick(ben.reply(body, quote=False)).kinds == [("ben", "refusal")]
    assert (host.steps(), host.show()["status"]) == (["a1"], "active")


def test_a_speaker_whose_name_is_a_greeting_makes_no_order(host, turn):
    host.tick(turn.reply("set name Hi"))
    assert "~ Hi says: b1" in host.tick(turn.reply("say b1")).to("Ben").text


def test_talk_stays_text_and_holds_no_ticket(host, turn):
    ben = host.tick(turn.reply(f"say <script>{{{{ 7*7 }}}} \x1b[2J\u202e [{turn.ticket.upper()}]")).to("Ben")
    assert heard(ben) == "<script>{{ 7*7 }} [2J [...]"
    assert "&lt;script&gt;" in ben.html


def test_talk_that_ends_in_a_secret_is_refused(host, turn):
    for secret in (" if b1 then c2", ", if b1, c2 thanks", "; if pine sun then a3; board", "; note my plan"):
        assert host.tick(turn.reply(f"a1\nsay good luck{secret}")).kinds == [("ann", "refusal")]
    host.new("samurai", "Ann", "Cleo", figures="random")
    hands = host.tick().to("Ann")
    for words in ("say good luck keep helmet4", "say hi; keep h4 b4 r4 s3 ship2"):
        assert host.tick(hands.reply(words)).kinds == [("ann", "refusal")]
    assert host.steps(1) == []


def test_talk_waits_if_its_move_is_not_played(host, turn):
    for words in ("b2\nsay Got you!\noffer draw", "preview a1\nsay Got you!"):
        mails = host.tick(turn.reply(words))
        assert (mails.all_to("Ben"), any("also held back" in mail.words for mail in mails)) == ([], True)
    question = host.tick(letter("a1\nsay Got you!")).to("Ann")
    assert heard(host.tick(question.reply("yes")).to("Ben")) == "Got you!"


def test_talk_outlives_the_game_and_needs_proof(host, turn):
    host.tick(turn.reply("resign"))
    assert host.tick(letter("#1 say forged")).kinds == [("ann", "confirmation")]
    assert heard(host.tick(turn.reply("say gg")).to("Ben")) == "gg"


@pytest.mark.slow
def test_the_limits_of_talk(host, turn, wait):
    assert "2000 characters" in host.tick(turn.reply("a1\nsay " + "x" * 2001)).to("Ann").words
    mails = host.tick(*(turn.reply(f"say {n} " + "<" * 1990) for n in range(3)))
    assert (host.steps(), heard(mails.to("Ben")).count("<")) == ([], 2 * 1990)
    assert heard(wait(minutes=1).to("Ben")).count("<") == 1990
    mails = host.tick(turn.reply("\n".join(f"say {n}" for n in range(48)))) + wait(minutes=1)
    assert " ".join(heard(mail) for mail in mails if mail.address[0] == "b").split() == list(
        map(str, range(47))
    )
    assert any("said 50 things" in mail.words for mail in mails)


def test_a_note_comes_back_in_turn_mails_until_it_is_cleared(host, turn):
    mails = host.tick(turn.reply("a1; note Aim for the Left edge"))
    again = host.tick(mails.to("Ben").reply("b1")).to("Ann")
    assert "Your note: Aim for the Left edge" in again.words
    assert "Left edge" not in mails.to("Ben").words + host.pbem("game", "export", 1)
    assert "Left edge" not in host.tick(again.reply("note clear\nboard")).to("Ann").words


def test_a_disclaimer_is_no_note_and_a_replaced_player_leaves_none_behind(host, turn):
    mail = host.tick(turn.reply("note mine\n\nNOTE: This message is confidential.")).to("Ann")
    assert ("Your note: mine" in mail.words, "confidential" in mail.words) == (True, False)
    host.pbem("game", "replace", 1, "Ann", "Cleo")
    assert "mine" not in host.tick().to("Cleo").words


def test_talk_next_to_a_challenge_goes_to_no_other_table(host, turn):
    mails = host.tick(turn.reply("challenge niya Cleo\nsay Ready to lose?"))
    assert mails.kinds == [("ann", "info"), ("cleo", "invitation")]
    mails = host.tick(turn.reply("a1\nchallenge niya Dev\nsay Ready to lose?"))
    assert ["Ready" in mails.to(name).words for name in ("Ben", "Dev")] == [False, False]
    assert "did not pass" in mails.of("refusal").words


def test_the_last_word_of_a_wrapped_note_is_not_played(host, turn):
    host.tick(turn.reply("note He has only two answers to this one, and the first of them is clearly\na1"))
    assert host.steps() == []


def test_a_step_after_talk_is_talk_and_the_speaker_is_told(host, turn):
    assert "passed on, and not played" in host.tick(turn.reply("say Good luck; a1")).to("Ann").words
    assert host.steps() == []


def test_talk_ends_two_weeks_after_its_game(clock, host, turn):
    host.tick(turn.reply("resign"))
    clock.tick(15 * 86400)
    assert host.tick(turn.reply("say And another thing")).kinds == [("ann", "refusal")]
