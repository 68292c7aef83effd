"""The rulebook explains the game with this small garden and this hand."""

from pbem.games.takenoko.components import CARDS
from pbem.games.takenoko.drawing.summaries import HeldCard
from pbem.games.takenoko.garden import Garden, Plot

EXAMPLE = Garden(
    plots={
        1: Plot("green", "", 2, True),
        2: Plot("green", "fertilizer", 2, True),
        3: Plot("pink", "enclosure", 1, True),
        6: Plot("yellow", "fertilizer", 3, True),
        7: Plot("yellow", "watershed", 1, True),
        8: Plot("green"),
    },
    channels=((1, 2),),
    panda=6,
    gardener=0,
)
EXAMPLE_HAND = [
    HeldCard(number, CARDS[name], "")
    for number, name in enumerate(("plot-triangle-green", "gardener-green-fertilizer", "panda-yellow"), 1)
]
