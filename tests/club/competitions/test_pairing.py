"""The pairings hold for every number of players from 2 to 64."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pbem.club.competitions.pairing import round_robin, swiss_round, table_sizes, usual_rounds
from pbem.club.competitions.scoring import FixtureResult, points_by_place, standings

SIZES = range(2, 65)


@pytest.mark.parametrize("times", [1, 2])
def test_in_a_round_robin_all_meet_and_share_the_first_seats(times):
    for size in SIZES:
        rounds = round_robin(range(size), times)
        games = [game for each in rounds for game in each]
        assert Counter(tuple(sorted(game)) for game in games) == dict.fromkeys(
            combinations(range(size), 2), times
        )
        assert len(set(games)) == len(games)
        assert len(rounds) == times * (size - 1 + size % 2)
        assert all(len({player for game in each for player in game}) == 2 * len(each) for each in rounds)
        first = Counter(game[0] for game in games)
        assert all(abs(2 * first[each] - times * (size - 1)) <= 1 for each in range(size))


@pytest.mark.parametrize(("seats", "fewest"), [(2, 2), (3, 2), (4, 2), (3, 3), (4, 3)])
def test_tables_are_even_and_a_bye_is_the_last_resort(seats, fewest):
    for size in range(fewest, 65):
        sizes = table_sizes(size, seats, fewest)
        assert fewest <= min(sizes) <= max(sizes) <= min(seats, min(sizes) + 1)
        fits = [each for each in range(size + 1) if any(n * fewest <= each <= n * seats for n in range(33))]
        assert sum(sizes) == max(fits)


def swiss(size, seats, rounds, seed):
    """Play a tournament with random results. Yield each round with the points before it."""
    chance, earlier, results = random.Random(seed), [], []
    for _ in range(rounds):
        points = {row.competitor: row.points for row in standings(range(size), results)}
        games = swiss_round(points, earlier, seats)
        yield points, games
        earlier += games
        for game in games:
            places = {each: chance.randrange(6) for each in game}
            results.append(
                FixtureResult(points_by_place(places) if len(game) > 1 else {game[0]: Fraction(1)})
            )


@settings(max_examples=settings().max_examples // 10)
@example(size=2, seed=0)
@example(size=64, seed=0)
@given(size=st.sampled_from(SIZES), seed=st.integers(0, 999))
@pytest.mark.slow
def test_a_swiss_of_two_seats_repeats_no_game_or_bye_and_balances_seats(size, seed):
    played = []
    for _, games in swiss(size, 2, usual_rounds(size), seed):
        assert sorted(each for game in games for each in game) == list(range(size))
        assert sum(len(game) == 1 for game in games) == size % 2
        played += games
    assert len({frozenset(game) for game in played}) == len(played)
    seats = Counter((each, seat) for game in played if len(game) == 2 for seat, each in enumerate(game))
    assert all(abs(seats[each, 0] - seats[each, 1]) <= 2 for each in range(size))


@settings(max_examples=settings().max_examples // 10)
@example(size=3, seats=3, seed=0)
@example(size=64, seats=4, seed=0)
@given(size=st.sampled_from(SIZES), seats=st.sampled_from([3, 4]), seed=st.integers(0, 999))
def test_a_swiss_of_more_seats_seats_everybody_and_repeats_nothing_if_there_is_room(size, seats, seed):
    met, first = Counter(), Counter()
    for _, games in swiss(size, seats, 3, seed):
        assert sorted(each for game in games for each in game) == list(range(size))
        assert sorted(map(len, games), reverse=True) == table_sizes(size, seats, 2)
        met.update(pair for game in games for pair in combinations(sorted(game), 2))
        first.update(game[0] for game in games)
    assert size < 24 or max(met.values()) == 1
    assert max(first.values()) <= 2


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_like_scores_meet(seats):
    points = {each: Fraction(3 - each // seats) for each in range(4 * seats)}
    assert [len({points[each] for each in game}) for game in swiss_round(points, [], seats)] == [1] * 4


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    points = {1: Fraction(2), 2: Fraction(1), 3: Fraction(1), 4: Fraction(0), 5: Fraction(0)}
    assert swiss_round(points, [], 2)[-1] == (5,)
    assert swiss_round(points, [(5,)], 2)[-1] == (4,)


def test_more_rounds_than_opponents_repeat_games_evenly():
    met = Counter(frozenset(game) for _, games in swiss(4, 2, 6, 1) for game in games)
    assert list(met.values()) == [2] * 6
