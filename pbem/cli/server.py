"""init, run and deliver."""

import os
import shlex
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.home import loading, open_worker
from pbem.cli.output import exit_with, safe
from pbem.mail.transports import maildir
from pbem.settings import FILE_NAME, Maildir, spool
from pbem.spelling import listed

if TYPE_CHECKING:
    from pbem.worker import Worker


@click.command()
@click.option("--address", help="The server's own address, like games@example.org.")
@click.pass_obj
def init(home: Path, address: str | None) -> None:
    """Make the home, or bring its database up to date. Safe to repeat."""
    from pbem.cli.interview import interview
    from pbem.operate.install import install

    is_new = not (home / FILE_NAME).exists()
    address = address or (os.environ.get("PBEM_ADDRESS") if is_new else None)
    changes = {"address": address.strip()} if address else {}
    if is_new and not changes:
        if not sys.stdin.isatty():
            raise click.UsageError("Give the server's own address, like --address games@example.org.")
        changes = interview(home)
    settings, saved = install(home, changes)
    # Without -P, a script in the folder that cron starts in could stand in for a module.
    command = shlex.join([sys.executable, "-P", "-m", "pbem", "--home", str(home), "run"]).replace("%", r"\%")
    if saved:
        click.echo(f"The database is upgraded. The old one is in {saved}")
    click.echo(f"The server for {settings.address} is ready. Its settings are in {home / FILE_NAME}")
    if unsaved := sorted(
        n for n in os.environ if n.startswith("PBEM_") and n not in ("PBEM_HOME", "PBEM_ADDRESS")
    ):
        click.echo(f"Cron will not see {listed(unsaved)}; put what it needs into that file.")
    if isinstance(settings.outbox, Maildir):
        click.echo("No mail leaves this machine until you set outbox there.")
    click.echo("Add this line with crontab -e, and a minute later run pbem doctor --roundtrip:")
    click.echo(f"* * * * * {command}")


@click.command()
@click.option("--watch", "keeps_going", is_flag=True, help="Keep going, and answer mail as it arrives.")
def run(keeps_going: bool) -> None:
    """One tick: read mail, play moves, send answers and reminders."""
    with loading():
        from pbem.tick.jobs import tick

    with open_worker() as worker, _stopping_gently(worker):
        if keeps_going:
            from pbem.tick.daemon import watch

            watch(worker, lambda failure: click.echo(safe(failure), err=True))
            return
        tick(worker)
    exit_with(worker.failures)


@contextmanager
def _stopping_gently(worker: "Worker") -> Iterator[None]:
    """A kill loses nothing either, but could send the mail in hand twice. A second signal kills."""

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


@click.command()
@click.pass_obj
def deliver(home: Path) -> None:
    """Spool one message from standard input, for the next tick."""
    try:
        maildir.add(spool(home), sys.stdin.buffer)
    except OSError as error:
        click.echo(safe(f"Cannot spool the message in {spool(home)}: {error.strerror}."), err=True)
        raise click.exceptions.Exit(os.EX_TEMPFAIL) from None  # the mail server keeps it and tries again
