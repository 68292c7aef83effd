import os
from collections import Counter

import pytest

from pbem.errors import PbemError
from pbem.games import Ambiguous, Illegal, Unreadable
from pbem.games.conformance import Conformance
from pbem.games.niya import Niya
from pbem.games.niya.garden import SHAPES
from pbem.games.options import read_options
from pbem.games.position import Position
from tests.support.host import GARDEN_A, GARDEN_B

NIYA = Niya()
ROW = "b4 d3 a4 d2 c4 c1 d4"
BLOCK = "d1 c3 a4 d3 a3 b1 c2 b3"
LAST_TILE = "b4 a4 c3 c1 c4 b1 a3 b2 d4 d3 d2 a1 d1 b3 c2 a2"
DRAW = "a3 d4 b2 a2 c2 b3 c3 a4 d1 a1 c4 c1 b4 d3 d2 b1"


class TestConformance(Conformance):
    rules = NIYA
    setups = ((2, {}), (2, {"points": 10}), (2, {"wins": 2, "full": "block"}), (2, {"garden": GARDEN_A}))


def start(**options):
    return Position.start(NIYA, read_options(NIYA, {"garden": GARDEN_A} | options).own, 2, "seed")


def after(steps, position=None, **options):
    position, played = position or start(**options), None
    for step in steps.split():
        position, played = position.play(position.to_move[0], step)
    return position, played


def with_state(position, **changes):
    return Position(NIYA, position.seed, 2, position.state.model_copy(update=changes))


@pytest.mark.parametrize(
    ("steps", "winners", "how"),
    [
        (ROW, (0,), "row"),
        ("d2 c4 d4 a3 d3 a4 d1", (0,), "column"),
        ("d4 c4 a1 a2 b2 d1 c3", (0,), "diagonal"),
        ("c1 b4 d2 a4 d1 b3 c2", (0,), "square"),
        (BLOCK, (1,), "block"),
        (LAST_TILE, (1,), "square"),
        (DRAW, (), "full"),
    ],
)
def test_a_game_ends_with_a_shape_a_block_or_a_full_garden(steps, winners, how):
    position, played = after(steps)
    assert position.outcome.winners == winners
    assert played.events[-1].facts["how"] == how
    assert position.scores == (0 in winners, 1 in winners)
    assert position.to_move == ()


def test_there_are_nineteen_shapes():
    assert len({places for _, places in SHAPES}) == 19


def test_a_full_garden_can_count_as_a_block():
    assert after(DRAW, full="block")[0].outcome.winners == (1,)


def following(state):
    return [NIYA.play(state, state.mover, step, None).state for step in NIYA.legal(state, state.mover)]


def gist(state):
    """The order of earlier steps makes no difference to what can follow."""
    return frozenset(state.taken[::2]), frozenset(state.taken[1::2]), state.taken[-1:]


@pytest.mark.parametrize(
    ("garden", "longest"), [(GARDEN_A, [409_675, 1_293_914]), (GARDEN_B, [409_514, 1_292_598])]
)
@pytest.mark.slow
def test_the_number_of_step_sequences_of_each_length_is_the_known_one(garden, longest):
    first = start(garden=garden).state
    states, ways, counts = {gist(first): first}, Counter([gist(first)]), [12]
    depth = 9 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 8
    for _ in range(depth - 1):
        earlier, ways = ways, Counter()
        for key, count in earlier.items():
            for state in following(states.pop(key)):
                if not state.over:
                    states[gist(state)] = state
                    ways[gist(state)] += count
        counts.append(sum(count * len(NIYA.legal(states[key], 0)) for key, count in ways.items()))
    assert len(NIYA.legal(first, 0)) == 12
    assert counts == [12, 72, 360, 1_656, 7_344, 30_672, 117_504, *longest][:depth]


def can_force(state, seat, known):
    key = gist(state)
    if state.over:
        return NIYA.outcome(state).winners == (seat,)
    if key not in known:
        options = sorted(following(state), key=lambda each: not each.over)
        known[key] = (any if state.mover == seat else all)(can_force(each, seat, known) for each in options)
    return known[key]


