"""Draw the map in ASCII, with four columns for each hex."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby

from pbem.games.samurai.drawing.example import EXAMPLE, SHOWN
from pbem.games.samurai.islands import HEXES, Hex, islands
from pbem.games.samurai.names import letters
from pbem.games.samurai.state import Table
from pbem.games.samurai.tiles import TILES

_WIDEST = 78
_SPLIT_ROW = HEXES["k19"].row
"""Row K has no settlement, so splitting the map there separates none from its neighbours."""
_SIGNS = {"samurai": "*", "ronin": "+", "ship": "~", "swap": "-"}


Row = list[tuple[int, Hex]]
"""A row pairs each hex with the column at which it starts."""


def map_lines(table: Table) -> list[list[str]]:
    """Return the map's lines in one piece if that fits, and otherwise as a northern and a southern piece."""
    whole, north_rows, south_rows = _layouts(table.seats)
    if max(row[-1][0] for row in whole) < _WIDEST:
        lines = _lines(table, whole)
        if max(map(len, lines)) <= _WIDEST:
            return [lines]
    north, south = _lines(table, north_rows), _lines(table, south_rows)
    shift = min(south[0].index("K") - north[-1].index("K"), _WIDEST - max(map(len, north)))
    return [[" " * shift + line for line in north], south]


def example_lines() -> list[str]:
    return _lines(EXAMPLE, _rows([each for each in HEXES.values() if each.name in SHOWN]))


@cache
def _layouts(seats: int) -> tuple[list[Row], list[Row], list[Row]]:
    hexes = list(islands(seats).hexes.values())
    north = [each for each in hexes if each.row <= _SPLIT_ROW]
    south = [each for each in hexes if each.row >= _SPLIT_ROW and each.name != "k22"]
    return _rows(hexes), _rows(north), _rows(south)


def _rows(hexes: Sequence[Hex]) -> list[Row]:
    west = min(each.across for each in hexes)
    rows = groupby(hexes, lambda each: each.row)
    return [[(2 * (each.across - west) + 2, each) for each in row] for _, row in rows]


def _lines(table: Table, rows: Sequence[Row]) -> list[str]:
    lines = []
    initials = letters()
    for row in rows:
        start, first = row[0]
        line = first.name[0].upper().rjust(start - 1)
        for start, each in row:
            cell = _cell(table, each, initials)
            # No two settlements touch, so a wide one can borrow the gaps beside it.
            line = line.ljust(start - (len(cell) - 3) // 2 if each.room else start) + cell
        lines.append(line)
    return lines


def _cell(table: Table, place: Hex, initials: Mapping[str, str]) -> str:
    if place.room:
        held = "".join(initials[kind] for kind in table.figures.get(place.name, ()))
        if table.stage == "figures" and len(held) < place.room:
            return f"({f'{place.label} {held}'.strip()})"
        return f"({held or ' '})"
    if table.stage == "figures":
        return " ~" if place.terrain == "sea" else " ."
    if place.name in table.laid:
        seat, name = table.laid[place.name]
        tile = TILES[name]
        return f"{'ABCD'[seat]}{_SIGNS.get(tile.family) or initials[tile.family].lower()}{tile.strength}"
    return f"~{place.column}" if place.terrain == "sea" else place.label
