"""Measure how long a reply in Dovecot waits for its answer under `run --watch`, against a cold tick."""

import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.support.clubs import Club
from benchmarks.support.measuring import cost_of, in_turns, report, smtp_sink
from tests.support.servers.dovecot import Dovecot

ROUNDS = 11
GAMES = (("niya", 2), ("samurai", 4), ("takenoko", 4))
_AT_REST = 1.0  # In seconds. The watcher has then finished its tick, and waits again.


class Server:
    """This is a club with a mailbox of its own, and with replies that wait to be sent to it."""

    def __init__(self, home, dovecot, sink, rules, seats):
        self.club, self.dovecot, self.sink, self.user = Club(home), dovecot, sink, home.name
        self.replies = self.club.add_games(rules, seats, ROUNDS + 1, at=lambda turns: turns // 2)
        self.environment = self.club.environment(sink) | {
            "PBEM_INBOX": f"imap://{self.user}@127.0.0.1:{dovecot.port}",
            "PBEM_INBOX_PASSWORD": dovecot.password,
        }

    def cold_tick(self):
        """Return the seconds that a whole `pbem run` takes to play one reply."""
        self.dovecot.append(self.user, self.replies.pop())
        with self.sink.expecting(turn=1, receipt=1):
            return cost_of(self.club.command("run"), self.environment).wall

    def wait_for_answer(self):
        """Return the seconds from a reply's being in the mailbox until its receipt has left."""
        with self.sink.expecting(turn=1, receipt=1), self.dovecot.client(self.user) as client:
            before = self.sink.count("receipt")
            client.append("INBOX", self.replies.pop())
            arrived = time.perf_counter()
            while self.sink.count("receipt") == before:
                assert time.perf_counter() - arrived < 60, "No answer came."
                time.sleep(0.002)
            waited = time.perf_counter() - arrived
            time.sleep(_AT_REST)
        return waited


def main():
    with smtp_sink() as sink, tempfile.TemporaryDirectory() as folder, Dovecot().running() as dovecot:
        for rules, seats in GAMES:
            cold, warm = (
                Server(Path(folder, f"{name}-{rules}"), dovecot, sink, rules, seats)
                for name in ("cold", "warm")
            )
            with subprocess.Popen(warm.club.command("run", "--watch"), env=warm.environment) as watcher:
                try:
                    cold.cold_tick()  # The first mail of a home compiles the templates.
                    warm.wait_for_answer()
                    waits = in_turns(ROUNDS, warm=warm.wait_for_answer, cold=cold.cold_tick)
                finally:
                    watcher.terminate()
            report(
                f"An answer in {rules} under --watch against a cold tick", waits["warm"], waits["cold"], 0.25
            )


if __name__ == "__main__":
    main()
