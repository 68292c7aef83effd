"""This package exports all that a plug-in needs to add a game. docs/adding-a-game.md shows how."""

from pbem.games.chance import Chance
from pbem.games.pictures import Label, Picture, Sprite, Tap
from pbem.games.rules import (
    Ambiguous,
    Bot,
    Event,
    Frozen,
    Illegal,
    Incomplete,
    Outcome,
    Played,
    Refusal,
    Rules,
    TooEarly,
    Unreadable,
    Wishes,
)

__all__ = [
    "Ambiguous",
    "Bot",
    "Chance",
    "Event",
    "Frozen",
    "Illegal",
    "Incomplete",
    "Label",
    "Outcome",
    "Picture",
    "Played",
    "Refusal",
    "Rules",
    "Sprite",
    "Tap",
    "TooEarly",
    "Unreadable",
    "Wishes",
]
