"""Decide whether a card is met, and what it still lacks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations
from typing import NamedTuple

from pbem.games.takenoko.cells import CELL_AT, POINTS, POND, Point, neighbours
from pbem.games.takenoko.components import CARDS, Card
from pbem.games.takenoko.garden import Garden
from pbem.games.tuples import without


class Site(NamedTuple):
    """A site is a place in the garden where a card's shape stands, or could be completed."""

    ready: tuple[int, ...]
    dry: tuple[int, ...]
    missing: tuple[tuple[int, str], ...]
    """These cells are empty, and each is paired with the colour that it needs."""

    @property
    def steps_away(self) -> int:
        return len(self.dry) + 2 * len(self.missing)


def is_met(card: Card, garden: Garden, eaten: Sequence[str]) -> bool:
    if card.deck == "plot":
        site = best_site(card, garden)
        return site is not None and not site.steps_away
    if card.deck == "gardener":
        grown = sum(garden.plots[cell].height == card.height for cell in stalks(card, garden))
        return grown >= len(card.colours)
    return not uneaten(card, eaten)


def claimable(hand: Iterable[str], garden: Garden, eaten: Sequence[str]) -> list[str]:
    """List the cards that can be claimed together. Of the panda cards, choose the set worth most."""
    met = [CARDS[name] for name in hand if is_met(CARDS[name], garden, eaten)]
    panda_cards = [card for card in met if card.deck == "panda"]
    if not panda_cards:
        return [card.name for card in met]
    subsets = (each for size in range(len(panda_cards) + 1) for each in combinations(panda_cards, size))
    paid = (each for each in subsets if Counter(c for card in each for c in card.colours) <= Counter(eaten))
    best = max(paid, key=lambda subset: (sum(card.points for card in subset), len(subset)))
    return [card.name for card in (*(card for card in met if card not in panda_cards), *best)]


def uneaten(card: Card, eaten: Sequence[str]) -> list[str]:
    lacking = list(card.colours)
    for colour in eaten:
        if colour in lacking:
            lacking.remove(colour)
    return lacking


def after_paying(card: Card, eaten: tuple[str, ...]) -> tuple[str, ...]:
    """Return the eaten sections that remain after a claim. Only a panda card costs any."""
    return reduce(without, card.colours, eaten) if card.deck == "panda" else eaten


def stalks(card: Card, garden: Garden) -> list[int]:
    """List the plots that could serve a gardener card, those nearest to its height first."""
    fitting = (
        (abs(plot.height - card.height), not plot.is_watered, cell)
        for cell, plot in garden.plots.items()
        if plot.colour == card.colours[0] and card.improvement in (None, plot.improvement)
    )
    return [cell for *_, cell in sorted(fitting)]


def best_site(card: Card, garden: Garden, *, mirrored: bool = False) -> Site | None:
    """Return the site nearest to completion, among those that already have a plot."""
    ground = tuple((cell, plot.colour, plot.is_watered) for cell, plot in garden.plots.items())
    return _best_site(card, ground, mirrored)


def whole_sites(card: Card, garden: Garden) -> list[tuple[int, ...]]:
    """List the cells of each site where all the card's plots lie, whether they are watered or dry."""
    colour_at = {POINTS[cell]: plot.colour for cell, plot in garden.plots.items()}
    sites = {
        tuple(sorted(CELL_AT[q + dq, r + dr] for (dq, dr), _ in layout))
        for (q, r), colour in colour_at.items()
        for layout in layouts(card, colour, False)
        if all(colour_at.get((q + dq, r + dr)) == need for (dq, dr), need in layout)
    }
    return sorted(sites)


def has_mirror_image(card: Card, garden: Garden) -> bool:
    """Return whether the garden has the card's shape mirrored, in a way that no rotation can give."""
    if layouts(card, card.colours[0], True) == layouts(card, card.colours[0], False):
        return False
    site = best_site(card, garden, mirrored=True)
    return site is not None and not site.steps_away


@lru_cache(maxsize=512)
def _best_site(card: Card, ground: tuple[tuple[int, str, bool], ...], mirrored: bool) -> Site | None:
    colour_of = {cell: colour for cell, colour, _ in ground} | {POND: "water"}
    watered = {cell for cell, _, is_watered in ground if is_watered}
    sites, nearest = [], 2 * len(card.shape)
    for anchor, colour, _ in ground:
        q, r = POINTS[anchor]
        for layout in layouts(card, colour, mirrored):
            ready, dry, missing = [], [], []
            for (dq, dr), need in layout:
                cell = CELL_AT[q + dq, r + dr]
                if cell not in colour_of:
                    missing.append((cell, need))
                elif colour_of[cell] != need:
                    break
                elif cell in watered:
                    ready.append(cell)
                else:
                    dry.append(cell)
            else:
                if len(dry) + 2 * len(missing) <= nearest:
                    sites.append(Site(tuple(sorted(ready)), tuple(sorted(dry)), tuple(sorted(missing))))
                    nearest = sites[-1].steps_away

    def difficulty(site: Site) -> tuple[int, int, Site]:
        cells = [cell for cell, _ in site.missing]
        beside = (colour_of.keys() & neighbours(cell) for cell in cells)
        return sum(len(tiles) < 2 and POND not in tiles for tiles in beside), sum(cells), site

    return min((site for site in sites if site.steps_away == nearest), key=difficulty, default=None)


@cache
def layouts(card: Card, colour: str, mirrored: bool) -> set[frozenset[tuple[Point, str]]]:
    """Return the shape in its six rotations, with each of its plots of `colour` in turn as the origin."""
    shape = [(r, q) for q, r in card.shape] if mirrored else list(card.shape)
    found = set()
    for _ in range(6):
        shape = [(-r, q + r) for q, r in shape]
        plots = list(zip(shape, card.colours, strict=True))
        for (q0, r0), own in plots:
            if own == colour:
                found.add(frozenset(((q - q0, r - r0), need) for (q, r), need in plots))
    return found
