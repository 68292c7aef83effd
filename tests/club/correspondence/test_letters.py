"""A player reaches the organiser."""

from datetime import timedelta

import pytest

from tests.support.mails import letter


@pytest.mark.parametrize("opening", ["organiser ", "Organizer: ", "organiser\n"])
def test_a_whole_letter_is_passed_on_without_a_ticket(host, turn, opening):
    words = f"I have a problem.\nNo wait, two.\n\nPlease delete my old game, {turn.ticket} or so."
    mails = host.tick(turn.reply(opening + words))
    passed = mails.to("boss")
    assert "I have a problem.\n  No wait, two.\n\n  Please delete my old game" in passed.text
    assert (str(passed.message["Reply-To"]), passed.message["In-Reply-To"]) == ("Ann <ann@example.com>", None)
    assert (turn.ticket.encode() in passed.raw, "Ticket" in passed.text) == (False, False)
    assert mails.kinds == [("ann", "info"), ("boss", "info")]


def test_a_move_beside_a_letter_is_played_and_the_table_hears_nothing(host, turn):
    host.pbem("player", "set", "Ann", "talk", "on")
    mails = host.tick(turn.reply("a1\norganiser Ben is slow.\nThanks for a lovely club!"))
    assert (host.steps(), "lovely" in mails.to("boss").text) == (["a1"], True)
    assert "lovely" not in mails.to("Ben").text + mails.to("Ann").text


def test_a_letters_last_word_is_no_order(host, turn):
    host.tick(turn.reply("organiser Please make Ben\nstop"))
    assert not host.player("Ann")["stopped"]


def test_a_forger_reaches_nobody_and_a_player_only_so_often(host, turn, clock):
    question = host.tick(letter("organiser Hello\nthere again")).to("Ann")
    assert "there again" in host.tick(question.reply("yes")).to("boss").text
    mails = host.tick(*(turn.reply(f"organiser Number {number}") for number in range(6)))
    assert (len(mails.all_to("boss")), "5 messages a day" in mails.of("refusal").words) == (4, True)
    clock.tick(timedelta(days=1))
    assert host.tick(turn.reply("organiser Again")).all_to("boss")


def test_a_long_letter_is_cut_and_both_are_told(host, turn):
    mails = host.tick(turn.reply("organiser " + "Ben is slow.\n" * 90 + "word " * 600))
    assert ("too long" in mails.to("boss").words, "send the rest" in mails.to("Ann").words) == (True, True)


def test_without_an_operator_a_letter_waits(host, clock):
    host.set(operator="")
    assert "could not mail" in host.write("Ann", "organiser Is anybody there?").to("Ann").words
    clock.tick(timedelta(days=100))
    host.tick()
    assert "not yet mailed\n  Is anybody there?" in host.pbem("letters")
    assert "see pbem letters" in host.pbem("status")
    host.set(operator="boss@example.com")
    assert "Is anybody there?" in host.tick().to("boss").text
    clock.tick(timedelta(hours=2))
    assert (host.tick(), host.json("letters")) == ([], [])


@pytest.mark.parametrize("answer", ["yes", "organiser", "tap"])
def test_what_we_do_not_understand_is_offered_to_the_organiser(host, answer):
    words = "The hall was locked on Tuesday."
    offer = host.tick(letter(words)).to("Ann")
    (tap,) = (each for each in offer.links if each.startswith("organiser"))
    assert words in host.tick(offer.reply(tap if answer == "tap" else answer)).to("boss").text


def test_talk_at_a_table_is_offered_too_but_needs_the_word(host, turn):
    offer = host.tick(turn.reply("The hall was locked on Tuesday.")).to("Ann")
    assert host.tick(offer.reply("yes")).all_to("boss") == []
    assert "locked" in host.tick(offer.reply("organiser")).to("boss").text


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("Can I talk to whoever runs this?", "organiser Can I talk to whoever runs this?"),
        ("I'd like to make a complaint", "organiser I'd like to make a complaint"),
        ("Could you send me all my data please?", "my data"),
        ("I have a new address: ann.b@example.net", "address change ann.b@example.net"),
        ("I don't want to hear from Ben any more", "mute Ben"),
        ("report Ben calls me names", "report Ben calls me names"),
        ("Organiser, the hall was locked.", "organiser Organiser, the hall was locked."),
        ("Please block him", "mute Ben"),
        ("Ben keeps insulting me", "report Ben keeps insulting me"),
    ],
)
@pytest.mark.slow
def test_everyday_words_lead_to_one_question(host, turn, words, order):
    (question,) = host.tick(turn.reply(words))
    assert (question.kind, f'"{order}"' in question.words) == ("confirmation", True)
    assert "refusal" not in {mail.kind for mail in host.tick(question.reply("yes"))}


def test_deleting_a_player_erases_their_letters_and_reported_talk(host, turn):
    heard = host.tick(turn.reply("say Gooseberry\norganiser Raspberry\nmute Cleo")).to("Ben")
    host.tick(heard.reply("report\nmute Ann"))
    host.pbem("player", "delete", "Ann", "--yes")
    host.tick()
    assert (b"berry" in host.stored(), host.sql("SELECT * FROM mute")) == (False, [])


def test_a_yes_that_would_accept_something_is_never_asked_for(host):
    invitation = host.write("Ben", "challenge niya Ann").to("Ann")
    offer = host.tick(invitation.reply("The hall was locked on Tuesday.")).to("Ann")
    assert 'reply "organiser"' in offer.words
    assert "locked" in host.tick(offer.reply("organiser")).to("boss").text


def test_the_offer_holds_in_an_answer_for_several_games(host, one_mail_a_game):
    for opponent in ("Ben", "Cleo"):
        host.niya("Ann", opponent)
    host.tick()
    listing = host.write("Ann", "games").to("Ann")
    answer = host.tick(listing.reply("#1 a1\n#2 The hall was locked on Tuesday.")).to("Ann")
    assert "locked" in host.tick(answer.reply("#2 organiser")).to("boss").text
