"""Lay out the map and the tiles as pictures. The artwork is in templates/games/samurai/sprites.j2."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from pbem.games import Label, Picture, Sprite
from pbem.games.pictures import Mark
from pbem.games.samurai.drawing.example import EXAMPLE, SHOWN
from pbem.games.samurai.islands import HEXES, Hex, islands
from pbem.games.samurai.names import tile_name
from pbem.games.samurai.state import Table, View
from pbem.games.samurai.tiles import TILES
from pbem.i18n import N_, _, cached_by_language

_HALF_HEX, _ROW, _MARGIN = 30, 52, 8
_OCEAN, _PAPER, _INK, _WHITE, _SEA_INK = "#1f4e6b", "#f4efe6", "#2a2520", "#ffffff", "#123f5c"
_FIGURES_AT = {1: ((0, -7),), 2: ((-14, -5), (14, -5)), 3: ((0, -17), (-15, 2), (15, 2))}
_FIGURE_SCALE = {1: 0.95, 2: 0.74, 3: 0.62}
# Translators: These name the parts of the map, on a banner with room for about 6 capitals.
_BANNERS = {"north": N_("NORTH"), "east": N_("EAST"), "west": N_("WEST")}


class Window(NamedTuple):
    """A window is a part of the map that fits a phone. Its edges are counted in half hexes and in rows."""

    name: str
    west: int
    east: int
    north: int
    south: int

    def shows(self, place: Hex, *, partly: bool = False) -> bool:
        return (
            self.west - 2 * partly <= place.across <= self.east + 2 * partly
            and self.north - partly <= place.row <= self.south + partly
        )

    def centre(self, place: Hex) -> tuple[int, int]:
        x = (place.across - self.west + 1) * _HALF_HEX + _MARGIN
        return x, (place.row - self.north) * _ROW + 35 + _MARGIN

    @property
    def size(self) -> tuple[int, int]:
        width = (self.east - self.west + 2) * _HALF_HEX + 2 * _MARGIN
        return width, (self.south - self.north) * _ROW + 70 + 2 * _MARGIN


# The windows overlap, so that every settlement appears in one of them with all its neighbours.
_EAST, _WEST = Window("east", 34, 55, 6, 16), Window("west", 17, 38, 11, 18)
_WINDOWS = {
    2: (Window("east", 37, 55, 6, 16), Window("west", 25, 43, 10, 16)),
    3: (_EAST, _WEST),
    4: (Window("north", 45, 66, 0, 8), _EAST, _WEST),
}


class Background:
    """This holds the background of one window, which is the same in every game, and draws a table on it."""

    def __init__(self, window: Window, hexes: Iterable[str]) -> None:
        self.window = window
        places = (HEXES[name] for name in hexes if window.shows(HEXES[name], partly=True))
        self._centres = {place: window.centre(place) for place in places}
        self._backdrop = _backdrop(window, list(self._centres))

    def picture(self, table: Table, fresh: Collection[str] = ()) -> Picture:
        marks: list[Mark] = []
        for place, (x, y) in self._centres.items():
            if place.name in fresh:
                marks.append(Sprite("fresh", x, y, (bool(place.room),)))
            if place.name in table.laid:
                marks += _tile(*table.laid[place.name], x, y, 1)
            elif place.room:
                marks += _settlement(table, place, x, y, is_named=self.window.shows(place))
        return Picture("samurai", *self.window.size, _OCEAN, tuple(marks), self._backdrop)


class MapPart(NamedTuple):
    name: str
    picture: Picture
    hexes: Collection[str]
    """No earlier part shows these hexes, so this part's alternative text describes them."""

    def among(self, names: Iterable[str]) -> list[str]:
        """Return those of `names` that this part describes, in reading order."""
        return list(filter(set(names).__contains__, self.hexes))


def map_parts(view: View) -> list[MapPart]:
    backgrounds = _backgrounds(view.seats)
    return [MapPart(each.window.name, each.picture(view, view.fresh), own) for each, own in backgrounds]


@cached_by_language(24)
def _backgrounds(seats: int) -> list[tuple[Background, list[str]]]:
    hexes, backgrounds = islands(seats).hexes, []
    seen: set[str] = set()
    for window in _WINDOWS[seats]:
        own = [name for name, place in hexes.items() if window.shows(place) and name not in seen]
        seen.update(own)
        backgrounds.append((Background(window, hexes), own))
    return backgrounds


