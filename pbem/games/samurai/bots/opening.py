"""The set-up, which both bots play alike: the opening hand, and the placing of figures."""

from collections.abc import Sequence

from pbem.games import Chance
from pbem.games.samurai.state import View

_HAND = ("samurai3", "helmet4", "buddha4", "rice4", "ronin")


def set_up(view: View, legal: Sequence[str], chance: Chance) -> str:
    if view.stage == "hands":
        return next((step for tile in _HAND if (step := f"keep {tile}") in legal), legal[0])
    # A figure belongs to nobody, and every seat will draw the same tiles to win it with.
    return chance.choice(legal)