@pytest.mark.slow
def test_with_perfect_play_garden_a_is_won_by_two_openings():
    known = {}
    assert [step for step in start().legal(0) if can_force(after(step)[0].state, 0, known)] == ["a1", "d2"]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.slow
def test_with_perfect_play_garden_b_is_drawn(seat):
    assert not can_force(start(garden=GARDEN_B).state, seat, {})


@pytest.mark.parametrize(
    ("steps", "scores", "starter"),
    [(ROW, (9, 0), 1), (BLOCK, (0, 8), 0), (LAST_TILE, (0, 0), 0), (DRAW, (0, 0), 1)],
)
def test_in_a_match_the_winner_scores_the_tiles_left_and_the_loser_starts(steps, scores, starter):
    position, played = after(steps, points="10")
    assert (position.scores, position.to_move, position.outcome) == (scores, (starter,), None)
    assert played.reveal
    assert "-".join(position.state.tiles) != GARDEN_A
    assert len(position.legal(starter)) == 12


@pytest.mark.parametrize("points", [10, 15, 20])
def test_a_match_ends_at_its_total_and_not_before(points):
    for short, winners in ((9, (0,)), (10, None)):
        position, _ = after(ROW, with_state(start(points=points), scores=(points - short, 5)))
        assert (position.outcome and position.outcome.winners) == winners


def test_a_match_to_wins_counts_games():
    position, _ = after(ROW, wins="2")
    assert (position.scores, position.outcome) == ((1, 0), None)
    assert after(ROW, with_state(start(wins="2"), scores=(1, 1)))[0].outcome.winners == (0,)


@pytest.mark.parametrize(("scores", "winners"), [((3, 4), (1,)), ((4, 4), ())])
def test_after_fifty_games_the_leader_wins(scores, winners):
    position, _ = after(DRAW, with_state(start(points=20), number=50, scores=scores))
    assert position.outcome.winners == winners


@pytest.mark.parametrize(
    ("steps", "step", "rule"),
    [("", "b2", "on the border"), ("a1", "a1", "only once"), ("a1", "d4", "share its plant or its symbol")],
)
def test_an_illegal_step_names_its_rule(steps, step, rule):
    with pytest.raises(Illegal, match=rule):
        after(f"{steps} {step}")


@pytest.mark.parametrize(
    "text",
    ["d4", "D4", "d 4", "d-4", "4d", "pine bird", "the bird and the pine", "pine-bird", "pine bird on d4"],
)
def test_a_step_is_a_cell_or_a_tiles_name(text):
    assert start().read(0, text) == "d4"


@pytest.mark.parametrize(
    ("text", "refusal", "says"),
    [
        ("e5", Unreadable, "columns are a to d"),
        ("pine brid", Unreadable, "Did you mean the pine and bird on d4"),
        ("hello", Unreadable, "a cell"),
        ("pine", Ambiguous, "Four tiles"),
        ("a1 d4", Ambiguous, "one tile"),
        ("pine bird iris sun", Ambiguous, "one tile"),
        ("a1 pine bird", Ambiguous, "a1 is the iris and sun"),
    ],
)
def test_what_is_not_clear_is_never_guessed(text, refusal, says):
    with pytest.raises(refusal, match=says):
        start().read(0, text)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"points": "12"}, "10, 15 or 20"),
        ({"points": "10", "wins": "2"}, "not both"),
        ({"wins": "0"}, "wins cannot be '0'"),
        ({"full": "win"}, "as draw or block"),
        ({"garden": "Is-Is"}, "each of the 16 tiles once"),
        ({"pionts": "10"}, "did you mean points"),
        ({"pace": "3"}, "like 36h"),
        ({"pace": "0d"}, "from a minute"),
    ],
)
def test_a_wrong_option_says_what_is_right(options, says):
    with pytest.raises(PbemError, match=says):
        start(**options)
