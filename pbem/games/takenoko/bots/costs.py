"""Estimate the cost of meeting a plot or gardener card.

A cost is in tenths of an action, with an allowance for what the other players undo. It is 0 exactly
when the card is met.
"""

from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from pbem.games.takenoko.bots.unseen import best_of_three
from pbem.games.takenoko.bots.water import NO_ROUTE, Route, routes
from pbem.games.takenoko.cells import CELL_AT, POINTS, POND, neighbours
from pbem.games.takenoko.components import COLOURS, IMPROVEMENTS, TALLEST, Card
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.objectives import layouts

UNREACHABLE = 200
_PLOT = 14
_MISSING_NEIGHBOUR = 7
_CHANNEL, _STORED_CHANNEL = 15, 3
_CHIP, _STORED_CHIP = 95, 6
_GROWTH, _ENCLOSED_GROWTH = 19, 14
_BITE = 13
_GARDENER_IN_LINE = 5
"""This much is saved if the gardener's next move can grow the plot."""
_CHANNELS_TO_A_NEW_PLOT = 2
_SHORE = frozenset(neighbours(POND))

Colouring = tuple[tuple[int, str], ...]
"""A colouring pairs cells with the colours that they have or need."""


class Bed(NamedTuple):
    """This holds all that matters to the gardener cards of one colour."""

    stalks: tuple[tuple[Plot, int, bool], ...]
    """Each entry is a plot, its distance from water, and whether the gardener's next move can grow it."""
    shore_is_full: bool


def beds(garden: Garden) -> dict[str, Bed]:
    plots, water = garden.plots, routes(garden)
    tended: dict[str, set[int]] = {colour: set() for colour in COLOURS}
    for stop in plots.keys() & garden.reach(garden.gardener):
        tended[plots[stop].colour].update((stop,), neighbours(stop))
    stalks: dict[str, list[tuple[Plot, int, bool]]] = {colour: [] for colour in COLOURS}
    for cell, plot in plots.items():
        distance = 0 if plot.is_watered else water.get(cell, NO_ROUTE).length
        stalks[plot.colour].append((plot, distance, plot.is_watered and cell in tended[plot.colour]))
    shore_is_full = plots.keys() >= _SHORE
    return {colour: Bed(tuple(each), shore_is_full) for colour, each in stalks.items()}


class CardCosts:
    """The costs depend on the plots left in the pile, and on the chips that the clouds can still bring."""

    def __init__(self, pile: Mapping[str, int], supply: Collection[str]) -> None:
        self._supply = supply
        self._of_colour = {
            colour: _draw_cost(pile, [name for name in pile if name.startswith(colour)]) for colour in COLOURS
        }
        self._of_kind = {
            (colour, improvement): _draw_cost(pile, [f"{colour}-{improvement}".rstrip("-")])
            for colour in COLOURS
            for improvement in ("", *IMPROVEMENTS)
        }

    def plot_card(self, card: Card, garden: Garden, channels: int) -> int:
        water = routes(garden)
        sites = _open_sites(card, tuple((cell, plot.colour) for cell, plot in garden.plots.items()))
        afresh = sum(self._of_colour[colour] + _CHANNEL for colour in card.colours)
        return min([afresh, *(self._site(site, garden.plots, water, channels) for site in sites)])

    def gardener_card(self, card: Card, bed: Bed, channels: int, chips: Collection[str]) -> int:
        wanted, count = card.improvement, len(card.colours)
        chip = _STORED_CHIP if wanted in chips else _CHIP if wanted in self._supply else UNREACHABLE
        costs = [self._new_stalk(card, bed, channels, chip)] * count
        for plot, distance, is_in_line in bed.stalks:
            cost = 0
            if wanted not in (None, plot.improvement):
                if plot.improvement or not wanted:
                    continue
                cost = chip + _BITE * plot.height
                plot = plot._replace(improvement=wanted, height=0)
            if not plot.is_watered:
                cost += _channel_cost(distance, channels) * (plot.improvement != "watershed")
                plot = plot._replace(is_watered=True).grown()
            saved = _GARDENER_IN_LINE * (is_in_line and plot.height < card.height)
            costs.append(cost + _growth_cost(plot, card.height) - saved)
        return sum(sorted(costs)[:count])

    def _site(
        self,
        site: Colouring,
        plots: Mapping[int, Plot],
        water: Mapping[int, Route],
        stored: int,
    ) -> int:
        cost, distances = 0, []
        for cell, colour in site:
            if cell not in plots:
                cost += self._of_colour[colour]
                if cell not in _SHORE:
                    cost += _MISSING_NEIGHBOUR * max(2 - len(plots.keys() & neighbours(cell)), 0)
                if distance := water.get(cell, NO_ROUTE).length:
                    distances.append(distance - 1)  # The distance included a charge for this missing plot.
            elif not plots[cell].is_watered:
                distances.append(water.get(cell, NO_ROUTE).length)
        # The plots touch, so the route to the farthest passes the others, but each needs its own channel.
        return cost + (_channel_cost(max(1, *distances) + len(distances) - 1, stored) if distances else 0)

    def _new_stalk(self, card: Card, bed: Bed, channels: int, chip: int) -> int:
        colour, wanted = card.colours[0], card.improvement
        if wanted is None:
            cost = self._of_colour[colour]
        else:
            cost = min(self._of_kind[colour, wanted], self._of_kind[colour, ""] + chip)
        if bed.shore_is_full and wanted != "watershed":
            cost += _channel_cost(_CHANNELS_TO_A_NEW_PLOT, channels)
        return cost + _growth_cost(Plot(colour, wanted or "", is_watered=True).grown(), card.height)


def _draw_cost(pile: Mapping[str, int], wanted: Collection[str]) -> int:
    odds = best_of_three((name in wanted, copies) for name, copies in pile.items())
    return round(_PLOT / odds) if odds else UNREACHABLE


def _channel_cost(needed: int, stored: int) -> int:
    return _CHANNEL * max(needed - stored, 0) + _STORED_CHANNEL * min(needed, stored)


def _growth_cost(plot: Plot, height: int) -> int:
    lack, is_enclosed = height - plot.height, plot.improvement == "enclosure"
    if lack < 0:
        return UNREACHABLE if is_enclosed else _BITE
    if plot.improvement == "fertilizer":
        overshoots = height < TALLEST and lack % 2
        return _GROWTH * ((lack + 1) // 2) + _BITE * overshoots
    return lack * (_ENCLOSED_GROWTH if is_enclosed else _GROWTH)


@lru_cache(maxsize=256)
def _open_sites(card: Card, ground: Colouring) -> Collection[Colouring]:
    """Return the card's sites that already have a plot, and have no plot of a wrong colour."""
    wrong = {(cell, other) for cell, colour in ground for other in COLOURS if other != colour}
    sites = {site for cell, colour in ground if colour in card.colours for site in _sites(card, colour, cell)}
    return tuple(filter(wrong.isdisjoint, sites))


@cache
def _sites(card: Card, colour: str, anchor: int) -> frozenset[Colouring]:
    """Return every way to lay the card's shape over a plot of `colour` on `anchor`."""
    q, r = POINTS[anchor]
    sites = (
        tuple(sorted((CELL_AT[q + dq, r + dr], need) for (dq, dr), need in layout))
        for layout in layouts(card, colour, mirrored=False)
    )
    return frozenset(site for site in sites if POND not in dict(site))
