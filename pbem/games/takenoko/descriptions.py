"""Say what a card still lacks, for refusals and for mails."""

from collections.abc import Sequence

from pbem.games.takenoko.components import Card
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.names import name_of
from pbem.games.takenoko.objectives import best_site, has_mirror_image, stalks, uneaten
from pbem.i18n import N_
from pbem.wording import Wording, all_of, sentences, worded


def counted(things: Sequence[str]) -> list[Wording]:
    """Count equal things together, as in "2 green" and "1 pink"."""
    # Translators: The thing is a colour, deck or improvement, in the singular. "2 x green" will do.
    message = N_("%(count)s %(thing)s")
    return [worded(message, count=things.count(each), thing=name_of(each)) for each in dict.fromkeys(things)]


def lack_words(card: Card, garden: Garden, eaten: Sequence[str]) -> Wording:
    if card.deck == "panda":
        # Translators: The sections are a list like "1 green and 2 pink".
        return worded(N_("You lack %(sections)s."), sections=all_of(counted(uneaten(card, eaten))))
    if card.deck == "gardener":
        return _lacking_stalks(card, garden)
    mirrored = worded(N_("The garden has its mirror image, which does not count."))
    return sentences(_lacking_plots(card, garden), mirrored if has_mirror_image(card, garden) else None)


def _lacking_plots(card: Card, garden: Garden) -> Wording:
    site = best_site(card, garden)
    if site is None:
        return worded(N_("No plot in the garden fits it yet."))
    free = garden.free_places()
    # Translators: These three are items of the list in "... and still needs ...". A cell is a number.
    now, later = N_("%(colour)s on %(cell)s"), N_("%(colour)s on %(cell)s (not a free place yet)")
    needs = [
        worded(now if cell in free else later, colour=name_of(colour), cell=cell)
        for cell, colour in site.missing
    ]
    if site.dry:
        needs.append(worded(N_("water for %(cells)s"), cells=all_of(site.dry)))
    return worded(
        # Translators: The cells are numbers, and the needs are like "green on 8 and water for 7".
        N_("The best start is on %(cells)s, and still needs %(needs)s."),
        cells=all_of(sorted(site.ready + site.dry)),
        needs=all_of(needs),
    )


def _lacking_stalks(card: Card, garden: Garden) -> Wording:
    nearest = stalks(card, garden)[: len(card.colours)]
    if not nearest:
        plots = garden.plots.items()
        bare = sorted(cell for cell, plot in plots if plot.takes_chip and plot.colour in card.colours)
        if not bare:
            return worded(N_("There is no such plot yet."))
        return worded(N_("There is no such plot yet; a chip would fit on %(cells)s."), cells=all_of(bare))
    heights = all_of(_height(cell, garden.plots[cell]) for cell in nearest)
    if short := len(card.colours) - len(nearest):
        # Translators: The plots are a list like "plot 1 (2 high) and plot 8 (dry)".
        message = N_("So far the garden has %(plots)s. Plots still to place: %(count)s.")
        return worded(message, plots=heights, count=short)
    return worded(N_("So far the garden has %(plots)s."), plots=heights)


def _height(cell: int, plot: Plot) -> Wording:
    if not plot.is_watered:
        return worded(N_("plot %(cell)s (dry)"), cell=cell)
    if not plot.height:
        return worded(N_("plot %(cell)s (no bamboo)"), cell=cell)
    return worded(N_("plot %(cell)s (%(height)s high)"), cell=cell, height=plot.height)
