"""Work out what each choice would do, so that a player need not read it off the garden."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pbem.games.takenoko.components import CARDS, COLOURS, Card
from pbem.games.takenoko.descriptions import lack_words
from pbem.games.takenoko.garden import Garden
from pbem.games.takenoko.objectives import best_site, claimable, is_met
from pbem.games.takenoko.state import View
from pbem.games.takenoko.watering import pieces_to_lay
from pbem.wording import Wording


class HeldCard(NamedTuple):
    number: int
    card: Card
    lack: Wording | str
    is_met: bool = False


def cards(view: View) -> list[HeldCard]:
    eaten = view.stores[view.seat or 0].eaten
    held = []
    for number, name in view.hand.items():
        met = is_met(CARDS[name], view.garden, eaten)
        lack = "" if met else lack_words(CARDS[name], view.garden, eaten)
        held.append(HeldCard(number, CARDS[name], lack, met))
    return held


def met_cards(view: View) -> list[int]:
    eaten = view.stores[view.seat or 0].eaten
    return [number for number, name in view.hand.items() if is_met(CARDS[name], view.garden, eaten)]


def can_claim_all(view: View) -> bool:
    """Return whether all met cards can be claimed together. Two panda cards may need the same sections."""
    together = claimable(view.hand.values(), view.garden, view.stores[view.seat or 0].eaten)
    return len(together) == len(met_cards(view))


def within_reach(view: View) -> dict[int, list[str]]:
    """Map the reader's cards that their stored pieces could meet to the steps that would lay those."""
    return pieces_to_lay(view.hand, view.garden, view.stores[view.seat or 0])


def sample_ranking(view: View) -> str:
    """Return an example of `plot` with a ranked list, with a place and a colour that a card needs if any."""
    places = view.garden.free_places()
    held = [CARDS[name] for name in view.hand.values()]
    sites = (best_site(card, view.garden) for card in held if card.deck == "plot")
    needs = (need for site in sites if site for need in site.missing if need[0] in places)
    cell, colour = next(needs, (places[0], (held[0].colours if held else COLOURS)[0]))
    return f"plot {cell} {colour}-watershed {colour} any"


def ties(view: View, resigned: Sequence[int]) -> list[list[int]]:
    """Group the seats that are level on points, the best first. A seat that was given up ties with none."""
    playing = [seat for seat in range(view.seats) if seat not in resigned]
    scores = sorted(set(view.scores), reverse=True)
    groups = ([seat for seat in playing if view.scores[seat] == score] for score in scores)
    return [group for group in groups if len(group) > 1]


def growths(garden: Garden) -> list[tuple[list[int], list[int]]]:
    """Group the gardener's destinations by the plots that would grow. Those where none would come last."""
    groups: dict[tuple[int, ...], list[int]] = {}
    for cell in garden.reach(garden.gardener):
        groups.setdefault(tuple(garden.tended_from(cell)), []).append(cell)
    return sorted(((cells, list(grown)) for grown, cells in groups.items()), key=lambda group: not group[1])


def bites(garden: Garden, cells: Iterable[int | str]) -> list[tuple[str | None, list[int]]]:
    """Group the cells by the colour that the panda would eat there, with None for nothing."""
    eaten = {int(cell): garden.bite_at(int(cell)) for cell in cells}
    groups = ((food, [cell for cell in eaten if eaten[cell] == food]) for food in (*COLOURS, None))
    return [group for group in groups if group[1]]


def targets(legal: Sequence[str], verb: str) -> list[str]:
    return [step.removeprefix(f"{verb} ") for step in legal if step.startswith(f"{verb} ")]
