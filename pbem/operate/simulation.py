"""Let bots play whole games in memory, on every core, for `pbem simulate`."""

import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import sqrt

from pbem.games.bots import bot_steps, find_bot
from pbem.games.chance import new_seed, seed_from
from pbem.games.options import read_options
from pbem.games.position import Position
from pbem.games.records import Record, RecordedStep
from pbem.games.registry import load_rules
from pbem.games.rules import AnyRules

_Z = 1.96  # This many standard deviations cover 95%.


def simulate(
    rules: AnyRules,
    bots: Sequence[str],
    given: Mapping[str, str],
    games: int,
    seed: str | None,
    *,
    rotate: bool,
) -> Iterator[Record]:
    """Check the options and the bots, then play. The records come in one order on any number of cores."""
    Position.start(rules, read_options(rules, given).own, len(bots), new_seed())
    for name in bots:
        find_bot(rules, name)
    play = partial(play_game, rules.name, bots, given, seed, rotate=rotate)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if min(cores, games) == 1:
        return map(play, range(games))
    return _in_parallel(play, games, min(cores, games))


def _in_parallel(play: Callable[[int], Record], games: int, cores: int) -> Iterator[Record]:
    with multiprocessing.Pool(cores, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, range(games))


def play_game(
    kind: str, bots: Sequence[str], given: Mapping[str, str], seed: str | None, number: int, *, rotate: bool
) -> Record:
    """Play the series' game of this number, which decides its seed and, with `rotate`, its seating."""
    rules = load_rules(kind)
    options, shift = read_options(rules, given), number % len(bots) if rotate else 0
    seated = [name.lower() for name in (*bots[shift:], *bots[:shift])]
    game_seed = new_seed() if seed is None else seed_from(f"{seed}/{number}")
    position = Position.start(rules, options.own, len(seated), game_seed)
    steps = []
    while position.to_move:
        seat = position.to_move[0]
        turn = list(bot_steps(position, seat, seated[seat]))
        steps += [RecordedStep(seat=seat, step=taken.step) for taken in turn]
        position = turn[-1].position
    return Record.of(position, options.given, seated, steps)


@dataclass
class Results:
    """The wins, draws and losses of each bot, in the order given and wherever it sat."""

    bots: Sequence[str]
    rotate: bool
    games: int = 0
    counts: Counter[tuple[int, str]] = field(default_factory=Counter)

    def add(self, record: Record) -> None:
        for seat in range(len(self.bots)):
            is_level = not record.winners or seat in record.winners
            result = "won" if record.winners == [seat] else "level" if is_level else "lost"
            self.counts[(seat + self.games * self.rotate) % len(self.bots), result] += 1
        self.games += 1

    def rows(self) -> Iterator[dict[str, object]]:
        for at, name in enumerate(self.bots):
            won = self.counts[at, "won"]
            low, high = wilson_interval(won, self.games)
            yield {
                "bot": name.lower(),
                **{result: self.counts[at, result] for result in ("won", "level", "lost")},
                "wins": f"{won / self.games:.1%}",
                "95%_interval": f"{low:.1%} to {high:.1%}",
            }


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Return the 95% confidence interval of the share of wins."""
    middle, spread = wins + _Z**2 / 2, _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max((middle - spread) / (games + _Z**2), 0), min((middle + spread) / (games + _Z**2), 1)
