"""Estimate who will take a figure, and who will win."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum, sqrt

from pbem.games.samurai.influence import sole_highest

_INITIATIVE = (0.0, 2.2, -0.3, 0.3, 0.0, 0.0, 0.0)
"""Indexed by free land, this is the influence lost by having just moved: a rival may get the last hex."""
_SPREAD = (0.0, 1.1, 1.5, 2.0, 2.4, 2.8, 3.2)
"""Indexed by free land, this is the lead that multiplies a seat's odds by e."""
_SPREAD_A_SEA_HEX = 0.05
_LEAST_VARIANCE = 0.02
_VALUE_OF_A_FIGURE = 0.02


def approx_exp(x: float) -> float:
    """Approximate `exp` with arithmetic that rounds the same way on every machine."""
    y = 1 + abs(x) / 16
    y *= y
    y *= y
    y *= y
    y *= y
    return y if x > 0 else 1 / y


@lru_cache(maxsize=1 << 15)
def capture_odds(totals: tuple[int, ...], land: int, sea: int, last: int) -> tuple[float, ...]:
    """Return each seat's chance of a figure, given the influence, the free hexes and who moved last."""
    if not land:
        taker = sole_highest(totals)
        return tuple(float(seat == taker) for seat in range(len(totals)))
    spread = _SPREAD[land] + _SPREAD_A_SEA_HEX * sea
    odds = [
        approx_exp((own - _INITIATIVE[land] * (seat == last)) / spread) for seat, own in enumerate(totals)
    ]
    whole = fsum(odds)
    return tuple(each / whole for each in odds)


def win_chance(seat: int, expected: Sequence[Sequence[float]], variances: Sequence[float]) -> float:
    """Return the seat's chance to win, plus a little for each figure so that it plays on in a decided game.

    `expected[kind][seat]` is the expected number of figures, and `variances[kind]` is its variance.
    """
    leads = [_leads(counts, variance) for counts, variance in zip(expected, variances, strict=True)]
    totals = [fsum(counts) for counts in zip(*expected, strict=True)]
    spread = sqrt(fsum(variances) + _LEAST_VARIANCE)
    # Leading two kinds wins outright. Otherwise the leaders of one kind compare their other figures.
    outright: list[float] = []
    claims: list[float] = []
    for each, (a, b, c) in enumerate(zip(*leads, strict=True)):
        outright.append(a * b + b * c + c * a - 2 * a * b * c)
        alone = (a * (1 - b) * (1 - c), b * (1 - c) * (1 - a), c * (1 - a) * (1 - b))
        others = [approx_exp((totals[each] - counts[each]) / spread) for counts in expected]
        claims.append(1e-9 + alone[0] * others[0] + alone[1] * others[1] + alone[2] * others[2])
    chance = outright[seat] + max(0, 1 - fsum(outright)) * claims[seat] / fsum(claims)
    return chance + figure_bonus(seat, totals)


def figure_bonus(seat: int, totals: Sequence[float]) -> float:
    return _VALUE_OF_A_FIGURE * (totals[seat] * len(totals) - fsum(totals)) / (len(totals) - 1)


def _leads(counts: Sequence[float], variance: float) -> list[float]:
    """Return each seat's chance to lead a kind. The 0.5 is there because a tie leads nothing."""
    spread = sqrt(variance + _LEAST_VARIANCE)
    chances = []
    for seat, own in enumerate(counts):
        odds = [approx_exp((its - own + 0.5) / spread) for other, its in enumerate(counts) if other != seat]
        chances.append(1 / (1 + fsum(odds)))
    return chances
