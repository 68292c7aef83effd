"""What a seat can work out about the pile, the decks and the other hands."""

from collections import Counter
from collections.abc import Iterable
from math import comb

from pbem.games.takenoko.components import PLOTS, deck_of
from pbem.games.takenoko.state import View


def unseen_cards(view: View, deck: str) -> Counter[str]:
    """In the deck or in another hand."""
    seen = [*view.hand.values(), *(name for store in view.stores for name in store.claimed)]
    return Counter(deck_of(deck)) - Counter(seen)


def unplaced_plots(view: View) -> Counter[str]:
    """A chip looks like a printed improvement, so this can be wrong about those, but never about colours."""
    left = Counter(PLOTS)
    for plot in sorted(view.garden.plots.values(), key=lambda plot: plot.improvement):
        name = f"{plot.colour}-{plot.improvement}"
        alike = (each for each in (name, *PLOTS) if left[each] > 0 and each.startswith(plot.colour))
        left[next(alike, name)] -= 1
    return +left


def best_of_three(worths: Iterable[tuple[float, int]]) -> float:
    """The mean of the best among three drawn, from each kind's worth and number."""
    ranked = sorted(worths, reverse=True)
    left = sum(copies for _, copies in ranked)
    drawn = min(left, 3)
    draws, mean = comb(left, drawn), 0.0
    for worth, copies in ranked:
        mean += worth * (comb(left, drawn) - comb(left - copies, drawn)) / draws
        left -= copies
    return mean
