"""Work out what a seat can know about the pile, the decks and the other hands."""

from collections import Counter
from collections.abc import Iterable
from math import comb

from pbem.games.takenoko.components import PLOTS, deck_of
from pbem.games.takenoko.state import View


def unseen_cards(view: View, deck: str) -> Counter[str]:
    """Count the cards that are in the deck or in another seat's hand."""
    seen = [*view.hand.values(), *(name for store in view.stores for name in store.claimed)]
    return Counter(deck_of(deck)) - Counter(seen)


def unplaced_plots(view: View) -> Counter[str]:
    """Count the plots not yet placed. Colours are exact, but a chip can pass for a printed improvement."""
    left = Counter(PLOTS)
    for plot in sorted(view.garden.plots.values(), key=lambda plot: plot.improvement):
        name = f"{plot.colour}-{plot.improvement}"
        alike = (each for each in (name, *PLOTS) if left[each] > 0 and each.startswith(plot.colour))
        left[next(alike, name)] -= 1
    return +left


def best_of_three(values: Iterable[tuple[float, int]]) -> float:
    """Return the expected value of the best of three draws, given each kind's value and number of copies."""
    ranked = sorted(values, reverse=True)
    left = sum(copies for _, copies in ranked)
    drawn = min(left, 3)
    draws, mean = comb(left, drawn), 0.0
    for value, copies in ranked:
        mean += value * (comb(left, drawn) - comb(left - copies, drawn)) / draws
        left -= copies
    return mean
