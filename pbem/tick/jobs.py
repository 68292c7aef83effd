"""One tick: collect, process, clocks, bots, send."""

from collections.abc import Callable

from pbem.club.inbox import head_of_queue
from pbem.inbound.collect import collect
from pbem.outbound.pipeline import send_waiting
from pbem.tick.bot_turns import any_due, move_bots
from pbem.tick.deadlines import check_system_clock, prune, run_clocks
from pbem.worker import Worker


def tick(worker: Worker) -> bool:
    """Do all that is due; False if the database is another's just now. Failures are left in the worker."""
    with worker.database.tick_lock(alone=False) as ours:
        if ours:
            worker.cannot_send = False
            _run(worker, check_system_clock)
            while not _round(worker):
                pass
            _run(worker, prune)
        return ours


def _round(worker: Worker) -> bool:
    """False if the bots took so long that mail should be read again before they go on."""
    _run(worker, collect, process, run_clocks)
    is_done = True
    if any_due(worker):
        _run(worker, send_waiting)  # the mail of other games does not wait for the bots
        with worker.contained("The stage move_bots"):
            is_done = move_bots(worker)
    _run(worker, send_waiting)
    return is_done or worker.is_stopping


def process(worker: Worker) -> None:
    with worker.transaction(read_only=True) as context:
        if not head_of_queue(context, 1):
            return
    from pbem.inbound.process import process_waiting  # most ticks read nothing, and it is slow to import

    process_waiting(worker)


def _run(worker: Worker, *stages: Callable[[Worker], None]) -> None:
    for stage in stages:
        if not worker.is_stopping:
            with worker.contained(f"The stage {stage.__name__}"):
                stage(worker)
