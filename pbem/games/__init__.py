"""This package exports all that a plug-in needs to add a game. docs/adding-a-game.md shows how."""

from pbem.games.chance import Chance
from pbem.games.pictures import Label, Picture, Sprite
from pbem.games.rules import (
    Ambiguous,
    Bot,
    Event,
    Frozen,
    Illegal,
    Outcome,
    Played,
    Refusal,
    Rules,
    TooEarly,
    Unreadable,
)

__all__ = [
    "Ambiguous",
    "Bot",
    "Chance",
    "Event",
    "Frozen",
    "Illegal",
    "Label",
    "Outcome",
    "Picture",
    "Played",
    "Refusal",
    "Rules",
    "Sprite",
    "TooEarly",
    "Unreadable",
]
