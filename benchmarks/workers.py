"""Measure turns a second on PostgreSQL, two workers against one, and how busy the cores are meanwhile."""

import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.support.clubs import Club
from benchmarks.support.measuring import cost_of, in_turns, report, smtp_sink
from tests.support.postgres import Postgres

ROUNDS = 3


def busy_seconds():
    """Return how long all cores together have been busy. This works only on Linux."""
    user, nice, system, _, _, *interrupts = map(int, Path("/proc/stat").read_text().split()[1:8])
    return (user + nice + system + sum(interrupts)) / os.sysconf("SC_CLK_TCK")


def drained(postgres, sink, original, replies, workers):
    """Return turns a second, and how many cores the workers and the whole machine kept busy."""
    with original.copy() as club, ThreadPoolExecutor() as pool:
        club.database = postgres.new_database(like=original.database)
        club.post(replies)
        began, busy = time.perf_counter(), busy_seconds()
        with sink.expecting(turn=len(replies), receipt=len(replies)):
            costs = list(
                pool.map(lambda _: cost_of(club.command("run"), club.environment(sink)), range(workers))
            )
        wall, busy = time.perf_counter() - began, busy_seconds() - busy
        postgres.drop(club.database)
    return len(replies) / wall, sum(each.cpu for each in costs) / wall, busy / wall


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        smtp_sink() as sink,
        Postgres(durable=True).running() as postgres,
    ):
        club = Club(Path(folder, "club"), postgres.new_database())
        replies = club.add_games("niya", 2, 100, at=lambda turns: turns // 2)
        replies += club.multiply(2, replies)
        taken = in_turns(
            ROUNDS,
            one=lambda: drained(postgres, sink, club, replies, 1),
            two=lambda: drained(postgres, sink, club, replies, 2),
        )
    one, two = (list(zip(*taken[name], strict=True)) for name in ("one", "two"))
    report("Two workers against one", two[0], one[0], unit="turns a second", scale=1)
    report("  cores that the workers use", two[1], one[1], unit="cores", scale=1)
    report(f"  cores in use, of {os.cpu_count()}", two[2], one[2], unit="cores", scale=1)


if __name__ == "__main__":
    main()
