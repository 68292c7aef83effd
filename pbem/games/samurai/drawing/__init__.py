"""Samurai's templates get this package as `draw`."""

from pbem.games.samurai.drawing.pictures import example_picture, hand_picture, map_parts, tiles_picture
from pbem.games.samurai.drawing.prospects import (
    figures_beside,
    leads_gained,
    prospects,
    spent,
    tradable,
    wished,
)
from pbem.games.samurai.drawing.sketch import example_lines, map_lines
from pbem.games.samurai.drawing.summaries import (
    by_family,
    contests,
    examples,
    places_for,
    places_of,
    playable,
    played,
    ranked,
    sample_turn,
)
from pbem.games.samurai.islands import HEXES
from pbem.games.samurai.names import place_name, tile_name
from pbem.games.samurai.scoring import leaders, merits, reason_to_end, tie_breaks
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
    "figures_beside",
    "hand_picture",
    "leaders",
    "leads_gained",
    "map_lines",
    "map_parts",
    "merits",
    "place_name",
    "places_for",
    "places_of",
    "playable",
    "played",
    "prospects",
    "ranked",
    "reason_to_end",
    "sample_turn",
    "spent",
    "tie_breaks",
    "tile_name",
    "tiles_picture",
    "tradable",
    "wished",
]
