"""What Samurai's templates call as `draw`."""

from pbem.games.samurai.drawing.pictures import hand_picture, lesson_picture, pieces, tiles_picture
from pbem.games.samurai.drawing.sketch import lesson_lines, map_lines
from pbem.games.samurai.drawing.sums import contests, examples, ranked, sample_turn, standing_in, tally
from pbem.games.samurai.islands import HEXES
from pbem.games.samurai.scoring import MOST_ASIDE, leaders, merits, reason_to_end
from pbem.games.samurai.tiles import KINDS, TILES, spoken

__all__ = [
    "HEXES",
    "KINDS",
    "MOST_ASIDE",
    "TILES",
    "contests",
    "examples",
    "hand_picture",
    "leaders",
    "lesson_lines",
    "lesson_picture",
    "map_lines",
    "merits",
    "pieces",
    "ranked",
    "reason_to_end",
    "sample_turn",
    "spoken",
    "standing_in",
    "tally",
    "tiles_picture",
]
