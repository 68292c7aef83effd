"""A plan is a partly played turn. This module generates the ways to extend one."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, Self

from pbem.games.takenoko.bots.water import routes
from pbem.games.takenoko.cells import POND
from pbem.games.takenoko.components import CARDS
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.legality import chip_places
from pbem.games.takenoko.objectives import after_paying
from pbem.games.takenoko.state import View
from pbem.games.takenoko.watering import pieces_to_lay
from pbem.games.tuples import without


class Plan(NamedTuple):
    garden: Garden
    hand: tuple[str, ...]
    eaten: tuple[str, ...]
    channels: int
    chips: tuple[str, ...]
    actions: tuple[str, ...]
    first: str = ""
    """The plan begins with this step."""
    claimed: tuple[str, ...] = ()
    gain: float = 0.0
    """The plan's draws are expected to gain this much."""
    unknown_cards: int = 0
    """The plan draws this many cards, and each takes a place in the hand."""

    @classmethod
    def of(cls, view: View) -> Self:
        store, hand = view.store, tuple(sorted(view.hand.values()))
        return cls(view.garden, hand, tuple(sorted(store.eaten)), store.channels, store.chips, view.actions)

    @property
    def key(self) -> Hashable:
        """Return a key that is equal for plans that reach the same result by steps in another order."""
        garden = self.garden
        board = tuple(garden.plots.items()), frozenset(garden.channels), garden.panda, garden.gardener
        return board, self.hand, self.eaten, self.channels, self.chips, tuple(sorted(self.actions)), self.gain

    def then(self, step: str, garden: Garden, action: str = "") -> Self:
        actions = (*self.actions, action) if action else self.actions
        return self._replace(garden=garden, actions=actions, first=self.first or step)

    def biting(self, verb: str, cell: int, action: str = "") -> Self:
        plan = self.then(f"{verb} {cell}", self.garden.with_panda(cell), action)
        colour = self.garden.bite_at(cell)
        return plan._replace(eaten=tuple(sorted((*self.eaten, colour)))) if colour else plan

    def drawing(self, step: str, gain: float) -> Self:
        action = step.partition(" ")[0]
        cards = self.unknown_cards + (action == "objective")
        return self.then(step, self.garden, action)._replace(gain=self.gain + gain, unknown_cards=cards)

    def claiming(self, name: str) -> Self:
        eaten = after_paying(CARDS[name], self.eaten)
        return self._replace(hand=without(self.hand, name), eaten=eaten, claimed=(*self.claimed, name))


def last_step(view: View) -> str:
    """Return `end`, unless stored pieces would still meet a card. Then return the first of those steps."""
    ways = pieces_to_lay(view.hand, view.garden, view.store)
    return min(ways.values(), key=len, default=["end"])[0]


def weather_steps(plan: Plan, face: str, supply: Sequence[str]) -> Iterator[Plan]:
    garden = plan.garden
    yield plan.then("skip", garden)
    if face == "rain":
        for cell in sorted(garden.plots):
            if garden.plots[cell].can_grow:
                yield plan.then(f"rain {cell}", garden.with_growth(cell))
    elif face == "storm":
        yield from (
            plan.biting("storm", cell) for cell in sorted((POND, *garden.plots)) if cell != garden.panda
        )
    elif face == "clouds":
        for chip in dict.fromkeys(supply):
            yield plan.then(f"clouds {chip}", garden)._replace(chips=tuple(sorted((*plan.chips, chip))))


def placings(plan: Plan, name: str, cells: Sequence[int]) -> Iterator[Plan]:
    plot = Plot.named(name)
    for cell in cells:
        yield plan.then(f"place {name} {cell}", plan.garden.with_plot(cell, plot))
        for chip in dict.fromkeys(plan.chips if plot.takes_chip else ()):
            garden = plan.garden.with_plot(cell, Plot(plot.colour, chip))
            placed = plan.then(f"place {name} {cell} with {chip}", garden)
            yield placed._replace(chips=without(plan.chips, chip))


def walks(plan: Plan, figure: str) -> Iterator[Plan]:
    garden = plan.garden
    if figure == "panda":
        return (plan.biting("panda", cell, "panda") for cell in garden.reach(garden.panda))
    return (
        plan.then(f"gardener {cell}", garden.with_gardener(cell), "gardener")
        for cell in garden.reach(garden.gardener)
    )


def piece_uses(plan: Plan) -> Iterator[Plan]:
    """Extend a plan by a stored chip, or by as many stored channels as it takes to water one more plot."""
    garden = plan.garden
    for chip in dict.fromkeys(plan.chips):
        for cell in chip_places(garden):
            laid = plan.then(f"chip {chip} {cell}", garden.with_chip(cell, chip))
            yield laid._replace(chips=without(plan.chips, chip))
    if not plan.channels:
        return
    for cell, route in routes(garden).items():
        if route.is_open and 0 < route.length <= plan.channels and not garden.plots[cell].is_watered:
            watered = garden
            for sides in route.edges:
                watered = watered.with_channel(*sides)
            one, other = route.edges[0]
            yield plan.then(f"channel {one}-{other}", watered)._replace(channels=plan.channels - route.length)
