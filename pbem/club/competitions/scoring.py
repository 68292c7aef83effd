"""Turn results into a table. A competitor is a number here."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple


class FixtureResult(NamedTuple):
    points: Mapping[int, Fraction]
    """What each competitor of one fixture has scored."""
    is_played: bool = True
    """This is False for a bye or a walkover."""


class Standing(NamedTuple):
    competitor: int
    rank: int
    points: Fraction
    played: int
    opponents_points: Fraction


def points_by_place(places: Mapping[int, int]) -> dict[int, Fraction]:
    """Give each the share of their opponents that they have beaten, with a half for each tie."""
    return {
        each: Fraction(sum((theirs > place) + (theirs >= place) for theirs in places.values()) - 1)
        / (2 * (len(places) - 1))
        for each, place in places.items()
    }


def standings(
    competitors: Sequence[int], results: Sequence[FixtureResult], withdrawn: Collection[int] = ()
) -> list[Standing]:
    """Rank by points, then head-to-head, then the opponents' points. The withdrawn come last."""
    own: dict[int, list[FixtureResult]] = defaultdict(list)
    for result in results:
        for each in result.points:
            own[each].append(result)
    points = {each: sum((result.points[each] for result in own[each]), Fraction()) for each in competitors}
    level = {each: (each not in withdrawn, points[each]) for each in competitors}
    merits = {}
    for each in competitors:
        head_to_head, opposition = 0, Fraction()
        for scored, _ in own[each]:
            for other in scored.keys() - {each}:
                opposition += points[other] / (len(scored) - 1)
                if level[other] == level[each]:
                    head_to_head += (scored[each] > scored[other]) - (scored[each] < scored[other])
        merits[each] = (*level[each], head_to_head, opposition)
    table: list[Standing] = []
    for each in sorted(competitors, key=merits.__getitem__, reverse=True):
        is_shared = bool(table) and merits[table[-1].competitor] == merits[each]
        rank = table[-1].rank if is_shared else len(table) + 1
        played = sum(result.is_played for result in own[each])
        table.append(Standing(each, rank, points[each], played, merits[each][-1]))
    return table


def rungs(competitors: Sequence[int], wins: Iterable[tuple[int, int]]) -> list[int]:
    """Return a ladder from the top. Each winner takes the loser's rung if that is higher."""
    ladder = list(competitors)
    for winner, loser in wins:
        if ladder.index(winner) > (higher := ladder.index(loser)):
            ladder.remove(winner)
            ladder.insert(higher, winner)
    return ladder


def overtakings(ladder: Sequence[int], idle: Collection[int]) -> list[tuple[int, int]]:
    """Return who passes whom if each of the idle sinks a rung. The top has nobody to challenge, and stays."""
    passing, sinking = [], []
    for each in ladder[1:]:
        if each in idle:
            sinking.append(each)
        else:
            passing += [(each, above) for above in reversed(sinking)]
            sinking = []
    return passing
