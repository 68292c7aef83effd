"""Draw the garden and the cards in ASCII."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from pbem.games.takenoko.cells import POND, across, edge, neighbours, row
from pbem.games.takenoko.drawing.summaries import HeldCard
from pbem.games.takenoko.garden import Garden, Plot

_WIDEST = 78
_CARD_WIDTH = 15
# For each cell width, these draw an edge that rises to the right and an edge that falls.
_SLOPES = {8: (".-'", "'-."), 6: (".'", "'.")}
_BARE = 5


class Sketch(NamedTuple):
    lines: list[str]
    has_edges: bool


class _Canvas:
    def __init__(self) -> None:
        self._texts: list[tuple[int, int, str]] = []

    def write(self, x: int, y: int, text: str) -> None:
        if text:
            self._texts.append((x, y, text))

    def centre(self, x: int, y: int, text: str) -> None:
        self.write(x - len(text) // 2, y, text)

    def lines(self) -> list[str]:
        xs, ys, _ = zip(*self._texts, strict=True)
        left, width = min(xs), max(xs) - min(xs)
        rows = {y: [" "] * width for y in range(min(ys), max(ys) + 1)}
        for x, y, text in self._texts:
            rows[y][x - left : x - left + len(text)] = text
        return ["".join(each).rstrip() for each in rows.values()]


def code(plot: Plot) -> str:
    return f"{plot.colour[0].upper()}{plot.height if plot.is_watered else '-'}{plot.improvement[:1]}"


@lru_cache(maxsize=128)
def garden_sketch(garden: Garden, *, with_places: bool = True) -> Sketch:
    """Draw the garden with the widest cells that fit. The widest gardens have no room for edges."""
    places = garden.free_places() if with_places else []
    for width in (*_SLOPES, _BARE):
        lines = _lines(garden, places, width)
        if (room := _WIDEST - max(map(len, lines))) >= 0:
            break
    return Sketch([" " * min(room, 2) + line for line in lines], width in _SLOPES)


def _lines(garden: Garden, places: Sequence[int], width: int) -> list[str]:
    canvas = _Canvas()
    for cell in (*places, POND, *garden.plots):
        x, y = across(cell) * width // 2, row(cell) * 3
        figures = "@" * (garden.panda == cell) + "&" * (garden.gardener == cell)
        what = "( )" if cell in places else "pond" if cell == POND else code(garden.plots[cell])
        if width == _BARE:
            words = [str(cell), what, figures]
        elif cell in places:
            words = [f"({cell})"]
        else:
            words = [f"{cell}{' ' * (width == 8 and bool(figures))}{figures}", what]
            _outline(canvas, garden, cell, x, y, width)
        for line, word in enumerate(words):
            canvas.centre(x, y + line, word)
    return canvas.lines()


def _outline(canvas: _Canvas, garden: Garden, cell: int, x: int, y: int, width: int) -> None:
    (rising, falling), half = _SLOPES[width], width // 2
    east, south_east, south_west, west, north_west, north_east = neighbours(cell)
    for other, dx, dy, mark in (
        *((east, half, line, ":") for line in (0, 1)),
        *((west, -half, line, ":") for line in (0, 1)),
        (north_west, 1 - half, -1, rising),
        (north_east, 1, -1, falling),
        (south_west, 1 - half, 2, falling),
        (south_east, 1, 2, rising),
    ):
        canvas.write(x + dx, y + dy, "#" * len(mark) if edge(cell, other) in garden.channels else mark)


def card_lines(hand: Sequence[HeldCard]) -> list[str]:
    """Draw the cards side by side. Shapes use the garden's lattice, so a diamond is not shown mirrored."""
    canvas = _Canvas()
    for at, (number, card, _, is_met) in enumerate(hand):
        x, letters = at * _CARD_WIDTH, [colour[0].upper() for colour in card.colours]
        for line, side in product(range(4), (-7, 8)):
            canvas.write(x + side, line, "|")
        canvas.centre(x, 0, f"Card {number}: {'MET' if is_met else f'{card.points} pts'}")
        if card.deck == "plot":
            for (q, r), letter in zip(card.shape, letters, strict=True):
                canvas.write(x + 2 * q + r, r + 1, letter)
        elif card.deck == "gardener":
            stalks = [f"{letter}{card.height}{(card.improvement or '')[:1]}" for letter in letters]
            canvas.centre(x, 1, "grown")
            canvas.centre(x, 2, " ".join(stalks))
        else:
            canvas.centre(x, 1, "eaten")
            canvas.centre(x, 2, " ".join(letters))
    return [f"  {line}" for line in canvas.lines()]
