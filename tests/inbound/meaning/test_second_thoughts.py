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
        ("mean b2", "Kifer Sonne"),
        ("mean c3", "erable oisau"),
        ("mean b3", "bee three"),
        ("mean a4", "row 4, column a"),
    ],
    "takenoko": [
        ("hold", "irrigate\nobjective panda\nGardener"),
        ("hold", "irrigate\nplot\nskip the plot"),
        ("mean irrigate; plot", '"irrigate" \u203a\n"plot" \u203a'),
    ],
    "placing": [
        ("hold", "place yellow 4\n\nNumber Five"),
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


def test_a_preview_that_cannot_be_read_still_says_that_it_was_only_a_preview(host, turn):
    assert "This was only a preview" in host.tick(turn.reply("preview qwerty")).to("Ann").words
