"""One tick: collect, process, bots, clocks, send."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pbem.worker.bots import move_bots
from pbem.worker.clocks import check_system_clock, run_clocks
from pbem.worker.collect import collect
from pbem.worker.process import process_waiting
from pbem.worker.send import send_waiting
from pbem.worker.worker import Worker


def tick(worker: Worker) -> None:
    """Do all that is due, or nothing if another tick is running. Failures are left in the worker."""
    with tick_lock(worker.settings.home, wait=False) as ours:
        if not ours:
            return
        for stage in (check_system_clock, collect, process_waiting, move_bots, run_clocks, send_waiting):
            with worker.contained(f"The stage {stage.__name__}"):
                stage(worker)


@contextmanager
def tick_lock(home: Path, *, wait: bool) -> Iterator[bool]:
    """The kernel frees it when its holder dies, however that happens."""
    with (home / "tick.lock").open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            ours = False
        else:
            ours = True
        yield ours
