"""The map in ASCII, four columns a hex."""

from collections.abc import Iterable
from itertools import groupby

from pbem.games.samurai.drawing.lesson import LESSON, SHOWN
from pbem.games.samurai.islands import HEXES, Hex
from pbem.games.samurai.state import Table
from pbem.games.samurai.tiles import TILES

_WIDEST = 78
_JOINT = HEXES["k19"].row
"""No settlement lies in row K, so a cut there parts none from its neighbours."""
_SIGNS = {"samurai": "*", "ronin": "+", "ship": "~", "swap": "-"}


def map_lines(table: Table) -> list[list[str]]:
    """In one piece if that fits, else the north and the south."""
    hexes = table.islands.hexes.values()
    whole = _lines(table, hexes)
    if max(map(len, whole)) <= _WIDEST:
        return [whole]
    north = _lines(table, [each for each in hexes if each.row <= _JOINT])
    south = _lines(table, [each for each in hexes if each.row >= _JOINT and each.name != "k22"])
    shift = min(south[0].index("K") - north[-1].index("K"), _WIDEST - max(map(len, north)))
    return [[" " * shift + line for line in north], south]


def lesson_lines() -> list[str]:
    return _lines(LESSON, [each for each in HEXES.values() if each.name in SHOWN])


def _lines(table: Table, hexes: Iterable[Hex]) -> list[str]:
    hexes = list(hexes)
    west = min(each.across for each in hexes)
    lines = []
    for _, row in groupby(hexes, lambda each: each.row):
        line = ""
        for each in row:
            start, cell = 2 * (each.across - west) + 2, _cell(table, each)
            line = line or each.name[0].upper().rjust(start - 1)
            # No two settlements touch, so a wide one can borrow the gaps beside it.
            start -= max(len(cell) - 3, 0) // 2
            line = line.rstrip().ljust(start) + cell
        lines.append(line.rstrip())
    return lines


def _cell(table: Table, place: Hex) -> str:
    if place.room:
        held = "".join(kind[0].upper() for kind in table.figures.get(place.name, ()))
        if table.stage == "figures" and len(held) < place.room:
            return f"({f'{place.name} {held}'.strip()})"
        return f"({held or ' '})"
    if table.stage == "figures":
        return " ~" if place.terrain == "sea" else " ."
    if place.name in table.laid:
        seat, name = table.laid[place.name]
        tile = TILES[name]
        return f"{'ABCD'[seat]}{_SIGNS.get(tile.family, tile.family[0])}{tile.strength}"
    return f"~{place.column}" if place.terrain == "sea" else place.name
