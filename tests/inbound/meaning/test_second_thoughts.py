"""Short corrections that have the shape of a name or a step, and moves that are spelt out."""

import pytest

from benchmarks.wordings import try_scene

ROWS = {
    "niya": [
        ("hold", "pine sun\nNot sun. Rain."),
        ("hold", "pine sun\n\nIris Not Pine"),
        ("hold", "b2\nb2 looks lovely from here"),
        ("hold", "b2\nMapel"),
        ("mean b2", "b2\nresing"),
        ("hold", "resign\nis not in my vocabulary"),
        ("hold", "Je ne vais pas\nabandonner"),
        ("hold", "b2\nhast du wohl erwartet"),
        ("hold", "b2\nJednak wolę c3"),
        ("hold", "resign haha"),
        ("hold", "b2 lol jk"),
        ("hold", "Wenn du die Ecke nimmst,\n\ndann b2"),
        ("hold", "b3\nwell, b2"),
        ("hold", "b2 is what I will avoid.\nb2"),
        ("hold", "b2\npine sun is bad though"),
        ("hold", "b2\nthanks wiat"),
        ("hold", "b2\nC'est ce que tu espères, hein ? Eh bien tu peux toujours courir."),
        ("hold", "b2\nDa kannst du lange warten."),
        ("hold", "Tu t'attends sûrement à\nb2"),
        ("hold", "My sister loves\nb2\nand she has lovely taste."),
        ("hold", "b2\nHello dear, other one"),
        ("hold", "b2\n\n-- \nPriya Raman\nLecturer\n\nedit: bin that, I miscounted"),
        ("hold", "b2\n\n-- \nPriya\n\nSorry, a1"),
        ("hold", "Note to self:\nb2\nbuy milk"),
        ("mean b2", "Kifer Sonne"),
        ("mean c3", "erable oisau"),
        ("mean b3", "bee three"),
        ("mean a4", "row 4, column a"),
    ],
    "samurai": [
        ("hold", "ronin m8\nSorry, helmet4 m10"),
        ("hold", "ronin m8, sorry, helmet4 m10"),
        ("hold", "ronin m8\n\nhelmet4 m10*"),
    ],
    "takenoko": [
        ("hold", "objective gardener, irrigate\n\n*objective plot"),
        ("hold", "plot\n\nOr not. Ugh. Decisions."),
        ("hold", "objective panda; plot\n\nSent from my iPad\n\nirrigate; plot"),
        *(("hold", text) for text in ("irrigate or plot", "plot\nor irrigate", "objective panda oder plot")),
        ("hold", "irrigate and objective gardener, or else objective panda and plot"),
        ("hold", "Between irrigate and plot, what a choice!"),
        ("hold", "irrigate\nI would like a card as well while I am at it"),
        ("hold", "irrigate\nobjective panda\nGardener"),
        ("hold", "irrigate\nplot\nskip the plot"),
        ("mean irrigate; plot", '"irrigate" \u203a\n"plot" \u203a'),
    ],
    "placing": [
        ("hold", "place yellow 4\n\nNumber Five"),
        ("hold", "place yellow 4\nOn the whole I would like it on 7"),
        ("mean place yellow-watershed 2", "yellow water shed on two"),
    ],
}


@pytest.mark.parametrize("scene", ROWS)
def test_each_is_asked_about(scene):
    faults = zip(ROWS[scene], try_scene(scene, ROWS[scene]), strict=True)
    assert [(row, fault) for row, fault in faults if fault] == []


def test_laughter_and_interjections_do_not_hold_a_move():
    rows = [("play b2", words) for words in ("b2 haha", "Kiefer Sonne, hihi!", "dann b2", "allez, b2 mdr")]
    assert list(try_scene("niya", rows)) == [None] * len(rows)


@pytest.mark.parametrize(
    ("scene", "want", "words"),
    [
        ("niya", "b2", "b2\n\n-- \nPriya\n\nIf this came to you in error, please ignore it.\n\nd4"),
        ("niya", "b2", "b2\n\nYours sincerely\n\nSam Example\n\nSent by: Sam Example <sam@example.org>"),
        ("samurai:de", "samurai2 o16", "Samurai 2 auf o16"),
        ("takenoko", "irrigate; plot", "irrigate; plot\nThank you for the birthday card, it made my day."),
        ("placing", "place yellow 2", "plain yellow on 2\nThe apple tree gave us 30 kilos this year."),
    ],
)
def test_words_that_only_look_like_more_do_not_hold_a_move(scene, want, words):
    assert list(try_scene(scene, [(f"play {want}", words)])) == [None]


def test_stars_that_are_bullets_or_bold_type_correct_nothing():
    texts = ("* irrigate\n* plot", "*irrigate*\n*plot*", "Sorry for the delay, irrigate, plot")
    assert list(try_scene("takenoko", [("play irrigate; plot", each) for each in texts])) == [None] * 3


def test_a_preview_that_cannot_be_read_still_says_that_it_was_only_a_preview(host, turn):
    assert "This was only a preview" in host.tick(turn.reply("preview qwerty")).to("Ann").words
