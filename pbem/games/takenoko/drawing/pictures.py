"""Lay out the garden, plots and cards as pictures. The artwork is in templates/games/takenoko/sprites.j2."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbem.games import Label, Picture, Sprite
from pbem.games.pictures import Mark
from pbem.games.takenoko.cells import POND, Edge, across, neighbours, row
from pbem.games.takenoko.components import IMPROVEMENTS, Card
from pbem.games.takenoko.drawing.summaries import HeldCard
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.names import letters, name_of
from pbem.i18n import _, cached_by_language, ngettext, pgettext

_LAWN, _PAPER, _INK, _FAINT, _WHITE = "#2f5d46", "#f4efe6", "#2a2520", "#cfe3d2", "#ffffff"
_FULL_SIZE = 120
_SIZES = {11: 120, 13: 102, 17: 80}
"""Each key is a garden's greatest width in half cells, and its value is the cell size that fits a phone."""
_MARGIN = 12


class Layout(NamedTuple):
    cell_size: int
    width: int
    height: int
    centres: dict[int, tuple[int, int]]


@cached_by_language(128)
def garden_pictures(
    garden: Garden, *, with_places: bool = True, with_ditches: bool = True
) -> tuple[Picture, ...]:
    """Return a picture cropped to the garden, or two halves if it is too wide for a phone."""
    places = garden.free_places() if with_places else []
    ditches = garden.free_edges() if with_ditches else []
    (west, east), widest = _span(garden, places), max(_SIZES) - 1
    if east - west <= widest:
        return (_garden(garden, places, ditches, west, east),)
    return tuple(_garden(garden, places, ditches, start, start + widest) for start in (west, east - widest))


def whole_garden(garden: Garden, *, with_places: bool) -> Picture:
    places = garden.free_places() if with_places else []
    return _garden(garden, places, garden.free_edges(), *_span(garden, places))


def whole_layout(garden: Garden, *, with_places: bool) -> Layout:
    """Return where the cells lie in the picture that `whole_garden` gives."""
    places = garden.free_places() if with_places else []
    return _layout(garden, places, *_span(garden, places))


def _span(garden: Garden, places: Sequence[int]) -> tuple[int, int]:
    columns = [across(cell) for cell in (POND, *garden.plots, *places)]
    return min(columns), max(columns)


