"""Measure what a process costs, and run an SMTP server for it to send to."""

import multiprocessing
import re
import socketserver
import statistics
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

_KINDS = ("turn", "receipt", "result", "other")
# A process inherits its parent's peak memory, so a small one comes between.
_PARENT = """
import os, sys, time
began, quiet = time.perf_counter(), [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(usage.ru_utime + usage.ru_stime, time.perf_counter() - began, peak)
sys.exit(status != 0)
"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def cost_of(command, environment=None, stdin=b""):
    """Run a command, and return its cost as the kernel counts it."""
    parent = [sys.executable, "-S", "-c", _PARENT, *command]
    done = subprocess.run(parent, env=environment, input=stdin, stdout=subprocess.PIPE, check=True)
    return Cost(*map(float, done.stdout.split()))


def in_a_new_process(work, *args):
    """Call `work` in a new process, so that nothing is remembered from the round before."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(work, args)


def in_turns(rounds, **measures):
    """Return each measure's figures. They take turns, so that a change in speed meets them all alike."""
    taken = [{name: measure() for name, measure in measures.items()} for _ in range(rounds)]
    return {name: [each[name] for each in taken] for name in measures}


def report(what, ours, theirs, target=None, unit="ms", scale=1000):
    """Print the median of the rounds' ratios, and their range."""
    ratios = sorted(one / other for one, other in zip(ours, theirs, strict=True))
    ratio, (ours, theirs) = (
        statistics.median(ratios),
        (statistics.median(each) * scale for each in (ours, theirs)),
    )
    verdict = f", target {target} {'met' if ratio <= target else 'MISSED'}" if target else ""
    print(f"{what}: {ratio:.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f}){verdict}", end="; ")
    print(f"{ours:.1f} against {theirs:.1f} {unit}", flush=True)


class Sink:
    def __init__(self, port, counts=None):
        self.port, self._counts = port, counts

    def __reduce__(self):
        return Sink, (self.port,)

    def count(self, kind):
        return self._counts[_KINDS.index(kind)]

    @contextmanager
    def expecting(self, **mails):
        """Check that the block sends just so many mails of each kind."""
        before = list(self._counts)
        yield
        came = {kind: now - then for kind, now, then in zip(_KINDS, self._counts, before, strict=True)}
        assert came == dict.fromkeys(_KINDS, 0) | mails, f"{came} came, not {mails}"


@contextmanager
def smtp_sink():
    """Run a server that only counts mails. aiosmtpd would cost more than the workers that it serves."""
    counts = multiprocessing.Array("i", len(_KINDS))

    class Session(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(b"220 mx.example.org\r\n")
            for line in self.rfile:
                if line.upper().startswith(b"DATA"):
                    self.wfile.write(b"354 go on\r\n")
                    mail = bytearray()
                    while not mail.endswith(b"\r\n.\r\n"):
                        mail += self.rfile.read1() or b"\r\n.\r\n"
                    kind = re.search(rb"X-PBEM-Kind: (turn|receipt|result)", mail[:4096])
                    with counts.get_lock():
                        counts[_KINDS.index(kind[1].decode() if kind else "other")] += 1
                self.wfile.write(b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n")

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Session) as server:
        process = multiprocessing.get_context("fork").Process(target=server.serve_forever, daemon=True)
        process.start()
        try:
            yield Sink(server.server_address[1], counts)
        finally:
            process.kill()
