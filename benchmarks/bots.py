"""Measure how often each bot beats the next weaker one, how long it thinks, and how long its games last."""

import multiprocessing
import time
from functools import partial
from statistics import mean

import click

from pbem.games.records import Record
from pbem.games.registry import load_rules, rules_names
from pbem.operate import simulation

SEED = "benchmark"
GAMES = {2: 200, 3: 24, 4: 24}
PAIRS = (("bot-easy", "bot-random"), ("bot", "bot-easy"))
ALONE = {"bot-easy": 40, "bot": 4}
"""At three and four seats each bot also plays this many games against itself, where a stall would show."""
_bot_steps = simulation.bot_steps


def timed_game(kind: str, bots: tuple[str, ...], number: int) -> tuple[Record, list[tuple[str, float]]]:
    """Play the same game as `pbem simulate` does, and list each turn's bot and CPU seconds."""
    turns = []

    def timed_steps(position, seat, name):
        began = time.process_time()
        turn = list(_bot_steps(position, seat, name))
        turns.append((name, time.process_time() - began))
        return turn

    simulation.bot_steps = timed_steps
    return simulation.play_game(kind, bots, {}, SEED, number, rotate=True), turns


def measure(kind: str, bots: tuple[str, ...], games: int, cores: int | None) -> None:
    results, lengths, seconds = simulation.Results(bots, rotate=True), [], []
    with multiprocessing.Pool(cores) as pool:
        for record, turns in pool.imap(partial(timed_game, kind, bots), range(games)):
            results.add(record)
            lengths.append(len(turns))
            seconds += [spent for name, spent in turns if name == bots[0]]
    print(f"{kind}, {games} games of {', '.join(bots)}")
    if len(set(bots)) > 1:
        print("  " + ", ".join(f"{key} {value}" for key, value in next(results.rows()).items()))
    print(f"  {mean(seconds):.3f} s a turn, and {max(seconds):.3f} s at most")
    print(f"  {mean(lengths):.0f} turns a game, and {max(lengths)} at most", flush=True)


@click.command(help=__doc__)
@click.argument("kinds", nargs=-1)
@click.option("--seats", type=click.IntRange(2, 4), multiple=True, help="Measure only at so many seats.")
@click.option("--games", type=int, help="Play this many games against each weaker bot.")
@click.option("--cores", type=int, help="Use only this many cores.")
def main(kinds: tuple[str, ...], seats: tuple[int, ...], games: int | None, cores: int | None) -> None:
    for kind in kinds or rules_names():
        for count in (each for each in seats or GAMES if each in load_rules(kind).seats):
            for bot, weaker in PAIRS:
                measure(kind, (bot, *[weaker] * (count - 1)), games or GAMES[count], cores)
                if count > 2:
                    measure(kind, (bot,) * count, ALONE[bot], cores)


if __name__ == "__main__":
    main()
