"""Define `pbem deliver`. It runs once for every message, so it imports neither settings nor store."""

import os
import sys
from pathlib import Path

import click

from pbem.cli.help import examples
from pbem.cli.output import safe
from pbem.mail.transports import maildir
from pbem.resources import moved_mark, spool


@click.command(epilog=examples("pbem deliver < message.eml"))
@click.pass_obj
def deliver(home: Path) -> None:
    """Spool one message from standard input, for the next tick."""
    try:
        maildir.add(spool(home), sys.stdin.buffer)
    except OSError as error:
        click.echo(safe(f"Cannot spool the message in {spool(home)}: {error.strerror}."), err=True)
        raise click.exceptions.Exit(os.EX_TEMPFAIL) from None  # The mail server will try again.
    # This comes after the spooling, so that no message can slip in between the check and the move.
    if moved_mark(home).exists():
        click.echo(safe(f"The club has moved out of {home}; deliver its mail to its new home."), err=True)
        raise click.exceptions.Exit(os.EX_TEMPFAIL)
