"""Estimate what settlements and tiles are worth to one seat. The unit is one figure of an average kind."""

from collections.abc import Sequence

from pbem.games.samurai.bots.board import Board, Settlement, Steps
from pbem.games.samurai.bots.odds import capture_odds
from pbem.games.samurai.tiles import EXCHANGE, KINDS, SWAP, TILES

_PRICE_OF_STRENGTH = {**dict.fromkeys(KINDS, 0.12), "samurai": 0.2, "ship": 0.15}
_PRICE_OF_POWER = {SWAP: 0.5, EXCHANGE: 0.5, "ronin": 0.6, "ship": 0.15}
PRICES = {
    name: _PRICE_OF_STRENGTH.get(tile.family, 0) * tile.strength + _PRICE_OF_POWER.get(tile.family, 0)
    for name, tile in TILES.items()
}
"""A tile's price is what it can be expected to gain early in a game."""
_VALUE_OF_A_TURN = 0.6
"""This is taken off the price of a normal tile, because a turn without one is wasted."""
_TURNS_AT_HALF_PRICE = 1.7


class Evaluator:
    def __init__(self, seat: int, stakes: Sequence[Sequence[float]]) -> None:
        """Evaluate for `seat`. `stakes[kind][taker]` is what it gains if `taker` takes such a figure."""
        self.seat, self._stakes = seat, stakes
        self._values: dict[Settlement, float] = {}
        self._prices: dict[int, dict[str, float]] = {}

    def value(self, settlement: Settlement) -> float:
        """Return the settlement's value to this seat at the end of its turn."""
        value = self._values.get(settlement)
        if value is None:
            value = 0.0
            for kind in settlement.figures:
                chances = capture_odds(settlement.totals[kind], settlement.land, settlement.sea, self.seat)
                for chance, stake in zip(chances, self._stakes[kind], strict=True):
                    value += chance * stake
            self._values[settlement] = value
        return value

    def gain(self, board: Board, steps: Steps) -> float:
        gain, prices = 0.0, self.prices(board)
        for name, settlement in board.changes(self.seat, steps).items():
            gain += self.value(settlement) - self.value(board.settlements[name])
        for step in steps:
            gain -= prices[step[0]]
        return gain

    def prices(self, board: Board) -> dict[str, float]:
        """Return what each tile might gain later if it were kept."""
        land = len(board.land)
        if land not in self._prices:
            future = future_use(land, len(self._stakes[0]))
            self._prices[land] = {
                name: future * (self._price(name) - _VALUE_OF_A_TURN * (not tile.is_fast))
                for name, tile in TILES.items()
            }
        return self._prices[land]

    def _price(self, name: str) -> float:
        family = TILES[name].family
        return PRICES[name] * (self._stakes[KINDS.index(family)][self.seat] if family in KINDS else 1)


def future_use(land: int, seats: int) -> float:
    """Return how much use a kept tile will still have, from 0 to 1, given the number of free land hexes."""
    turns = max(0, land - 1) / seats
    return turns / (turns + _TURNS_AT_HALF_PRICE)
