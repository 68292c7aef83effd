"""Bots playing whole games in memory."""

from collections.abc import Iterator, Mapping, Sequence

from pbem.games.bots import bot_steps, find_bot
from pbem.games.chance import new_seed, seed_from
from pbem.games.options import read_options
from pbem.games.position import Position
from pbem.games.records import Record, RecordedStep
from pbem.games.rules import AnyRules


def simulate(
    rules: AnyRules,
    bots: Sequence[str],
    given: Mapping[str, str],
    games: int,
    seed: str | None,
    *,
    rotate: bool,
) -> Iterator[Record]:
    options = read_options(rules, given)
    for name in bots:
        find_bot(rules, name)
    for number in range(games):
        shift = number % len(bots) if rotate else 0
        seated = [name.lower() for name in (*bots[shift:], *bots[:shift])]
        game_seed = new_seed() if seed is None else seed_from(f"{seed}/{number}")
        position = Position.start(rules, options.own, len(seated), game_seed)
        steps = []
        while position.to_move:
            seat = position.to_move[0]
            turn = list(bot_steps(position, seat, seated[seat]))
            steps += [RecordedStep(seat=seat, step=taken.step) for taken in turn]
            position = turn[-1].position
        yield Record.of(position, options.given, seated, steps)
