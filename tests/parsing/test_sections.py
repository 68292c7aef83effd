"""A reply for several games is cut into each game's lines."""

import pytest

from pbem.parsing.sections import split_by_game
from tests.support.mails import ANY_GAME


@pytest.mark.parametrize(
    ("lines", "games"),
    [
        (["#1 a1, #2 b1 and #3 c1"], {1: ["a1"], 2: ["b1"], 3: ["c1"]}),
        (["- Samurai #5: h4 k20", "s1 n6", "GAME 12", "a1"], {5: ["h4 k20", "s1 n6"], 12: ["", "a1"]}),
        (["#1 a1", "#2 b1", "#1 c1"], {1: ["a1", "", "c1"], 2: ["b1"]}),
        (["#1 say Look at #2, #3 a1"], {1: ["say Look at #2, #3 a1"]}),
        (["#1 a1 as in #2"], {1: ["a1 as in #2"]}),
        (["1. a1", "samurai 2 h4", "join 12"], {}),
        (["#9 panda 3; gardener 2\n#10 b3"], {9: ["panda 3; gardener 2"], 10: ["b3"]}),
        (["#9 say Well played.", "\n#10 b3"], {9: ["say Well played."], 10: ["b3"]}),
        (["#9 say I would never play\n#10 b3"], {9: ["say I would never play"], 10: ["b3?"]}),
        (["#9 say Well done in\n#10 as well"], {9: ["say Well done in\n#10 as well"]}),
    ],
)
def test_a_line_belongs_to_the_game_that_was_named_last(lines, games):
    assert split_by_game(lines, ANY_GAME).games == games
