"""Define `pbem backup`, `pbem restore` and `pbem db upgrade`."""

import sys
from contextlib import closing
from pathlib import Path

import click

from pbem.cli.help import examples
from pbem.operate import upgrade_and_restore
from pbem.settings import load_settings
from pbem.store.backups import write_backup
from pbem.store.schema import check_schema, connect, revision_of

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command(epilog=examples("pbem backup monday.db"))
@click.argument("file", type=_FILE)
@click.option("--replace", is_flag=True, help="Even if FILE is the backup of another or a fuller club.")
@click.pass_obj
def backup(home: Path, file: Path, replace: bool) -> None:
    """Copy the whole club into one file, while the server runs. Prints nothing."""
    with closing(connect(load_settings(home).database)) as database:
        if revision_of(database) is None:  # An empty database is refused, but an outdated one is copied.
            check_schema(database)
        write_backup(database, file.absolute(), replaces_any=replace)


@click.command(epilog=examples("pbem restore monday.db"))
@click.argument("file", type=_FILE)
@click.option("--yes", is_flag=True, help="Do not ask, even on a terminal.")
@click.pass_obj
def restore(home: Path, file: Path, yes: bool) -> None:
    """Replace the club with a backup. Every player is then mailed their position."""
    settings = load_settings(home)
    if sys.stdin.isatty() and not yes:
        click.confirm(f"Replace the club in {settings.database} with that in {file}?", abort=True)
    games, saved = upgrade_and_restore.restore(settings, file)
    click.echo(
        f"Restored, with {games} game{'s' * (games != 1)} under way. The next tick tells their players."
    )
    if saved:
        click.echo(f"What was there before is in {saved}")


@click.group(epilog=examples("pbem db upgrade"))
def db() -> None:
    """Look after the database."""


@db.command(epilog=examples("pbem db upgrade"))
@click.pass_obj
def upgrade(home: Path) -> None:
    """Bring the database up to this program's schema, after a backup."""
    saved = upgrade_and_restore.upgrade(load_settings(home))
    click.echo(
        f"The database is upgraded. The old one is in {saved}" if saved else "The database is up to date."
    )
