"""Both bots play the set-up in the same way: they draw one of many good hands, and place figures by lot."""

from collections.abc import Sequence
from itertools import combinations

from pbem.games import Chance
from pbem.games.samurai.state import View
from pbem.games.samurai.tiles import HAND_SIZE, KINDS, TILES

_STRONG = "helmet3 helmet4 buddha3 buddha4 rice3 rice4 samurai2 samurai3 ronin ship2".split()


def _is_good(hand: Sequence[str]) -> bool:
    """Return whether a hand has a fast tile, and no two tiles for the same one kind of figure."""
    families = [TILES[name].family for name in hand]
    return any(TILES[name].is_fast for name in hand) and all(families.count(kind) <= 1 for kind in KINDS)


# No tile is in all of these, so knowing that a bot chose a hand does not tell what it holds.
_GOOD_HANDS = [hand for hand in combinations(_STRONG, HAND_SIZE) if _is_good(hand)]


def set_up(view: View, legal: Sequence[str], chance: Chance) -> str:
    if view.stage == "hands":
        return f"keep {_next_tile(set(view.hand), chance)}"
    # No placement favours a seat, since figures belong to nobody and all seats have the same tiles.
    return chance.choice(legal)


def _next_tile(kept: set[str], chance: Chance) -> str:
    """Draw one of the good hands that have most in common with the tiles kept, and a new tile from it."""
    most = max(len(kept.intersection(hand)) for hand in _GOOD_HANDS)
    hand = chance.choice([hand for hand in _GOOD_HANDS if len(kept.intersection(hand)) == most])
    return chance.choice([name for name in hand if name not in kept])
