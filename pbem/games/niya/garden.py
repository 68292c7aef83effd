"""This module defines the tiles, the cells and the winning shapes."""

from pbem.i18n import N_
from pbem.wording import Wording, worded

PLANTS = {"M": "maple", "C": "cherry", "P": "pine", "I": "iris"}
SYMBOLS = {"s": "sun", "f": "flag", "b": "bird", "r": "rain"}
TILES = tuple(plant + symbol for plant in PLANTS for symbol in SYMBOLS)

CELLS = tuple(column + row for row in "1234" for column in "abcd")
"""The cells are listed row by row. A "place" is an index into this tuple."""
BORDER = frozenset(place for place, cell in enumerate(CELLS) if cell[0] in "ad" or cell[1] in "14")

SHAPES = (
    *(("row", frozenset(range(first, first + 4))) for first in (0, 4, 8, 12)),
    *(("column", frozenset(range(first, 16, 4))) for first in range(4)),
    ("diagonal", frozenset((0, 5, 10, 15))),
    ("diagonal", frozenset((3, 6, 9, 12))),
    *(("square", frozenset((top, top + 1, top + 4, top + 5))) for top in range(11) if top % 4 < 3),
)
NAMES = {
    # Translators: The four plants and four symbols have no article. Keep each to 8 letters for the board.
    "maple": N_("maple"),
    "cherry": N_("cherry"),
    "pine": N_("pine"),
    "iris": N_("iris"),
    "sun": N_("sun"),
    # Translators: In the published game this is a tanzaku, a strip of paper for a poem.
    "flag": N_("flag"),
    "bird": N_("bird"),
    "rain": N_("rain"),
}


def matches(tile: str, other: str) -> bool:
    return tile[0] == other[0] or tile[1] == other[1]


def tile_name(tile: str) -> Wording:
    plant, symbol = Wording(NAMES[PLANTS[tile[0]]]), Wording(NAMES[SYMBOLS[tile[1]]])
    # Translators: This is a tile within a sentence, as its subject or object.
    return worded(N_("the %(plant)s and %(symbol)s"), plant=plant, symbol=symbol)
