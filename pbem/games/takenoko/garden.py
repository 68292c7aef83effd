"""The garden: plots, water, growth and the two figures. It knows nothing of turns or players."""

from typing import NamedTuple, Self

from pbem.games import Frozen
from pbem.games.takenoko.cells import POND, edge, neighbours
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
    channels: tuple[tuple[int, int], ...] = ()
    panda: int = POND
    gardener: int = POND

    def has_tile(self, cell: int) -> bool:
        return cell == POND or cell in self.plots

    def free_places(self) -> list[int]:
        around = [cell for plot in self.plots for cell in neighbours(plot)]
        wanted = {*neighbours(POND), *(cell for cell in around if around.count(cell) >= 2)}
        return sorted(cell for cell in wanted if not self.has_tile(cell))

    def free_edges(self) -> list[tuple[int, int]]:
        """Those between two plots that the water has reached an end of."""
        laid = set(self.channels)
        return [
            (one, other)
            for one in sorted(self.plots)
            for other in sorted(neighbours(one))
            if one < other and other in self.plots and (one, other) not in laid
            if any(
                corner == POND or edge(one, corner) in laid or edge(other, corner) in laid
                for corner in set(neighbours(one)) & set(neighbours(other))
            )
        ]

    def reach(self, start: int) -> list[int]:
        found = []
        for direction in range(6):
            cell = start
            while self.has_tile(cell := neighbours(cell)[direction]):
                found.append(cell)
        return sorted(found)

    def tended_from(self, cell: int) -> list[int]:
        """The plots that would grow if the gardener came to `cell`."""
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
        """New, or with a new improvement."""
        garden = self.changed(plots=self.plots | {cell: plot})
        return (
            garden._watered(cell) if plot.improvement == "watershed" or POND in neighbours(cell) else garden
        )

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
        """A plot sprouts when it first gets water, and never again for that reason."""
        if self.plots[cell].is_watered:
            return self
        return self.changed(plots=self.plots | {cell: self.plots[cell]._replace(is_watered=True).grown()})
