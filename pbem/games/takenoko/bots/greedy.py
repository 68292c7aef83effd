"""`bot-easy` claims what it can, and otherwise plays whichever step brings its cards nearest."""

from collections.abc import Sequence
from math import fsum, prod

from pbem.games import Chance
from pbem.games.takenoko.components import CARDS, COLOURS, Card
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.objectives import best_site, claimable, stalks, uneaten
from pbem.games.takenoko.state import View

_DECAY = 0.62
"""A card's points are multiplied by this for each step that it still needs."""
_SPARE_SECTION = 0.45
_PRICE_OF_A_PIECE = 0.15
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
    return chance.choice([step for step, gain in gains.items() if gain == best])


def _gain(view: View, now: float, verb: str, *words: str) -> float:
    garden, eaten = view.garden, view.store.eaten
    if verb in ("panda", "storm"):
        bite = garden.bite_at(int(words[0]))
        return _value(view, garden.with_panda(int(words[0])), (*eaten, bite) if bite else eaten) - now
    if changed := _garden_after(garden, verb, words):
        bamboo = _sections(changed) - _sections(garden)
        price = _PRICE_OF_A_PIECE * (verb in ("channel", "chip") or "with" in words)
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
        return _CARD_BY_HAND_SIZE[len(cards)] * _DECK_APPEAL[words[0]] * (view.emperor is None)
    if verb == "plot":
        return 0.3 + 0.5 * any(not site or site.missing for site in sites) + (len(view.garden.plots) < 6)
    if verb == "irrigate":
        return 0.05 + 0.6 * any(site and len(site.dry) * 2 > view.store.channels for site in sites)
    if verb == "clouds":
        return 0.1 + any(card.improvement == words[0] for card in cards) + 0.5 * (words[0] == "watershed")
    return 0.001


def _value(view: View, garden: Garden, eaten: Sequence[str]) -> float:
    cards = (CARDS[name] for name in view.hand.values())
    spare = _SPARE_SECTION * sum(min(eaten.count(colour), 2) for colour in COLOURS)
    return spare + fsum(card.points * prod([_DECAY] * _steps_away(card, garden, eaten)) for card in cards)


def _steps_away(card: Card, garden: Garden, eaten: Sequence[str]) -> int:
    if card.deck == "panda":
        return len(uneaten(card, eaten))
    if card.deck == "plot":
        site = best_site(card, garden)
        return site.steps_away if site else 2 * len(card.shape)
    plots = [garden.plots[cell] for cell in stalks(card, garden)[: len(card.colours)]]
    growing = sum(abs(plot.height - card.height) + (not plot.is_watered) for plot in plots)
    return growing + (card.height + 2) * (len(card.colours) - len(plots))
