"""A move that shares its line with talk."""

import pytest

from benchmarks.wordings import try_scene

PLAYED = {
    "niya": [
        ("play b3", "b3. How's your mum?"),
        ("play b3", "b3, hope the kids are well"),
        ("play b3", "b3 - sorry for the wait, was at the dentist"),
        ("play b3", "b3 (finally home from work)"),
        ("play b3", "Sorry I'm late, the car broke down. b3"),
        ("play b3", "Hi Kim, hope you're well. I'll take b3. Love, Pat"),
        ("play b2", "Pine sun. We had a lovely weekend."),
        ("play a2", "Zug: a2, und grüß mir die Kinder"),
        ("play c3", "Désolé pour le retard. c3 ! Bonne soirée à tous les deux."),
    ],
    "samurai": [("play ship2 l14; helmet4 l15", "ship2 l14, helmet4 l15. See you at lunch!")],
}
HELD = {
    "niya": [
        *(("hold", f"b3, {tail}") for tail in ("probably", "you'd like that", "no, a1", "says my wife")),
        *(
            ("hold", f"{head} b3")
            for head in ("If I were you,", "Last time:", "What would you do?", "Hmm...")
        ),
        ("hold", "b3 (if it's free)"),
        ("hold", "b3. Actually, hang on."),
        ("hold", "Kim: ha. b3"),
        ("hold", "Lovely day. b3\nLovely day. a1"),
        ("nothing", "Rain! It never stops here."),
        ("nothing", "Iris, my daughter, has a cold."),
    ],
    "samurai": [("hold", "ship2 l14, and the helmet next to it")],
}


@pytest.mark.parametrize("scene", PLAYED)
def test_it_is_played_at_once_beside_harmless_talk(scene):
    assert list(try_scene(scene, PLAYED[scene])) == [None] * len(PLAYED[scene])


@pytest.mark.parametrize("scene", HELD)
def test_it_is_not_played_where_the_talk_matters(scene):
    assert list(try_scene(scene, HELD[scene])) == [None] * len(HELD[scene])


def test_the_receipt_names_the_talk_that_was_not_passed_on(host, turn):
    receipt = host.tick(turn.reply("a1, hope the kids are well")).to("Ann")
    assert host.steps() == ["a1"]
    assert "hope the kids are well" in receipt.words
