"""Decide who plays whom, and in which seats. A competitor is a number here."""

import importlib
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations, permutations, product

Seating = tuple[int, ...]
"""The competitors of one game in the order of their seats. One alone has a bye."""

# The costs of a Swiss pairing. Each outweighs all of those below it.
_SECOND_BYE, _REPEAT, _SCORE_GAP = 10**13, 10**10, 100
_NEIGHBOURS = 16
"""Each is matched among so many others next to them in the table, and two more for each round played."""


def round_robin(competitors: Sequence[int], times: int = 1) -> list[list[Seating]]:
    """Return rounds in which everybody meets everybody, by Berger's tables, which share out the seats."""
    circle, odd_one = list(competitors), None
    if len(circle) % 2 == 0:
        odd_one = circle.pop()
    size = len(circle)
    once = []
    for number in range(size):
        middle = number * (size + 1) // 2 % size
        games: list[Seating] = [
            (circle[(middle + step) % size], circle[(middle - step) % size])
            for step in range(1, size // 2 + 1)
        ]
        if odd_one is not None:
            games.append((odd_one, circle[middle]) if number % 2 else (circle[middle], odd_one))
        once.append(games)
    return [[game[::-1] if time % 2 else game for game in games] for time in range(times) for games in once]


def usual_rounds(competitors: int) -> int:
    """Return how many Swiss rounds it takes to leave one competitor unbeaten."""
    return max(math.ceil(math.log2(competitors)), 1)


def table_sizes(competitors: int, seats: int, fewest: int) -> list[int]:
    """Return the sizes of a round's games, as even as can be. Those who do not fit in have a bye."""
    for seated in range(competitors, fewest - 1, -1):
        tables = math.ceil(seated / seats)
        if seated // tables >= fewest:
            return [seated // tables + (at < seated % tables) for at in range(tables)]
    return []


def swiss_round(
    points: Mapping[int, Fraction], earlier: Sequence[Seating], seats: int, fewest: int = 2
) -> list[Seating]:
    """Pair the next round. `points` is in the order of the table, and `earlier` holds all rounds so far."""
    field = _Field(points, earlier)
    groups = field.matched() if seats == 2 else field.grouped(table_sizes(len(points), seats, fewest))
    games = sorted(groups, key=lambda group: min(map(field.ranked.index, group)))
    resting = [(each,) for each in points if not any(each in group for group in groups)]
    return [*map(field.seated, games), *resting]


class _Field:
    """The competitors of a Swiss round, and what the earlier rounds mean for it."""

    def __init__(self, points: Mapping[int, Fraction], earlier: Sequence[Seating]) -> None:
        self.ranked = list(points)
        self.twelfths = {each: round(12 * score) for each, score in points.items()}
        self.met = Counter(pair for game in earlier for pair in permutations(game, 2))
        self.byes = Counter(game[0] for game in earlier if len(game) == 1)
        taken = [(each, seat) for game in earlier if len(game) > 1 for seat, each in enumerate(game)]
        self.times_in_seat, self.last_seat = Counter(taken), dict(taken)
        rounds = max(Counter(each for game in earlier for each in game).values(), default=0)
        self.reach = _NEIGHBOURS + 2 * rounds

    def cost(self, one: int, other: int) -> int:
        gap = self.twelfths[one] - self.twelfths[other]
        return _REPEAT * self.met[one, other] ** 2 + _SCORE_GAP * gap**2

    def seat_clash(self, one: int, other: int) -> int:
        """Return a cost if both are due the same of two seats. A strong claim outweighs half a point."""
        leads = [self.times_in_seat[each, 0] - self.times_in_seat[each, 1] for each in (one, other)]
        clash = min(map(abs, leads)) if leads[0] * leads[1] > 0 else 0
        return clash if clash < 2 else _REPEAT // 1000 * clash

    def matched(self) -> list[Seating]:
        """Return the pairs of least cost. With odd numbers, the bye goes to a low one who has had fewest."""
        networkx = importlib.import_module("networkx")  # This takes longer than a whole idle tick.
        graph = networkx.Graph()
        for at, one in enumerate(self.ranked):
            for other in self.ranked[at + 1 : at + 1 + self.reach]:
                graph.add_edge(one, other, weight=self.cost(one, other) + self.seat_clash(one, other))
            if len(self.ranked) % 2:
                is_above_last = one != self.ranked[-1]
                weight = _SECOND_BYE * self.byes[one] + _SCORE_GAP * self.twelfths[one] ** 2 + is_above_last
                graph.add_edge(one, "bye", weight=weight)
        pairs = (pair for pair in networkx.min_weight_matching(graph) if "bye" not in pair)
        return [tuple(sorted(pair, key=self.ranked.index)) for pair in pairs]

    def grouped(self, sizes: Sequence[int]) -> list[Seating]:
        """Cut the table into games of these sizes, and exchange competitors while that lowers the cost.

        A matching can only form pairs, and the best groups of three or more are too hard to find.
        """
        by_claim_to_play = sorted(self.ranked, key=lambda each: -self.byes[each])
        playing = iter(sorted(by_claim_to_play[: sum(sizes)], key=self.ranked.index))
        groups = [[next(playing) for _ in range(size)] for size in sizes]
        near = [(groups[a], groups[b]) for a, b in combinations(range(len(groups)), 2) if b - a <= self.reach]
        while sum(self.exchange(*pair) for pair in near):
            pass
        return [tuple(group) for group in groups]

    def exchange(self, ours: list[int], theirs: list[int]) -> bool:
        """Exchange two competitors of these games if that lowers the cost, and return whether it did."""
        for at, to in product(range(len(ours)), range(len(theirs))):
            one, other = ours[at], theirs[to]
            gain = sum(self.cost(one, each) - self.cost(other, each) for each in ours if each != one)
            gain += sum(self.cost(other, each) - self.cost(one, each) for each in theirs if each != other)
            if gain > 0:
                ours[at], theirs[to] = other, one
                return True
        return False

    def seated(self, group: Seating) -> Seating:
        """Give each the seat that they have had least often, and if possible not their last one."""

        def cost(order: Seating) -> tuple[int, int]:
            return (
                sum(self.times_in_seat[each, seat] for seat, each in enumerate(order)),
                sum(self.last_seat.get(each) == seat for seat, each in enumerate(order)),
            )

        return min(permutations(group), key=cost)
