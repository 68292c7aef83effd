"""What a player would otherwise have to work out by looking: what each choice would do."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pbem.games.takenoko.components import CARDS, COLOURS, Card
from pbem.games.takenoko.garden import Garden
from pbem.games.takenoko.objectives import claimable, is_met
from pbem.games.takenoko.state import View
from pbem.games.takenoko.wording import lack_words


class Held(NamedTuple):
    number: int
    card: Card
    lack: str
    is_met: bool = False


def cards(view: View) -> list[Held]:
    eaten = view.stores[view.seat or 0].eaten
    held = []
    for number, name in view.hand.items():
        met = is_met(CARDS[name], view.garden, eaten)
        held.append(
            Held(number, CARDS[name], "" if met else lack_words(CARDS[name], view.garden, eaten), met)
        )
    return held


def met_cards(view: View) -> list[int]:
    eaten = view.stores[view.seat or 0].eaten
    return [number for number, name in view.hand.items() if is_met(CARDS[name], view.garden, eaten)]


def can_claim_all(view: View) -> bool:
    """Two panda cards may each be met, but not both paid for."""
    together = claimable(view.hand.values(), view.garden, view.stores[view.seat or 0].eaten)
    return len(together) == len(met_cards(view))


def growths(garden: Garden) -> list[tuple[list[int], list[int]]]:
    """The gardener's destinations, grouped by the plots that would grow; those where none would, last."""
    groups: dict[tuple[int, ...], list[int]] = {}
    for cell in garden.reach(garden.gardener):
        groups.setdefault(tuple(garden.tended_from(cell)), []).append(cell)
    return sorted(((cells, list(grown)) for grown, cells in groups.items()), key=lambda group: not group[1])


def bites(garden: Garden, cells: Iterable[int | str]) -> list[tuple[str, list[int]]]:
    """The cells, grouped by what the panda would eat there."""
    eaten = {int(cell): garden.bite_at(int(cell)) or "nothing" for cell in cells}
    groups = ((food, [cell for cell in eaten if eaten[cell] == food]) for food in (*COLOURS, "nothing"))
    return [group for group in groups if group[1]]


def targets(legal: Sequence[str], verb: str) -> list[str]:
    return [step.removeprefix(f"{verb} ") for step in legal if step.startswith(f"{verb} ")]


def counted(things: Iterable[str]) -> list[str]:
    return [f"{count} {thing}" for thing, count in Counter(things).items()]
