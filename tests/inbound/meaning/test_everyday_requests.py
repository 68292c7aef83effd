"""Requests about the club in everyday words, and the arguments that are taken from them."""

import pytest


@pytest.fixture
def club(host, turn):
    host.pbem("event", "new", "spring", "niya", "--format", "swiss")
    host.pbem("event", "new", "autumn", "niya", "Ann", "Cleo", "--format", "ladder")
    host.tick()


@pytest.mark.usefixtures("club")
@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("Ich würde gerne beim Turnier mitmachen", "enter spring"),
        ("Sorry, I need to pull out of the tournament", "withdraw autumn"),
        ("Could I get 1 mail a day at 6pm please", "set digest 18:00"),
        ("I can't read English, can I have this in German?", "set language de"),
        ("Nenn mich doch bitte Waltraud.", "set name Waltraud"),
        ("Ich möchte ab jetzt Patrizia heißen.", "set name Patrizia"),
        ("please rename me to Trish thx", "set name Trish"),
        ("J'aimerais défier Cleo au Takenoko aussi.", "challenge takenoko Cleo"),
        ("Cleo peut me remplacer contre Ben ?", "substitute Cleo"),
        ("Ich möchte von Ben keine Nachrichten mehr", "mute Ben"),
    ],
)
def test_a_request_is_asked_back_with_its_arguments(host, turn, words, order):
    question = host.tick(turn.reply(words))
    assert question.kinds == [("ann", "confirmation")]
    assert order in question[0].words
