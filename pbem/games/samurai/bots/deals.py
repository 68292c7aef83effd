"""Guess at what a seat cannot see: the other hands, the order of the piles, and hidden captures."""

from typing import NamedTuple

from pbem.games import Chance
from pbem.games.samurai.influence import influence, sole_highest
from pbem.games.samurai.state import Counts, View
from pbem.games.samurai.tiles import KINDS


class Deal(NamedTuple):
    tiles: list[list[str]]
    """Each seat's list is its hand, followed by its pile from the top."""
    captured: list[Counts]


class Dealer:
    def __init__(self, view: View) -> None:
        self._view = view
        self._hidden = [seat for seat, counts in enumerate(view.captured) if counts is None]
        self._likely = [self._likely_takers(kind) for kind in KINDS] if self._hidden else []
        known = [view.standing, view.aside, *(counts for counts in view.captured if counts)]
        self._missing = [view.islands.figures_a_kind - sum(counts) for counts in zip(*known, strict=True)]

    def deal(self, chance: Chance) -> Deal:
        view = self._view
        tiles = [
            [*view.hand, *chance.shuffled(view.pile)] if seat == view.seat else chance.shuffled(unplayed)
            for seat, unplayed in enumerate(view.unplayed)
        ]
        takers = [
            (chance.shuffled(likely) + chance.shuffled(self._hidden * missing))[:missing]
            for likely, missing in zip(self._likely, self._missing, strict=False)
        ]
        captured = [
            counts or tuple(each.count(seat) for each in takers) for seat, counts in enumerate(view.captured)
        ]
        return Deal(tiles, captured)

    def _likely_takers(self, kind: str) -> list[int]:
        """List the seats with hidden captures whose tiles would have won this kind at an empty settlement."""
        view = self._view
        emptied = (name for name in view.islands.settlements if name not in view.figures)
        takers = (sole_highest(influence(view, name, kind)) for name in emptied)
        return [seat for seat in takers if seat is not None and seat in self._hidden]
