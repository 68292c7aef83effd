"""How often each bot beats the next weaker one, and how long it thinks. Name games to measure only those."""

import multiprocessing
import sys
import time
from collections import defaultdict
from functools import partial

from pbem.games.records import Record
from pbem.games.registry import rules_names
from pbem.operate import simulation

GAMES, SEED = 200, "benchmark"
PAIRS = (("bot-easy", "bot-random"), ("bot", "bot-easy"))
_bot_steps = simulation.bot_steps


def timed_game(kind: str, bots: tuple[str, str], number: int) -> tuple[Record, list[float]]:
    """Play the game that `pbem simulate` would, and time each turn of the first bot."""
    seconds = defaultdict(list)

    def timed_steps(position, seat, name):
        began = time.process_time()
        turn = list(_bot_steps(position, seat, name))
        seconds[name].append(time.process_time() - began)
        return turn

    simulation.bot_steps = timed_steps
    return simulation.play_game(kind, bots, {}, SEED, number, rotate=True), seconds[bots[0]]


def main() -> None:
    for kind in sys.argv[1:] or rules_names():
        for bots in PAIRS:
            results, turns = simulation.Results(bots, rotate=True), []
            with multiprocessing.Pool() as pool:
                for record, seconds in pool.imap(partial(timed_game, kind, bots), range(GAMES)):
                    results.add(record)
                    turns += seconds
            row = ", ".join(f"{key} {value}" for key, value in next(results.rows()).items())
            print(f"{kind} against {bots[1]}: {row}")
            print(f"  {sum(turns) / len(turns):.3f} s a turn, and {max(turns):.3f} s at most", flush=True)


if __name__ == "__main__":
    main()
