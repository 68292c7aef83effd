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
    setup_turns: int = 0
    """These are counted apart, so that play is explained after a long set-up."""
    topics: tuple[str, ...] = ()


def record_move(player: Player, position: Position, seat: int, *, ends_turn: bool) -> None:
    """Note that the player has moved from this position."""
    rules, before = position.rules, _experience_of(player, position.rules.name)
    is_set_up = position.setup_part is not None
    # The counts stop where they no longer matter, so that a regular's move does not rewrite the row.
    after = Experience(
        turns=min(before.turns + (ends_turn and not is_set_up), EXPLAINED_TURNS),
        setup_turns=min(before.setup_turns + (ends_turn and is_set_up), EXPLAINED_TURNS),
        topics=tuple(sorted({*before.topics, *rules.topics(position.view(seat))})),
    )
    if after != before:
        player.experience = (player.experience or {}) | {rules.name: after.model_dump(mode="json")}


def is_newcomer(player: Player, position: Position) -> bool:
    """Return whether the player's mail of this position explains everything."""
    done = _experience_of(player, position.rules.name)
    turns = max(done.turns, done.setup_turns if position.setup_part else 0)
    return not player.brief and turns < EXPLAINED_TURNS


def new_topics(player: Player, rules: str, topics: Collection[str]) -> tuple[str, ...]:
    """Return those of the topics that the player's mail should explain."""
    return () if player.brief else tuple(sorted(set(topics) - set(_experience_of(player, rules).topics)))


def _experience_of(player: Player, rules: str) -> Experience:
    return Experience.model_validate((player.experience or {}).get(rules, {}))
