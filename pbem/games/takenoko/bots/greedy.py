"""`bot-easy` claims what it can, and otherwise plays whichever step brings its cards nearest."""

from collections.abc import Sequence
from math import fsum, prod

from pbem.games import Chance
from pbem.games.takenoko.bots.plans import last_step
from pbem.games.takenoko.bots.unseen import unseen_cards
from pbem.games.takenoko.bots.water import NO_ROUTE, routes
from pbem.games.takenoko.components import CARDS, COLOURS, Card
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.objectives import best_site, claimable, stalks, uneaten, whole_sites
from pbem.games.takenoko.state import View

_DECAY = 0.62
"""A card's points are multiplied by this for each step that it still needs."""
_SPARE_SECTION = 0.45
_PRICE_OF_A_CHIP, _PRICE_OF_A_CHANNEL = 0.15, 0.01
_FAR = 12
"""A card that needs a plot when none is left counts as this many steps away."""
_NEAR = 6
"""A card is worth drawing if it would be at most this many steps away."""
_CARD_BY_HAND_SIZE = (3.0, 2.0, 1.1, 0.6, 0.2)
_DECK_APPEAL = {"plot": 0.7, "gardener": 0.7, "panda": 1.0}


def greedy(view: View, legal: Sequence[str], chance: Chance) -> str:
    if view.due != "place" and (met := claimable(view.hand.values(), view.garden, view.store.eaten)):
        return f"claim {met[0]}"
    if view.due == "weather":
        return "weather sun"
    now = _value(view, view.garden, view.store.eaten)
    gains = {
        step: _gain(view, now, *step.replace("-", " ", step.startswith("channel")).split()) for step in legal
    }
    best = max(gains.values())
    step = chance.choice([step for step, gain in gains.items() if gain == best])
    return last_step(view) if step == "end" else step


def _gain(view: View, now: float, verb: str, *words: str) -> float:
    garden, eaten = view.garden, view.store.eaten
    if verb in ("panda", "storm"):
        bite = garden.bite_at(int(words[0]))
        return _value(view, garden.with_panda(int(words[0])), (*eaten, bite) if bite else eaten) - now
    if changed := _garden_after(garden, verb, words):
        bamboo = _sections(changed) - _sections(garden)
        has_chip = verb == "chip" or "with" in words
        price = _PRICE_OF_A_CHIP * has_chip + _PRICE_OF_A_CHANNEL * (verb == "channel")
        return _value(view, changed, eaten) - now + 0.05 * bamboo - price
    return _guess(view, verb, words)


def _sections(garden: Garden) -> int:
    return sum(plot.height for plot in garden.plots.values())


def _garden_after(garden: Garden, verb: str, words: Sequence[str]) -> Garden | None:
    match verb, words:
        case "gardener", [cell]:
            return garden.with_gardener(int(cell))
        case "rain", [cell]:
            return garden.with_growth(int(cell))
        case "channel", [one, other]:
            return garden.with_channel(int(one), int(other))
        case "chip", [chip, cell]:
            return garden.with_chip(int(cell), chip)
        case "place", [name, cell, *chip]:
            return garden.with_plot(int(cell), Plot.named("-".join([name, *chip[1:]])))
    return None


def _guess(view: View, verb: str, words: Sequence[str]) -> float:
    """Guess the value of a step that does not change the garden at once, such as a draw."""
    cards = [CARDS[name] for name in view.hand.values()]
    sites = [best_site(card, view.garden) for card in cards if card.deck == "plot"]
    if verb == "objective":
        return _CARD_BY_HAND_SIZE[len(cards)] * _appeal(view, words[0]) * (view.emperor is None)
    if verb == "plot":
        return 0.3 + 0.5 * any(not site or site.missing for site in sites) + (len(view.garden.plots) < 6)
    if verb == "irrigate":
        needs = (_channels_to(site.dry, view.garden) for site in sites if site)
        return 0.05 + 0.6 * any(need > view.store.channels for need in needs)
    if verb == "clouds":
        return 0.1 + any(card.improvement == words[0] for card in cards) + 0.5 * (words[0] == "watershed")
    return 0.001


def _appeal(view: View, deck: str) -> float:
    """Rate a deck by its share of cards within reach, since a card that is never met blocks the hand."""
    cards = [CARDS[name] for name in unseen_cards(view, deck)]
    near = sum(_steps_away(card, view, view.garden, ()) <= _NEAR for card in cards)
    return _DECK_APPEAL[deck] * near / len(cards)


def _value(view: View, garden: Garden, eaten: Sequence[str]) -> float:
    cards = (CARDS[name] for name in view.hand.values())
    spare = _SPARE_SECTION * sum(min(eaten.count(colour), 2) for colour in COLOURS)
    odds = ((card.points, prod([_DECAY] * _steps_away(card, view, garden, eaten))) for card in cards)
    return spare + fsum(points * share for points, share in odds)


def _steps_away(card: Card, view: View, garden: Garden, eaten: Sequence[str]) -> int:
    if card.deck == "panda":
        return len(uneaten(card, eaten))
    if card.deck == "plot" and not view.plots_left:
        return min((_channels_to(site, garden) for site in whole_sites(card, garden)), default=_FAR)
    if card.deck == "plot":
        site = best_site(card, garden)
        return 2 * len(site.missing) + _channels_to(site.dry, garden) if site else 2 * len(card.shape)
    cells = stalks(card, garden)[: len(card.colours)]
    growing = sum(abs(garden.plots[cell].height - card.height) for cell in cells)
    lacking = (card.height + 2 if view.plots_left else _FAR) * (len(card.colours) - len(cells))
    return growing + _channels_to(cells, garden) + lacking


def _channels_to(cells: Sequence[int], garden: Garden) -> int:
    """Estimate the channels that would water the cells. Those on the way count, or none would be laid."""
    dry = [cell for cell in cells if not garden.plots[cell].is_watered]
    return min(routes(garden).get(cell, NO_ROUTE).length for cell in dry) + len(dry) - 1 if dry else 0
