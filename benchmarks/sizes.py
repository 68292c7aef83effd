"""Measure a large club against a small one, a long queue against a short one, and a turn's disk space."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.support.clubs import Club
from benchmarks.support.measuring import in_turns, report, smtp_sink

ROUNDS = 5
GAMES = 100
_MAIL = ("message", "rawmessage", "outbox", "ticket")


def multiplied(small, copies, replies=()):
    large = Club(shutil.copytree(small.home, small.home.with_name(f"times-{copies + 1}")))
    return large, [*replies, *large.multiply(copies, replies)]


def large_against_small(sink, small, replies):
    large, _ = multiplied(small, 999)

    def ticks(club):
        with club.copy() as copy:
            return copy.tick(sink).cpu, copy.tick(sink, replies).cpu

    costs = in_turns(ROUNDS, small=lambda: ticks(small), large=lambda: ticks(large))
    for at, what in enumerate(("An idle tick", f"A tick of {GAMES} turns")):
        ours, theirs = ([each[at] for each in costs[name]] for name in ("large", "small"))
        report(f"{what} among 100,000 games against 100", ours, theirs, 1.2)
    shutil.rmtree(large.home)


def long_against_short(sink, small, replies):
    def peak(copies):
        club, waiting = multiplied(small, copies, replies)
        megabytes = club.tick(sink, waiting).megabytes
        shutil.rmtree(club.home)
        return [megabytes]

    report("Peak memory for 2,000 mails against 200", peak(19), peak(1), 1.2, unit="MB", scale=1)


def room_taken(scratch, sink, rules, seats):
    def kilobytes(club):
        sizes = "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY 1"
        with closing(sqlite3.connect(club.home / "pbem.db")) as database:
            tables = dict(database.execute(sizes).fetchall())
        mail = sum(tables[name] for name in _MAIL)
        return (sum(tables.values()) - mail) / 1000 / GAMES, mail / 1000 / GAMES

    club = Club(scratch / rules)
    empty, _ = kilobytes(club)
    replies = club.add_games(rules, seats, GAMES, at=lambda turns: turns // 2)
    game, before = kilobytes(club)
    club.tick(sink, replies)
    print(f"A half-played game of {rules} and its players: {game - empty:.0f} KB", end="; ")
    print(f"the mail of one turn: {kilobytes(club)[1] - before:.0f} KB", flush=True)


def main():
    with tempfile.TemporaryDirectory() as folder, smtp_sink() as sink:
        small = Club(Path(folder, "small"))
        replies = small.add_games("niya", 2, GAMES, at=lambda turns: turns // 2)
        large_against_small(sink, small, replies)
        long_against_short(sink, small, replies)
        for rules, seats in (("niya", 2), ("samurai", 4), ("takenoko", 4)):
            room_taken(Path(folder), sink, rules, seats)


if __name__ == "__main__":
    main()