def whole_map(view: View) -> Picture:
    return _whole_background(view.seats).picture(view, view.fresh)


@cache
def spots_on_whole_map(seats: int) -> dict[str, tuple[int, int, int]]:
    """Return the centre and the radius of each hex."""
    window = _whole_background(seats).window
    return {name: (*window.centre(place), _HALF_HEX) for name, place in islands(seats).hexes.items()}


@cache
def _whole_background(seats: int) -> Background:
    hexes = islands(seats).hexes
    columns, rows = [place.across for place in hexes.values()], [place.row for place in hexes.values()]
    return Background(Window("", min(columns), max(columns), min(rows), max(rows)), hexes)


@cache
def piece_picture(seat: int, name: str) -> Picture:
    """Return one tile or one figure, for a button."""
    figure: list[Mark] = [Sprite("ground", 34, 34, ("village",)), Sprite("figure", 34, 34, (name, 1.2))]
    marks = _tile(seat, name, 34, 34, 1) if name in TILES else figure
    return Picture("samurai", 68, 68, "transparent", tuple(marks))


def example_picture() -> Picture:
    return Background(Window("", 44, 56, 6, 10), SHOWN).picture(EXAMPLE)


def hand_picture(seat: int, tiles: Sequence[str]) -> Picture:
    return _tile_grid(seat, tiles, 5)


def tiles_picture(seat: int) -> Picture:
    return _tile_grid(seat, list(TILES), 6)


def _tile_grid(seat: int, tiles: Sequence[str], in_a_row: int) -> Picture:
    marks: list[Mark] = []
    for number, name in enumerate(tiles):
        x, y = 62 + 116 * (number % in_a_row), 46 + 116 * (number // in_a_row)
        marks += [*_tile(seat, name, x, y, 1.3), Label(str(tile_name(name)), x, y + 54, 25, _INK, 112)]
    rows = (len(tiles) - 1) // in_a_row + 1
    return Picture("samurai", 116 * in_a_row + 8, 116 * rows + 6, _PAPER, tuple(marks))


def _tile(seat: int, name: str, x: int, y: int, scale: float) -> list[Mark]:
    tile = TILES[name]
    strength = Label(str(tile.strength), x + round(13 * scale), y + 1, round(31 * scale), _WHITE)
    return [Sprite("tile", x, y, (seat, tile.family, scale)), *([strength] if tile.strength else [])]


def _settlement(table: Table, place: Hex, x: int, y: int, *, is_named: bool) -> list[Mark]:
    held = table.figures.get(place.name, ())
    if not held and table.stage in ("tiles", "over"):
        return [Sprite("emptied", x, y)]
    name = Label(place.label, x, y + 20, 18, _WHITE) if held else Label(place.label, x, y, 25, _WHITE)
    spots = _FIGURES_AT[place.room]
    figures = [
        Sprite("figure", x + dx, y + dy, (kind, _FIGURE_SCALE[place.room]))
        for kind, (dx, dy) in zip(held, spots, strict=False)
    ]
    return [*figures, name] if is_named else [*figures]


def _backdrop(window: Window, places: Sequence[Hex]) -> tuple[Mark, ...]:
    width, height = window.size
    waves = [(x + 60 * (y // 60 % 2), y) for y in range(30, height, 60) for x in range(20, width, 120)]
    marks: list[Mark] = [Sprite("wave", x, y) for x, y in waves]
    ashore = [place for place in places if place.terrain != "sea"]
    marks += [Sprite("ground", *window.centre(place), ("sea",)) for place in places if place.terrain == "sea"]
    marks += [Sprite("shore", *window.centre(place)) for place in ashore]
    marks += [Sprite("ground", *window.centre(place), (place.terrain,)) for place in ashore]
    # Hexes on the edge get no label, because a clipped name would read as that of another hex.
    for place in (place for place in places if not place.room and window.shows(place)):
        ink = _SEA_INK if place.terrain == "sea" else _INK
        marks.append(Label(place.label, *window.centre(place), 25, ink))
    if window.name:
        x, y = (width - 70, height - 32) if window.name == "west" else (70, 32)
        marks += [Sprite("banner", x, y), Label(_(_BANNERS[window.name]), x, y, 24, _INK, 96)]
    return tuple(marks)