def _layout(garden: Garden, places: Sequence[int], west: int, east: int) -> Layout:
    size = next((size for fits, size in _SIZES.items() if east - west < fits), _FULL_SIZE)
    cells = [cell for cell in (*places, POND, *garden.plots) if west - 1 <= across(cell) <= east + 1]
    north, south = min(map(row, cells)), max(map(row, cells))
    width = max((east - west + 2) * size // 2 + 2 * _MARGIN, 560)
    top = round(size * 0.58) + _MARGIN
    centres = {
        cell: (
            width // 2 + (2 * across(cell) - west - east) * size // 4,
            top + round((row(cell) - north) * size * 0.866),
        )
        for cell in cells
    }
    return Layout(size, width, 2 * top + round((south - north) * size * 0.866), centres)


def _garden(garden: Garden, places: Sequence[int], ditches: Sequence[Edge], west: int, east: int) -> Picture:
    size, width, height, at = _layout(garden, places, west, east)
    scale = size / _FULL_SIZE
    marks: list[Mark] = [Sprite("path", x, y, (scale,)) for cell, (x, y) in at.items() if cell not in places]
    for cell, (x, y) in at.items():
        if cell in places:
            marks += [Sprite("place", x, y, (scale,)), Label(str(cell), x, y, round(38 * scale), _FAINT)]
        elif cell == POND:
            marks.append(Sprite("pond", x, y, (scale,)))
        else:
            marks += _plot(garden.plots[cell], x, y, scale)
    for sprite, edges in (("ditch", ditches), ("channel", garden.channels)):
        for one, other in (each for each in edges if set(each) <= set(at)):
            (x1, y1), (x2, y2) = at[one], at[other]
            direction = neighbours(one).index(other) % 3
            marks.append(Sprite(sprite, (x1 + x2) // 2, (y1 + y2) // 2, (direction, scale)))
    marks += _figures(garden, at, scale)
    for cell, (x, y) in at.items():
        if cell not in places:
            marks.append(Label(str(cell), x, y - round(42 * scale), round(36 * scale), _INK))
    # Drop the labels on the edge, because a clipped number would read as that of another cell.
    marks = [mark for mark in marks if isinstance(mark, Sprite) or size // 2 <= mark.x <= width - size // 2]
    return Picture("takenoko", width, height, _LAWN, tuple(marks))


def _plot(plot: Plot, x: int, y: int, scale: float) -> list[Mark]:
    words = f"{letters()[plot.colour]}{plot.height if plot.is_watered else '-'}"
    return [
        Sprite("plot", x, y, (plot.colour, plot.is_watered, scale)),
        Sprite(
            "stalk" if plot.is_watered else "dry", x - round(38 * scale), y, (plot.colour, plot.height, scale)
        ),
        *([Sprite("badge", x + round(36 * scale), y, (plot.improvement, scale))] if plot.improvement else []),
        Label(words, x, y + round(42 * scale), round(32 * scale), _INK),
    ]


def _figures(garden: Garden, at: dict[int, tuple[int, int]], scale: float) -> Iterator[Mark]:
    is_shared = garden.panda == garden.gardener
    for name, cell, side in (("gardener", garden.gardener, 1), ("panda", garden.panda, -1)):
        if cell in at:
            shift = side * is_shared * (24 if cell == POND else 13) - 2
            yield Sprite(name, at[cell][0] + round(shift * scale), at[cell][1], (scale,))


def plots_picture(names: Sequence[str]) -> Picture:
    marks: list[Mark] = []
    for number, name in enumerate(names):
        plot, x = Plot.named(name), 120 + 232 * number
        marks += [
            Sprite("plot", x, 80, (plot.colour, True, 1)),
            Label(str(name_of(plot.colour)), x, 168, 28, _INK, 224),
        ]
        # Translators: This label under a plot says that it has no improvement.
        improvement = str(name_of(plot.improvement)) or pgettext("picture", "plain")
        marks.append(Label(improvement, x, 198, 28, _INK, 224))
        if plot.improvement:
            marks.append(Sprite("badge", x, 80, (plot.improvement, 1.6)))
    return Picture("takenoko", 232 * len(names) + 8, 222, _PAPER, tuple(marks))


@cached_by_language(8)
def key_picture() -> Picture:
    entries = [
        *(("badge", (kind, 1.2), str(name_of(kind))) for kind in IMPROVEMENTS),
        # Translators: These three label signs: a dry plot, a channel, and an edge on which one can be laid.
        # Each has room for about 10 letters, and shrinks beyond that.
        ("dry", ("green", 0, 1.2), pgettext("picture", "dry")),
        ("channel", (0, 0.7), pgettext("picture", "channel")),
        ("ditch", (0, 0.7), pgettext("picture", "room for one")),
    ]
    marks: list[Mark] = []
    left = 2
    for width, (sprite, args, words) in zip((120, 116, 130, 92, 108, 142), entries, strict=True):
        x, left = left + width // 2, left + width
        marks += [Sprite(sprite, x, 36, args), Label(words, x, 82, 23, _INK, width - 8)]
    return Picture("takenoko", 712, 102, _PAPER, tuple(marks))


def cards_picture(hand: Sequence[HeldCard], room: int = 0) -> Picture:
    """Lay the cards side by side. With room for more cards, a phone shows each of them smaller."""
    room = max(room, len(hand))
    marks: list[Mark] = []
    for at, (number, card, _lack, is_met) in enumerate(hand):
        x = 75 + 142 * at + 71 * (room - len(hand))
        title = _("Card %(number)s") % {"number": number}
        marks += [Sprite("card", x, 108, (card.deck, is_met)), Label(title, x, 27, 25, _WHITE, 120)]
        marks += _card_marks(card, x, 108)
        points = ngettext("%(num)s point", "%(num)s points", card.points)
        # Translators: The points of a card whose goal is reached. There is room for about 11 letters.
        worth = _("%(num)s - met!") if is_met else points
        marks.append(Label(worth % {"num": card.points}, x, 188, 25, _INK, 120))
    return Picture("takenoko", 142 * room + 8, 216, _PAPER, tuple(marks))


def _card_marks(card: Card, x: int, y: int) -> Iterator[Mark]:
    signs = [letters()[colour] for colour in card.colours]
    if card.deck == "plot":
        spots = [((2 * q + r) * 20, r * 35) for q, r in card.shape]
        middle = [(min(axis) + max(axis)) // 2 for axis in zip(*spots, strict=True)]
        for (dx, dy), colour, letter in zip(spots, card.colours, signs, strict=True):
            spot = x + dx - middle[0], y + dy - middle[1]
            yield from (Sprite("plot", *spot, (colour, True, 1 / 3)), Label(letter, *spot, 24, _INK))
        return
    columns = len(signs) + bool(card.improvement)
    lefts = [x + (2 * at - columns + 1) * (15 if columns > 3 else 20) for at in range(columns)]
    for left, colour, letter in zip(lefts, card.colours, signs, strict=False):
        if card.deck == "gardener":
            yield Sprite("stalk", left, y - 16, (colour, card.height, 1.1))
        else:
            yield Sprite("section", left, y + 14, (colour,))
        yield Label(f"{letter}{card.height or ''}", left, y + 44, 23, _INK)
    if card.deck == "panda":
        yield Sprite("panda", x, y - 30, (0.9,))
    elif card.improvement:
        yield Sprite("badge", lefts[-1] + 4, y - 8, (card.improvement, 1.2))
