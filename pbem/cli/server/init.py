"""Define `pbem init`."""

import os
import shlex
import sys
from pathlib import Path

import click

from pbem.cli.help import examples
from pbem.cli.server.init_questions import ask_for_settings
from pbem.operate.install import install
from pbem.settings import FILE_NAME, Maildir, Server
from pbem.spelling import listed


@click.command(epilog=examples("pbem init", 'pbem init --address "Tea House <games@example.org>"'))
@click.option("--address", help="The server's own address, like games@example.org.")
@click.option("--new-club", is_flag=True, help="Start an empty club, though this home's database is lost.")
@click.pass_obj
def init(home: Path, address: str | None, new_club: bool) -> None:
    """Make the home, or bring its database up to date. Safe to repeat."""
    is_new = not (home / FILE_NAME).exists()
    address = address or (os.environ.get("PBEM_ADDRESS") if is_new else None)
    changes = {"address": address.strip()} if address else {}
    if is_new and not changes:
        if not sys.stdin.isatty():
            raise click.UsageError("Give the server's own address, like --address games@example.org.")
        changes = ask_for_settings(home)
    settings, saved = install(home, changes, new_club=new_club)
    # Without -P, a script in the folder that cron starts in could be imported in place of a module.
    command = shlex.join([sys.executable, "-P", "-m", "pbem", "--home", str(home), "run"]).replace("%", r"\%")
    if saved:
        click.echo(f"The database is upgraded. The old one is in {saved}")
    click.echo(f"The server for {settings.address} is ready. Its settings are in {home / FILE_NAME}")
    variables = {name for name in os.environ if name.startswith("PBEM_")}
    if unsaved := sorted(variables - {"PBEM_HOME", "PBEM_ADDRESS"}):
        click.echo(f"Cron will not see {listed(unsaved)}; put what it needs into that file.")
    if isinstance(settings.outbox, Maildir):
        click.echo("No mail leaves this machine until you set outbox there.")
    if any(isinstance(each, Server) and each.oauth for each in (settings.inbox, settings.outbox)):
        click.echo("Sign in to the mailbox with pbem login, unless you have.")
    click.echo("Add this line with crontab -e, and a minute later run pbem doctor --roundtrip:")
    click.echo(f"* * * * * {command}")
