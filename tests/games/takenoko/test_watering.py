"""These tests check which stored pieces would meet a card, and that they keep the turn open."""

import pytest

from pbem.games import Chance
from pbem.games.takenoko import legality
from pbem.games.takenoko.components import CARDS
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.objectives import is_met
from pbem.games.takenoko.playing import play_step
from pbem.games.takenoko.state import Store
from pbem.games.takenoko.watering import pieces_to_lay
from tests.games.takenoko.positions import after, position, tried

TRIANGLE = "1:G1 2:G1 8:G-"
FAR_LINE = "1:Y1 2:Y1 7:G- 8:G- 9:G- 10:Y- 20:P-"


def ways(start):
    return pieces_to_lay(start.state.hand, start.state.garden, start.state.store)


@pytest.mark.parametrize(
    ("plots", "card", "store", "count"),
    [
        (TRIANGLE, "plot-triangle-green", Store(channels=1), 0),
        (TRIANGLE, "plot-triangle-green", Store(channels=2), 2),
        (TRIANGLE, "plot-triangle-green", Store(channels=9, chips=("watershed",)), 1),
        (TRIANGLE, "plot-triangle-green", Store(chips=("fertilizer", "enclosure")), 0),
        (f"{TRIANGLE}e", "plot-triangle-green", Store(chips=("watershed",)), 0),
        (TRIANGLE, "plot-line-green", Store(channels=9), 0),
        (FAR_LINE, "plot-line-green", Store(channels=4), 0),
        (FAR_LINE, "plot-line-green", Store(channels=5), 5),
        (FAR_LINE, "plot-line-green", Store(channels=3, chips=("watershed",)), 4),
        (FAR_LINE, "plot-line-green", Store(chips=("watershed",) * 3), 3),
    ],
)
def test_a_turn_stays_open_exactly_while_stored_pieces_would_meet_a_card(plots, card, store, count):
    start = position(plots, hand=card, store=store)
    steps = ways(start).get(1, [])
    assert len(steps) == count
    assert tried(start, "panda 1; gardener 2", by_mail=True).ends_turn == (not count)
    if count:
        assert after(start, "; ".join([*steps, "claim 1"])).scores[0] == CARDS[card].points


def fewest_by_trying_all(state):
    """Lay the store in every order, and map each card that this newly meets to the fewest pieces."""
    fewest, states, laid = {}, [state], 0
    while states:
        for each in states:
            for number, name in state.hand.items():
                if is_met(CARDS[name], each.garden, ()):
                    fewest.setdefault(number, laid)
        onward = (play_step(each, step).state for each in states for step in legality.piece_steps(each))
        states = {(frozenset(s.garden.channels), tuple(s.garden.plots.values())): s for s in onward}.values()
        laid += 1
    return {number: count for number, count in fewest.items() if count}


def test_the_search_agrees_with_trying_every_order():
    chance, found = Chance("a seed", "gardens"), 0
    for _ in range(12):
        garden = Garden(plots={})
        for _ in range(9):
            plot = Plot.named(chance.choice(["green", "green", "green-enclosure", "pink"]))
            garden = garden.with_plot(chance.choice(garden.free_places()[-3:]), plot)
        store = Store(channels=2 + chance.below(4), chips=("watershed",) * chance.below(2))
        hand = " ".join(f"plot-{shape}-green" for shape in ("line", "bend", "triangle", "diamond"))
        start = position(hand=f"{hand} gardener-green-group", garden=garden, store=store)
        assert {number: len(steps) for number, steps in ways(start).items()} == fewest_by_trying_all(
            start.state
        )
        found += len(ways(start))
    assert found > 10
