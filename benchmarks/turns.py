"""Measure one more turn against one more mail through Roundup."""

import sys
import tempfile
from pathlib import Path

from benchmarks.support.clubs import FEW, Club
from benchmarks.support.measuring import in_turns, report, smtp_sink
from benchmarks.support.roundup_peer import Roundup

ROUNDS = 5
GAMES = {"niya": (2, 220, 1.5), "samurai": (4, 80, 5), "takenoko": (4, 80, 5)}
"""Each game's seats, the number of turns to play, and the most that one may cost in mails of Roundup's."""


def one_more(tick_with, replies):
    return (tick_with(replies).cpu - tick_with(replies[:FEW]).cpu) / (len(replies) - FEW)


def against_roundup(scratch, sink, roundup, rules):
    seats, count, target = GAMES[rules]
    club = Club(scratch / rules)
    replies = club.add_games(rules, seats, count, at=lambda turns: turns // 2)

    def ours(some):
        with club.copy() as copy:
            return copy.tick(sink, some)

    costs = in_turns(
        ROUNDS, ours=lambda: one_more(ours, replies), peer=lambda: one_more(roundup.tick, replies)
    )
    report(f"A turn of {rules} against Roundup", costs["ours"], costs["peer"], target)


def main(roundups_programs):
    with tempfile.TemporaryDirectory() as folder, smtp_sink() as sink:
        roundup = Roundup(Path(roundups_programs), Path(folder, "roundup"), sink)
        for rules in GAMES:
            against_roundup(Path(folder), sink, roundup, rules)


if __name__ == "__main__":
    main(*sys.argv[1:])
