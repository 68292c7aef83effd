"""Track what a player has played with, so that their mails explain only the rest.

A topic counts as known once the player has moved with it on the table, and not once it was mailed. So a
refusal, a reminder or a second game explains it again.
"""

from collections.abc import Collection

from pbem.games import Frozen
from pbem.games.position import Position
from pbem.store.tables import Player

EXPLAINED_TURNS = 3


class Experience(Frozen):
    """This is what a player has done in one kind of game."""

    turns: int = 0
    """Turns of a set-up do not count, and the count stops at `EXPLAINED_TURNS`."""
    topics: tuple[str, ...] = ()


def record_move(player: Player, position: Position, seat: int, *, ends_turn: bool) -> None:
    """Note that the player has moved from this position."""
    rules, before = position.rules, _experience_of(player, position.rules.name)
    after = Experience(
        turns=min(before.turns + (ends_turn and not position.setup_part), EXPLAINED_TURNS),
        topics=tuple(sorted({*before.topics, *rules.topics(position.view(seat))})),
    )
    if after != before:
        player.experience = (player.experience or {}) | {rules.name: after.model_dump(mode="json")}


def is_newcomer(player: Player, rules: str) -> bool:
    """Return whether the player's mails of this kind of game explain everything."""
    return not player.brief and _experience_of(player, rules).turns < EXPLAINED_TURNS


def new_topics(player: Player, rules: str, topics: Collection[str]) -> tuple[str, ...]:
    """Return those of the topics that the player's mail should explain."""
    return () if player.brief else tuple(sorted(set(topics) - set(_experience_of(player, rules).topics)))


def _experience_of(player: Player, rules: str) -> Experience:
    return Experience.model_validate((player.experience or {}).get(rules, {}))
