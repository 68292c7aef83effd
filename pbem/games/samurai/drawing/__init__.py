"""Samurai's templates get this package as `draw`."""

from pbem.games.samurai.drawing.pictures import example_picture, hand_picture, map_parts, tiles_picture
from pbem.games.samurai.drawing.sketch import example_lines, map_lines
from pbem.games.samurai.drawing.summaries import by_family, contests, examples, places_of, ranked, sample_turn
from pbem.games.samurai.islands import HEXES
from pbem.games.samurai.scoring import leaders, merits, reason_to_end
from pbem.games.samurai.tiles import KINDS, TILES

__all__ = [
    "HEXES",
    "KINDS",
    "TILES",
    "by_family",
    "contests",
    "example_lines",
    "example_picture",
    "examples",
    "hand_picture",
    "leaders",
    "map_lines",
    "map_parts",
    "merits",
    "places_of",
    "ranked",
    "reason_to_end",
    "sample_turn",
    "tiles_picture",
]
