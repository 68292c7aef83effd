"""This module defines the kinds of figure, and the twenty tiles that each player owns."""

from collections.abc import Iterable
from typing import NamedTuple

KINDS = ("helmet", "buddha", "rice")
HAND_SIZE = 5
SWAP, EXCHANGE = "swap", "exchange"


class Tile(NamedTuple):
    family: str
    strength: int
    is_fast: bool = False
    copies: int = 1

    @property
    def terrain(self) -> str:
        return "sea" if self.family == "ship" else "land"

    def influence(self, kind: str) -> int:
        return 0 if self.family in KINDS and self.family != kind else self.strength


TILES = {
    **{f"{kind}{strength}": Tile(kind, strength) for kind in KINDS for strength in (2, 3, 4)},
    "samurai1": Tile("samurai", 1, copies=2),
    "samurai2": Tile("samurai", 2, copies=2),
    "samurai3": Tile("samurai", 3),
    SWAP: Tile(SWAP, 0),
    "ronin": Tile("ronin", 1, is_fast=True),
    "ship1": Tile("ship", 1, is_fast=True, copies=2),
    "ship2": Tile("ship", 2, is_fast=True),
    EXCHANGE: Tile(EXCHANGE, 0, is_fast=True),
}
SET = tuple(name for name, tile in TILES.items() for _ in range(tile.copies))


def in_order(tiles: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(tiles, key=SET.index))
