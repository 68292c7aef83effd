"""Draw the garden and the cards in ASCII."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from pbem.games.takenoko.cells import POND, across, edge, neighbours, row
from pbem.games.takenoko.drawing.summaries import HeldCard
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.names import letters
from pbem.i18n import _, cached_by_language, pgettext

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
        xs, ys, _texts = zip(*self._texts, strict=True)
        left, width = min(xs), max(xs) - min(xs)
        rows = {y: [" "] * width for y in range(min(ys), max(ys) + 1)}
        for x, y, text in self._texts:
            rows[y][x - left : x - left + len(text)] = text
        return ["".join(each).rstrip() for each in rows.values()]


def code(plot: Plot) -> str:
    signs = letters()
    return f"{signs[plot.colour]}{plot.height if plot.is_watered else '-'}{signs[plot.improvement]}"


@cached_by_language(128)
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
    # Translators: This stands in a cell of the text board, and is cut after 5 letters.
    pond = pgettext("text board", "pond")[:_BARE]
    for cell in (*places, POND, *garden.plots):
        x, y = across(cell) * width // 2, row(cell) * 3
        figures = "@" * (garden.panda == cell) + "&" * (garden.gardener == cell)
        what = "( )" if cell in places else pond if cell == POND else code(garden.plots[cell])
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
    canvas, signs, room = _Canvas(), letters(), _CARD_WIDTH - 1
    for at, (number, card, _lack, is_met) in enumerate(hand):
        x, colours = at * _CARD_WIDTH, [signs[colour] for colour in card.colours]
        for line, side in product(range(4), (-7, 8)):
            canvas.write(x + side, line, "|")
        # Translators: These head a card in the text, and are cut after 14 characters. The number can have
        # two digits, and the points are 2 to 8. A card is met when its goal is reached.
        title = _("Card %(number)s: MET") if is_met else _("Card %(number)s: %(points)s pts")
        canvas.centre(x, 0, (title % {"number": number, "points": card.points})[:room])
        if card.deck == "plot":
            for (q, r), letter in zip(card.shape, colours, strict=True):
                canvas.write(x + 2 * q + r, r + 1, letter)
        elif card.deck == "gardener":
            stalks = [f"{letter}{card.height}{signs[card.improvement or '']}" for letter in colours]
            # Translators: This and "eaten" say what bamboo a card asks for, in 13 letters at most.
            canvas.centre(x, 1, pgettext("on a card", "grown")[:room])
            canvas.centre(x, 2, " ".join(stalks))
        else:
            canvas.centre(x, 1, pgettext("on a card", "eaten")[:room])
            canvas.centre(x, 2, " ".join(colours))
    return [f"  {line}" for line in canvas.lines()]
