"""Define `pbem run`."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

from pbem.cli.help import examples
from pbem.cli.home import open_worker
from pbem.cli.output import exit_with, safe
from pbem.tick.daemon import watch
from pbem.tick.jobs import await_late_answers, tick
from pbem.worker import Worker


@click.command(epilog=examples("pbem run", "pbem run --watch"))
@click.option("--watch", "as_daemon", is_flag=True, help="Keep going, and answer mail as it arrives.")
def run(as_daemon: bool) -> None:
    """One tick: read mail, play moves, send answers and reminders."""
    with open_worker() as worker, _stop_on_signal(worker):
        if as_daemon:
            watch(worker, lambda failure: click.echo(safe(failure), err=True))
            return
        tick(worker)
        await_late_answers(worker)
    exit_with(worker.failures)


@contextmanager
def _stop_on_signal(worker: Worker) -> Iterator[None]:
    """Let the worker finish its current mail on SIGTERM or SIGINT. A second signal kills it.

    A kill loses nothing, but that mail could be sent twice.
    """

    def stop(number: int, _frame: object) -> None:
        worker.is_stopping = True
        signal.signal(number, signal.SIG_DFL)

    is_main = threading.current_thread() is threading.main_thread()
    before = {number: signal.signal(number, stop) for number in (signal.SIGTERM, signal.SIGINT) if is_main}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
