"""One tick: collect, process, clocks, bots, send."""

import fcntl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pbem.worker.bots import move_bots, next_due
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
        worker.cannot_send = False
        _run(worker, check_system_clock)
        is_done = False
        while not is_done:
            _run(worker, collect, process_waiting, run_clocks)
            is_done = True
            if next_due(worker):
                _run(worker, send_waiting)  # the mail of other games does not wait for the bots
                with worker.contained("The stage move_bots"):
                    is_done = move_bots(worker)
            _run(worker, send_waiting)


def _run(worker: Worker, *stages: Callable[[Worker], None]) -> None:
    for stage in stages:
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
