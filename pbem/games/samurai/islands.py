"""This is the map. A hex is named by row and axial column, so n16 touches m16, m17, o15 and o16."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

# Each row gives its first column, the terrain, and the fewest players with whom each hex is in play.
_ROWS = {
    "a": (28, "~~", "44"),
    "b": (27, "~v~", "444"),
    "c": (25, "~~..~", "44444"),
    "d": (24, "~v.v~~~", "4444444"),
    "e": (23, "~.....v~", "44444444"),
    "f": (22, "~v.C.v.~", "44444444"),
    "g": (22, "~~..~~~", "2244444"),
    "h": (21, "~v~v~", "22244"),
    "i": (20, "~..~~", "22224"),
    "j": (19, "~C.v~", "22222"),
    "k": (15, "~~~~...~", "22222222"),
    "l": (8, "~~~~~~~.v.v.v~", "22222222222222"),
    "m": (3, "~~~~~.v..v~v....~~", "333322222222222222"),
    "n": (2, "~v.v~v..v.....E.v~", "333322222222222222"),
    "o": (2, "~...~~~~~.C.v...~", "33332222222222222"),
    "p": (1, "~v.v~v.v~v.~~~~v~", "33333333222222222"),
    "q": (1, "~..~....~~~   ~~", "33333333222   22"),
    "r": (1, "~v~~v.v~", "33333333"),
    "s": (1, "~~ ~~~~", "33 3333"),
}
_TERRAIN = {"~": "sea", ".": "land", "v": "village", "C": "city", "E": "capital"}
_ROOM = {"village": 1, "city": 2, "capital": 3}
_STEPS = ((0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1))

TOWNS = {"n16": "Edo", "o12": "Kyoto", "j20": "Akita", "f25": "Sapporo"}
EDO = "n16"


class Hex(NamedTuple):
    name: str
    column: int
    row: int
    across: int
    """This counts from west to east, in half hexes."""
    terrain: str
    room: int
    """The hex has room for this many figures. Only a settlement has any."""
    fewest_players: int

    @property
    def label(self) -> str:
        """Return the name as maps show it. Row l has a capital, or it would read as a 1 or an I."""
        return self.name.replace("l", "L")


def _hexes() -> Iterator[Hex]:
    for row, (letter, (first, signs, fewest)) in enumerate(_ROWS.items()):
        for column, (sign, players) in enumerate(zip(signs, fewest, strict=True), first):
            if terrain := _TERRAIN.get(sign):
                room = _ROOM.get(terrain, 0)
                yield Hex(f"{letter}{column}", column, row, 2 * column + row, terrain, room, int(players))


HEXES = {each.name: each for each in _hexes()}
ORDER = {name: number for number, name in enumerate(HEXES)}


class Islands:
    """This is the part of the map that a number of seats play on. Every list is in reading order."""

    def __init__(self, seats: int) -> None:
        self.hexes = {name: each for name, each in HEXES.items() if each.fewest_players <= seats}
        at = {(each.column, each.row): name for name, each in self.hexes.items()}
        self.beside = {
            name: tuple(at[q + dq, r + dr] for dq, dr in _STEPS if (q + dq, r + dr) in at)
            for (q, r), name in at.items()
        }
        self.settlements = tuple(name for name, each in self.hexes.items() if each.room)
        self.figures_a_kind = sum(self.hexes[name].room for name in self.settlements) // 3
        self.of = {
            terrain: tuple(name for name, each in self.hexes.items() if each.terrain == terrain)
            for terrain in _TERRAIN.values()
        }
        self.around = {terrain: self._those_beside(self.of[terrain]) for terrain in ("land", "sea")}
        self.settlements_beside = self._those_beside(self.settlements)

    def _those_beside(self, names: Iterable[str]) -> dict[str, tuple[str, ...]]:
        wanted = set(names)
        return {name: tuple(filter(wanted.__contains__, others)) for name, others in self.beside.items()}


@cache
def islands(seats: int) -> Islands:
    return Islands(seats)
