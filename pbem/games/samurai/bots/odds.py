"""Estimates: who will take a figure, and who will win."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum, sqrt

from pbem.games.samurai.influence import sole_highest

_INITIATIVE = (0.0, 2.2, -0.3, 0.3, 0.0, 0.0, 0.0)
"""By free land: the influence that it costs to have just played. Another seat gets the last free hex."""
_DOUBT = (0.0, 1.1, 1.5, 2.0, 2.4, 2.8, 3.2)
"""By free land: the lead that multiplies a seat's odds by e."""
_DOUBT_AT_SEA = 0.05
_LEAST_VARIANCE = 0.02
_WORTH_OF_A_FIGURE = 0.02


def growth(x: float) -> float:
    """Close to `exp`, from arithmetic that rounds alike everywhere."""
    y = 1 + abs(x) / 16
    y *= y
    y *= y
    y *= y
    y *= y
    return y if x > 0 else 1 / y


@lru_cache(maxsize=1 << 15)
def shares(totals: tuple[int, ...], land: int, sea: int, last: int) -> tuple[float, ...]:
    """Each seat's chance of a figure, from its influence, the free hexes, and the seat that played last."""
    if not land:
        taker = sole_highest(totals)
        return tuple(float(seat == taker) for seat in range(len(totals)))
    doubt = _DOUBT[land] + _DOUBT_AT_SEA * sea
    odds = [growth((total - _INITIATIVE[land] * (seat == last)) / doubt) for seat, total in enumerate(totals)]
    whole = fsum(odds)
    return tuple(each / whole for each in odds)


def prospect(seat: int, expected: Sequence[Sequence[float]], variances: Sequence[float]) -> float:
    """The seat's chance to win, and a little for each figure, so that it plays on in a decided game.

    `expected` holds for each kind the figures of each seat, and `variances` how unsure that is.
    """
    leads = [_leads(counts, variance) for counts, variance in zip(expected, variances, strict=True)]
    totals = [fsum(counts) for counts in zip(*expected, strict=True)]
    spread = sqrt(fsum(variances) + _LEAST_VARIANCE)
    # Two kinds win outright. Failing that, the leaders of one kind compare their other figures.
    outright: list[float] = []
    claims: list[float] = []
    for each, (a, b, c) in enumerate(zip(*leads, strict=True)):
        outright.append(a * b + b * c + c * a - 2 * a * b * c)
        alone = (a * (1 - b) * (1 - c), b * (1 - c) * (1 - a), c * (1 - a) * (1 - b))
        others = [growth((totals[each] - counts[each]) / spread) for counts in expected]
        claims.append(1e-9 + alone[0] * others[0] + alone[1] * others[1] + alone[2] * others[2])
    chance = outright[seat] + max(0, 1 - fsum(outright)) * claims[seat] / fsum(claims)
    return chance + margin(seat, totals)


def margin(seat: int, totals: Sequence[float]) -> float:
    return _WORTH_OF_A_FIGURE * (totals[seat] * len(totals) - fsum(totals)) / (len(totals) - 1)


def _leads(counts: Sequence[float], variance: float) -> list[float]:
    """Each seat's chance to lead a kind. The half is there because a shared top count leads nothing."""
    spread = sqrt(variance + _LEAST_VARIANCE)
    chances = []
    for seat, own in enumerate(counts):
        threats = [growth((its - own + 0.5) / spread) for other, its in enumerate(counts) if other != seat]
        chances.append(1 / (1 + fsum(threats)))
    return chances
