"""Define `pbem move` and its three steps."""

from pathlib import Path

import click

from pbem.cli.help import examples
from pbem.operate import moving
from pbem.settings import load_settings

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.group(epilog=examples("pbem move expect", "pbem move out club.db CODE", "pbem move in club.db"))
def move() -> None:
    """Move the club to another machine or database: expect, then out, then in."""


@move.command(epilog=examples("pbem move expect"))
@click.pass_obj
def expect(home: Path) -> None:
    """First, in the new home: print the code that pbem move out needs."""
    click.echo(moving.expect(load_settings(home)))


@move.command(epilog=examples("pbem move out club.db CODE"))
@click.argument("file", type=_FILE)
@click.argument("code")
@click.pass_obj
def out(home: Path, file: Path, code: str) -> None:
    """Second, in the old home: stop the club for good, and write it into FILE."""
    moving.move_out(load_settings(home), file.absolute(), code.strip().lower())
    click.echo(
        f"The club has stopped here, and is in {file}. In its new home, run pbem move in with that file."
    )


@move.command("in", epilog=examples("pbem move in club.db"))
@click.argument("file", type=_FILE)
@click.pass_obj
def move_in(home: Path, file: Path) -> None:
    """Third, in the new home: go on with the club in FILE."""
    settings = load_settings(home)
    moving.move_in(settings, file)
    click.echo(f"The club is in {settings.database}, and every ticket still works. Start its ticks here.")
