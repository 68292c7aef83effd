"""One more turn in a batch, against one more mail through Roundup; and a late turn against an early one."""

import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from benchmarks.clubs import Club
from benchmarks.measuring import in_turns, report, smtp_sink
from benchmarks.roundup_peer import Roundup
from pbem.worker.tick import tick

ROUNDS = 7
FEW = 20
"""The cost of a tick with so many mails is taken off, and with it that of starting."""
GAMES = {"niya": (2, 320, 0.5), "samurai": (4, 100, 2), "takenoko": (4, 100, 2)}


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


def late_against_early(scratch, sink, rules):
    moments = {"early": lambda turns: 5, "late": lambda turns: turns - 2}
    clubs = {name: Club(scratch / f"{rules}-{name}") for name in moments}
    replies = {name: clubs[name].add_games(rules, 4, 30, at) for name, at in moments.items()}

    def unpainted(name):
        with clubs[name].copy() as copy, copy.worker(sink) as worker:
            copy.post(replies[name])
            with patch("pbem.render.painter.paint", lambda picture: b""), sink.expecting(turn=30, receipt=30):
                began = time.process_time()
                tick(worker)
                return (time.process_time() - began) / 30

    costs = in_turns(ROUNDS, early=lambda: unpainted("early"), late=lambda: unpainted("late"))
    report(f"A late turn of {rules} against an early one", costs["late"], costs["early"], 1.5)


def main(roundups_programs):
    with tempfile.TemporaryDirectory() as folder, smtp_sink() as sink:
        roundup = Roundup(Path(roundups_programs), Path(folder, "roundup"), sink)
        for rules in GAMES:
            against_roundup(Path(folder), sink, roundup, rules)
        for rules in ("samurai", "takenoko"):
            late_against_early(Path(folder), sink, rules)


if __name__ == "__main__":
    main(*sys.argv[1:])
