"""Measure whole processes that have little to do, against Python importing SQLModel."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.support.clubs import Club
from benchmarks.support.measuring import cost_of, in_turns, report, smtp_sink

ROUNDS = 11


def main():
    with tempfile.TemporaryDirectory() as folder, smtp_sink() as sink:
        club, spare = Club(Path(folder, "club")), Club(Path(folder, "spare"))
        replies = club.add_games("niya", 2, ROUNDS + 1, at=lambda turns: turns // 2)
        club.tick(sink, [replies.pop()])  # The first mail of a home compiles the templates.
        costs = in_turns(
            ROUNDS,
            sqlmodel=partial(cost_of, [sys.executable, "-c", "import sqlmodel"]),
            idle=partial(club.tick, sink),
            help=partial(cost_of, spare.command("--help")),
            deliver=partial(cost_of, spare.command("deliver"), spare.environment(), replies[0]),
            turn=lambda: club.tick(sink, [replies.pop()]),
        )
    cpu = {name: [each.cpu for each in taken] for name, taken in costs.items()}
    report("A tick with nothing due against importing SQLModel", cpu["idle"], cpu["sqlmodel"])
    report("A tick with one turn of niya against the same", cpu["turn"], cpu["sqlmodel"])
    report("pbem --help against the same", cpu["help"], cpu["sqlmodel"])
    report("pbem deliver against the same", cpu["deliver"], cpu["sqlmodel"])


if __name__ == "__main__":
    main()
