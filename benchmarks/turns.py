"""Measure one more turn against one more mail through Roundup, and a late turn against an early one."""

import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from benchmarks.support.clubs import FEW, Club
from benchmarks.support.measuring import in_a_new_process, in_turns, report, smtp_sink
from benchmarks.support.roundup_peer import Roundup
from pbem.tick.jobs import tick

ROUNDS = 7
GAMES = {"niya": (2, 320, 1.5), "samurai": (4, 100, 5), "takenoko": (4, 100, 5)}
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


def unpainted(club, sink, replies):
    with patch("pbem.render.mails.paint", lambda picture: b""), club.warmed_up(sink, replies) as worker:
        began = time.process_time()
        tick(worker)
        return (time.process_time() - began) / (len(replies) - FEW)


def late_against_early(scratch, sink, rules):
    """Compare late turns with an early one. The very last is apart, since it mails the result to all four."""
    count = FEW + 40

    def measure(name, at, **mails):
        club = Club(scratch / f"{rules}-{name}")
        replies = club.add_games(rules, 4, count, at)

        def cost():
            with sink.expecting(**mails):
                return in_a_new_process(unpainted, club, sink, replies)

        return cost

    costs = in_turns(
        ROUNDS,
        early=measure("early", lambda turns: 5, turn=count, receipt=count),
        late=measure("late", lambda turns: turns - 2, turn=count, receipt=count),
        ending=measure("ending", lambda turns: turns - 1, result=4 * count),
    )
    report(f"The last turn but one of {rules} against the sixth", costs["late"], costs["early"])
    report(f"The turn that ends {rules} against the sixth", costs["ending"], costs["early"])


def main(roundups_programs):
    with tempfile.TemporaryDirectory() as folder, smtp_sink() as sink:
        roundup = Roundup(Path(roundups_programs), Path(folder, "roundup"), sink)
        for rules in GAMES:
            against_roundup(Path(folder), sink, roundup, rules)
        for rules in ("samurai", "takenoko"):
            late_against_early(Path(folder), sink, rules)


if __name__ == "__main__":
    main(*sys.argv[1:])
