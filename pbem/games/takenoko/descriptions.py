"""Describe cards and plots in words, for refusals and for mails."""

from collections.abc import Sequence

from pbem.games.takenoko.components import Card
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.objectives import best_site, has_mirror_image, stalks, uneaten
from pbem.spelling import listed


def plot_words(name: str) -> str:
    plot = Plot.named(name)
    return f"a {plot.colour} with {plot.improvement}" if plot.improvement else f"a plain {plot.colour}"


def card_words(card: Card) -> str:
    colours, count = listed(dict.fromkeys(card.colours)), len(card.colours)
    if card.deck == "plot":
        return f"a {colours} {card.name.split('-')[1]} of watered plots"
    if card.deck == "panda":
        return "one eaten section of each colour" if count == 3 else f"two eaten {colours} sections"
    if count > 1:
        return f"{count} {colours} stalks exactly {card.height} high"
    return f"a {colours} stalk {card.height} high with {card.improvement or 'no improvement'}"


def lack_words(card: Card, garden: Garden, eaten: Sequence[str]) -> str:
    """Return a sentence that says what an unmet card still lacks."""
    if card.deck == "panda":
        lacking = uneaten(card, eaten)
        return f"You lack {listed(f'{lacking.count(each)} {each}' for each in dict.fromkeys(lacking))}."
    return _lacking_plots(card, garden) if card.deck == "plot" else _lacking_stalks(card, garden)


def _lacking_plots(card: Card, garden: Garden) -> str:
    site = best_site(card, garden)
    note = " The garden has its mirror image, which does not count." * has_mirror_image(card, garden)
    if site is None:
        return f"No plot in the garden would fit into it yet.{note}"
    free = garden.free_places()
    needs = [
        f"{colour} on {cell}{' (not a free place yet)' * (cell not in free)}" for cell, colour in site.missing
    ]
    needs += [f"water for {listed(site.dry)}"] if site.dry else []
    start = listed(sorted(site.ready + site.dry))
    return f"The best start is on {start}, and still needs {listed(needs)}.{note}"


def _lacking_stalks(card: Card, garden: Garden) -> str:
    nearest = {cell: garden.plots[cell] for cell in stalks(card, garden)[: len(card.colours)]}
    heights = [
        f"{cell} is {(f'{plot.height} high' if plot.height else 'bare') if plot.is_watered else 'dry'}"
        for cell, plot in nearest.items()
    ]
    short = len(card.colours) - len(nearest)
    if not nearest:
        bare = [
            cell for cell, plot in garden.plots.items() if plot.takes_chip and plot.colour in card.colours
        ]
        return f"There is no such plot yet{f'; a chip would fit on {listed(sorted(bare))}' if bare else ''}."
    return f"So far plot {listed(heights)}{f', and {short} more must be placed' if short else ''}."
