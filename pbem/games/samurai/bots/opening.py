"""Both bots play the set-up in the same way: a fixed opening hand, and figures placed at random."""

from collections.abc import Sequence

from pbem.games import Chance
from pbem.games.samurai.state import View

_HAND = ("samurai3", "helmet4", "buddha4", "rice4", "ronin")


def set_up(view: View, legal: Sequence[str], chance: Chance) -> str:
    if view.stage == "hands":
        return next((step for tile in _HAND if (step := f"keep {tile}") in legal), legal[0])
    # No placement favours a seat, since figures belong to nobody and all seats have the same tiles.
    return chance.choice(legal)
