"""What a settlement and a tile are worth to one seat, in figures of an average kind."""

from collections.abc import Sequence

from pbem.games.samurai.bots.board import Board, Settlement, Steps
from pbem.games.samurai.bots.odds import shares
from pbem.games.samurai.tiles import EXCHANGE, KINDS, SWAP, TILES

_PRICE_OF_STRENGTH = {**dict.fromkeys(KINDS, 0.12), "samurai": 0.2, "ship": 0.15}
_PRICE_OF_POWER = {SWAP: 0.5, EXCHANGE: 0.5, "ronin": 0.6, "ship": 0.15}
PRICES = {
    name: _PRICE_OF_STRENGTH.get(tile.family, 0) * tile.strength + _PRICE_OF_POWER.get(tile.family, 0)
    for name, tile in TILES.items()
}
"""What each tile may be expected to gain, early in a game."""
_WORTH_OF_A_TURN = 0.6
"""Taken off the price of a normal tile, since a turn without one is a turn lost."""
_TURNS_AT_HALF_PRICE = 1.7


class Appraiser:
    def __init__(self, seat: int, stakes: Sequence[Sequence[float]]) -> None:
        """`stakes` holds, for each kind, what it means to this seat that each seat takes such a figure."""
        self.seat, self._stakes = seat, stakes
        self._worths: dict[Settlement, float] = {}
        self._prices: dict[int, dict[str, float]] = {}

    def worth(self, settlement: Settlement) -> float:
        """As this seat's turn ends."""
        worth = self._worths.get(settlement)
        if worth is None:
            worth = 0.0
            for kind in settlement.figures:
                chances = shares(settlement.totals[kind], settlement.land, settlement.sea, self.seat)
                for chance, stake in zip(chances, self._stakes[kind], strict=True):
                    worth += chance * stake
            self._worths[settlement] = worth
        return worth

    def gain(self, board: Board, steps: Steps) -> float:
        gain, prices = 0.0, self.prices(board)
        for name, settlement in board.changes(self.seat, steps).items():
            gain += self.worth(settlement) - self.worth(board.settlements[name])
        for step in steps:
            gain -= prices[step[0]]
        return gain

    def prices(self, board: Board) -> dict[str, float]:
        """What each tile might gain if it were kept."""
        land = len(board.land)
        if land not in self._prices:
            future = scope(land, len(self._stakes[0]))
            self._prices[land] = {
                name: future * (self._price(name) - _WORTH_OF_A_TURN * (not tile.is_fast))
                for name, tile in TILES.items()
            }
        return self._prices[land]

    def _price(self, name: str) -> float:
        family = TILES[name].family
        return PRICES[name] * (self._stakes[KINDS.index(family)][self.seat] if family in KINDS else 1)


def scope(land: int, seats: int) -> float:
    """From 0 to 1: how much use there will be for a tile that is kept."""
    turns = max(0, land - 1) / seats
    return turns / (turns + _TURNS_AT_HALF_PRICE)
