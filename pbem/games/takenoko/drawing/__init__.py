"""Takenoko's templates get this package as `draw`."""

from pbem.games.takenoko.components import CARDS, IDLE_ROUNDS
from pbem.games.takenoko.descriptions import counted
from pbem.games.takenoko.drawing.example import EXAMPLE, EXAMPLE_HAND
from pbem.games.takenoko.drawing.pictures import cards_picture, garden_pictures, key_picture, plots_picture
from pbem.games.takenoko.drawing.sketch import card_lines, garden_sketch
from pbem.games.takenoko.drawing.summaries import (
    bites,
    can_claim_all,
    cards,
    growths,
    met_cards,
    sample_ranking,
    targets,
    ties,
    within_reach,
)
from pbem.games.takenoko.legality import chip_places
from pbem.games.takenoko.names import card_words, letters, name_of, plot_words
from pbem.games.takenoko.reading.shorthands import unplaced

__all__ = [
    "CARDS",
    "EXAMPLE",
    "EXAMPLE_HAND",
    "IDLE_ROUNDS",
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
    "letters",
    "met_cards",
    "name_of",
    "plot_words",
    "plots_picture",
    "sample_ranking",
    "targets",
    "ties",
    "unplaced",
    "within_reach",
]
