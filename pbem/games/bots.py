"""Find a bot by name, and ask it for steps."""

from collections.abc import Iterator, Sequence
from typing import Any

from pbem.errors import PbemError
from pbem.games.chance import Chance
from pbem.games.position import Position
from pbem.games.rules import AnyRules, Bot
from pbem.games.turns import Attempt, Taken, attempt
from pbem.i18n import N_
from pbem.wording import one_of

STRONGEST = "bot"


def is_bot_name(name: str) -> bool:
    return name.lower().partition("-")[0] == STRONGEST


def _random_step(view: object, legal: Sequence[str], chance: Chance) -> str:
    return chance.choice(legal)


def bots_of(rules: AnyRules) -> dict[str, Bot[Any]]:
    bots = {"bot-random": _random_step, **rules.bots()}
    bots.setdefault(STRONGEST, list(bots.values())[-1])
    return bots


def find_bot(rules: AnyRules, name: str) -> Bot[Any]:
    bots = bots_of(rules)
    if name.lower() not in bots:
        raise PbemError(
            N_("%(game)s has no bot called %(name)s; choose %(bots)s."),
            game=rules.title,
            name=repr(name),
            bots=one_of(sorted(bots)),
        )
    return bots[name.lower()]


def gentle_bot(rules: AnyRules) -> str:
    """Return the name of the bot that newcomers and the demo play against."""
    return "bot-easy" if "bot-easy" in rules.bots() else STRONGEST


def weaker_bots(rules: AnyRules, name: str) -> list[str]:
    """Return the names of the bots that are weaker than `name`, strongest first."""
    names = ["bot-random", *rules.bots()]
    return names[: names.index(name) if name in names else -1][::-1]


def bot_steps(position: Position, seat: int, name: str) -> Iterator[Taken]:
    """Yield the rest of the seat's turn, asking the bot for one step at a time."""
    while True:
        result = attempt(position, seat, [bot_step(position, seat, name)])
        if result.refusal:
            raise result.refusal
        yield from result.taken
        if result.ends_turn:
            return
        position = result.taken[-1].position


def wished_step(position: Position, seat: int, wishes: Sequence[str]) -> str | None:
    """Return the first of a seat's wishes that it can play now."""
    legal = position.legal(seat) if wishes else ()
    return next((step for step in wishes if step in legal), None)


def suggestion(position: Position, seat: int) -> Attempt:
    """Return the strongest bot's turn as a trial. It ends with any step that would be a reveal."""
    steps: list[Taken] = []
    for taken in bot_steps(position, seat, STRONGEST):
        if taken.played.reveal or not taken.position.to_move:
            return Attempt(steps, unplayed=[taken.step])
        steps.append(taken)
    return Attempt(steps)


def bot_step(position: Position, seat: int, name: str) -> str:
    chance = Chance(position.seed, f"bot {seat} {position.steps}")
    return find_bot(position.rules, name)(position.view(seat), position.legal(seat), chance)
