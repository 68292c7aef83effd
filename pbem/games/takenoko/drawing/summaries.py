"""Work out what each choice would do, so that a player need not read it off the garden."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pbem.games.takenoko.components import CARDS, COLOURS, Card
from pbem.games.takenoko.descriptions import lack_words
from pbem.games.takenoko.garden import Garden
from pbem.games.takenoko.objectives import claimable, is_met
from pbem.games.takenoko.state import View


class HeldCard(NamedTuple):
    number: int
    card: Card
    lack: str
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
