"""Sample where a turn's CPU time goes, and measure what the bare standard library takes for each stage."""

import binascii
import re
import signal
import smtplib
import sqlite3
import statistics
import tempfile
import time
from collections import Counter
from contextlib import closing
from email import message_from_bytes
from pathlib import Path

from benchmarks.support.clubs import FEW, Club
from benchmarks.support.measuring import in_a_new_process, smtp_sink
from pbem.mail.transports import maildir
from pbem.tick.jobs import tick

ROUNDS = 3
GAMES = {"niya": (2, 120), "samurai": (4, 60), "takenoko": (4, 60)}
STAGES = {
    "Reading the reply": ("mail/", "parsing/"),
    "Rules, views and notices": ("games/", "club/play/views", "club/outbox.py:notice_in"),
    "Database": ("sqlalchemy/", "sqlmodel/", "store/"),
    "Trust, clocks and queues": ("club/", "orders/", "inbound/", "outbound/", "tick/"),
    "Templates": ("render/",),
    "Pictures": ("render/painter",),
    "MIME": ("outbound/compose",),
    "SMTP": ("mail/transports/smtp",),
}
_OUTERMOST_COUNTS = ("Pictures", "Templates", "MIME", "SMTP")  # All that these call counts as theirs.


def stage_of(frame):
    places = []
    while frame:
        path = re.split("/(?:pbem|site-packages)/", frame.f_code.co_filename)[-1]
        places.append(f"{path}:{frame.f_code.co_name}")
        frame = frame.f_back
    whole = (stage for stage in _OUTERMOST_COUNTS if any(place.startswith(STAGES[stage]) for place in places))
    innermost = (stage for place in places for stage, starts in STAGES.items() if place.startswith(starts))
    return next(whole, None) or next(innermost, "Trust, clocks and queues")


def sampled(club, sink, replies):
    """Return the milliseconds that each stage takes of a turn."""
    samples = Counter()
    signal.signal(signal.SIGPROF, lambda _, frame: samples.update([stage_of(frame)]))
    with club.warmed_up(sink, replies) as worker:
        signal.setitimer(signal.ITIMER_PROF, 0.004, 0.004)
        a_turn = cpu_of(lambda: tick(worker), 1) * 1000 / (len(replies) - FEW)
        signal.setitimer(signal.ITIMER_PROF, 0)
    return {stage: samples[stage] / samples.total() * a_turn for stage in STAGES}


def cpu_of(work, times):
    began = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - began) / times


def floors(club, sink, reply):
    """Time the standard library on one turn's bytes, with a commit for the move and one for each mail."""
    with club.copy() as copy, copy.worker() as worker:
        copy.post([reply])
        tick(worker)
        mails = [
            path.read_bytes().replace(b"\n", b"\r\n") for _, path in maildir.waiting(copy.home / "outbox")
        ]
    parts = [part.get_payload(decode=True) for raw in mails for part in message_from_bytes(raw).walk()]
    with (
        closing(sqlite3.connect(club.home / "floor.db")) as database,
        smtplib.SMTP("127.0.0.1", sink.port) as smtp,
    ):
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE kept (raw)"
        )
        works = {
            "Reading the reply": lambda: message_from_bytes(reply).get_payload(decode=True),
            "Database": lambda: [
                database.execute("INSERT INTO kept VALUES (?)", [reply]).connection.commit() for _ in range(3)
            ],
            "MIME": lambda: [binascii.b2a_qp(part) for part in parts if part],
            "SMTP": lambda: [smtp.sendmail("games@example.org", "ann@example.com", raw) for raw in mails],
        }
        return {stage: cpu_of(work, 500) * 1000 for stage, work in works.items()}


def main():
    columns = {}
    with tempfile.TemporaryDirectory() as folder, smtp_sink() as sink:
        for rules, (seats, count) in GAMES.items():
            club = Club(Path(folder, rules))
            replies = club.add_games(rules, seats, count, at=lambda turns: turns // 2)
            rounds = [in_a_new_process(sampled, club, sink, replies) for _ in range(ROUNDS)]
            columns[rules] = {stage: statistics.median(each[stage] for each in rounds) for stage in STAGES}
            if rules == "niya":
                columns["its floor"] = floors(club, sink, replies[0])
    print(f"{'ms a turn':26}", *(f"{name:>10}" for name in columns))
    for stage in STAGES:
        print(
            f"{stage:26}",
            *(f"{each[stage]:10.1f}" if stage in each else " " * 10 for each in columns.values()),
        )
    print(f"{'All':26}", *(f"{sum(each.values()):10.1f}" for each in columns.values()))


if __name__ == "__main__":
    main()
