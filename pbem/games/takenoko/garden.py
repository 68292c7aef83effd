"""The garden holds the plots, the water, the bamboo and both figures. It knows nothing of players."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple, Self

from pbem.games import Frozen
from pbem.games.takenoko.cells import POND, Edge, edge, edges_beside, neighbours
from pbem.games.takenoko.components import TALLEST


class Plot(NamedTuple):
    colour: str
    improvement: str = ""
    height: int = 0
    is_watered: bool = False

    @classmethod
    def named(cls, name: str) -> Self:
        colour, _, improvement = name.partition("-")
        return cls(colour, improvement)

    @property
    def takes_chip(self) -> bool:
        return not (self.improvement or self.height)

    @property
    def can_grow(self) -> bool:
        return self.is_watered and self.height < TALLEST

    def grown(self) -> Self:
        sections = self.is_watered * (2 if self.improvement == "fertilizer" else 1)
        return self._replace(height=min(self.height + sections, TALLEST))


class Garden(Frozen):
    plots: dict[int, Plot]
    channels: tuple[Edge, ...] = ()
    panda: int = POND
    gardener: int = POND

    def __hash__(self) -> int:
        return hash((frozenset(self.plots.items()), self.channels, self.panda, self.gardener))

    def has_tile(self, cell: int) -> bool:
        return cell == POND or cell in self.plots

    def free_places(self) -> list[int]:
        return list(_free_places(frozenset(self.plots)))

    def free_edges(self) -> list[Edge]:
        """List the edges that can take a channel: they lie between two plots, and water reaches one end."""
        laid = set(self.channels)
        wet = (*(edge(POND, cell) for cell in neighbours(POND)), *laid)
        reached = {onward for each in wet for onward in edges_beside(each)} - laid
        return sorted((one, other) for one, other in reached if one in self.plots and other in self.plots)

    def reach(self, start: int) -> list[int]:
        found = []
        for direction in range(6):
            cell = start
            while self.has_tile(cell := neighbours(cell)[direction]):
                found.append(cell)
        return sorted(found)

    def tended_from(self, cell: int) -> list[int]:
        """List the plots that would grow if the gardener moved to `cell`."""
        if cell == POND:
            return []
        near = (each for each in (cell, *neighbours(cell)) if each in self.plots)
        colour = self.plots[cell].colour
        return sorted(
            each for each in near if self.plots[each].colour == colour and self.plots[each].can_grow
        )

    def bite_at(self, cell: int) -> str | None:
        plot = self.plots.get(cell)
        return plot.colour if plot and plot.height and plot.improvement != "enclosure" else None

    def with_plot(self, cell: int, plot: Plot) -> Self:
        """Return the garden with `plot` on `cell`. The plot is either new or newly improved."""
        garden = self.changed(plots=self.plots | {cell: plot})
        has_water = plot.improvement == "watershed" or POND in neighbours(cell)
        return garden._watered(cell) if has_water else garden

    def with_chip(self, cell: int, chip: str) -> Self:
        return self.with_plot(cell, self.plots[cell]._replace(improvement=chip))

    def with_channel(self, one: int, other: int) -> Self:
        return self.changed(channels=(*self.channels, edge(one, other)))._watered(one)._watered(other)

    def with_growth(self, *cells: int) -> Self:
        return self.changed(plots=self.plots | {cell: self.plots[cell].grown() for cell in cells})

    def with_gardener(self, cell: int) -> Self:
        return self.with_growth(*self.tended_from(cell)).changed(gardener=cell)

    def with_panda(self, cell: int) -> Self:
        plots = self.plots
        if self.bite_at(cell):
            plots = plots | {cell: plots[cell]._replace(height=plots[cell].height - 1)}
        return self.changed(plots=plots, panda=cell)

    def _watered(self, cell: int) -> Self:
        """Water a plot. It sprouts only the first time that it gets water."""
        if self.plots[cell].is_watered:
            return self
        return self.changed(plots=self.plots | {cell: self.plots[cell]._replace(is_watered=True).grown()})


@lru_cache(maxsize=128)
def _free_places(plots: frozenset[int]) -> tuple[int, ...]:
    touching = Counter(cell for plot in plots for cell in neighbours(plot))
    wanted = {*neighbours(POND), *(cell for cell, count in touching.items() if count >= 2)}
    return tuple(sorted(wanted - plots - {POND}))
