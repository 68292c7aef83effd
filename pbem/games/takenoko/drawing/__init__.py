"""What Takenoko's templates call as `draw`."""

from pbem.games.takenoko.components import CARDS, EMPEROR_POINTS, IDLE_ROUNDS
from pbem.games.takenoko.drawing.lesson import LESSON, LESSON_HAND
from pbem.games.takenoko.drawing.looking import (
    bites,
    can_claim_all,
    cards,
    counted,
    growths,
    met_cards,
    targets,
)
from pbem.games.takenoko.drawing.pictures import cards_picture, garden_pictures, key_picture, plots_picture
from pbem.games.takenoko.drawing.sketch import card_lines, garden_sketch
from pbem.games.takenoko.legality import chip_places
from pbem.games.takenoko.shorthands import unplaced
from pbem.games.takenoko.wording import card_words, plot_words

__all__ = [
    "CARDS",
    "EMPEROR_POINTS",
    "IDLE_ROUNDS",
    "LESSON",
    "LESSON_HAND",
    "bites",
    "can_claim_all",
    "card_lines",
    "card_words",
    "cards",
    "cards_picture",
    "chip_places",
    "counted",
    "garden_pictures",
    "garden_sketch",
    "growths",
    "key_picture",
    "met_cards",
    "plot_words",
    "plots_picture",
    "targets",
    "unplaced",
]
