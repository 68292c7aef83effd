"""The solver is checked against a plain search of the rules themselves."""

import pytest

from pbem.games import Chance
from pbem.games.bots import bot_step
from pbem.games.niya import Niya
from pbem.games.niya.garden import BORDER, CELLS
from pbem.games.niya.review import replayed
from pbem.games.niya.state import Options
from pbem.games.position import Position
from tests.support.host import GARDEN_A, GARDEN_B


def after(steps="", seed="1", **options):
    position = Position.start(Niya(), Options(**options), 2, seed)
    for step in steps.split():
        position, _ = position.play(position.to_move[0], step)
    return position


def verdicts(position):
    solver, spots = replayed(position.view(None))
    return {
        step: solver.verdict(spots[-1], CELLS.index(step)) for step in position.legal(position.to_move[0])
    }


def by_the_rules(position, step):
    (seat,) = position.to_move
    position, _ = position.play(seat, step)
    if outcome := position.outcome:
        return (seat in outcome.winners) - (1 - seat in outcome.winners)
    return -max(by_the_rules(position, reply) for reply in position.legal(1 - seat))


def random_positions(count, steps, **options):
    for number in range(count):
        position, chance = after(seed=str(number), **options), Chance(str(number), "test")
        while position.to_move and position.steps < steps:
            position, _ = position.play(
                position.to_move[0], chance.choice(position.legal(position.to_move[0]))
            )
        if position.to_move:
            yield position


def test_garden_a_is_won_by_a1_or_d2_alone_and_garden_b_is_drawn():
    assert [step for step, verdict in verdicts(after(garden=GARDEN_A)).items() if verdict == 1] == [
        "a1",
        "d2",
    ]
    assert max(verdicts(after(garden=GARDEN_B)).values()) == 0


@pytest.mark.parametrize("full", ["draw", "block"])
@pytest.mark.slow
def test_the_solver_agrees_with_the_rules(full):
    seen = set()
    for position in random_positions(60, 8, full=full):
        found = verdicts(position)
        assert found == {step: by_the_rules(position, step) for step in found}
        seen |= set(found.values())
    assert seen == ({1, -1} if full == "block" else {1, 0, -1})


@pytest.mark.parametrize("points", ["none", "10"])
@pytest.mark.slow
def test_bot_never_gives_away_a_won_or_drawn_position(points):
    for steps in (3, 6, 9):
        for position in random_positions(25, steps, points=points):
            found = verdicts(position)
            assert found[bot_step(position, position.to_move[0], "bot")] == max(found.values())


def test_when_lost_bot_leaves_the_most_ways_to_go_wrong():
    def share_of_mistakes(position, step):
        replies = verdicts(position.play(position.to_move[0], step)[0])
        return sum(verdict < 1 for verdict in replies.values()) / len(replies)

    lost = [each for each in random_positions(60, 5) if max(verdicts(each).values()) == -1]
    shares = [{step: share_of_mistakes(each, step) for step in verdicts(each)} for each in lost]
    assert sum(len(set(each.values())) > 1 for each in shares) > 3
    for position, share in zip(lost, shares, strict=True):
        assert share[bot_step(position, position.to_move[0], "bot")] == max(share.values())


@pytest.mark.parametrize("name", ["bot-easy", "bot"])
def test_both_bots_take_a_win_in_one(name):
    position = after("b4 d3 a4 d2 c4 c1", garden=GARDEN_A)
    assert position.play(0, bot_step(position, 0, name))[0].outcome.winners == (0,)


def test_bot_easy_avoids_a_loss_in_one():
    def loses_at_once(position, step):
        (seat,) = position.to_move
        position, _ = position.play(seat, step)
        ends = (position.play(1 - seat, reply)[0].outcome for reply in position.legal(1 - seat))
        return any(end and end.winners for end in ends)

    tested = 0
    for position in random_positions(60, 7):
        risks = {step: loses_at_once(position, step) for step in position.legal(1)}
        if len(set(risks.values())) == 2:
            tested += 1
            assert not risks[bot_step(position, 1, "bot-easy")]
    assert tested > 5


def test_the_gardens_to_come_do_not_change_a_verdict_that_bot_acts_on():
    assert {bot_step(after(seed=seed, garden=GARDEN_A, wins=3), 0, "bot") for seed in "123456"} <= {
        "a1",
        "d2",
    }


@pytest.mark.slow
def test_the_starter_wins_about_two_gardens_in_three_and_loses_none():
    gardens = (replayed(after(seed=str(number)).view(None)) for number in range(18))
    values = [max(solver.verdict(spot, place) for place in BORDER) for solver, (spot,) in gardens]
    assert (set(values), 9 <= values.count(1) <= 15) == ({0, 1}, True)
