"""Define `pbem game scaffold`, which needs no home."""

from pathlib import Path

import click

from pbem.cli.help import examples
from pbem.operate.scaffold import write_scaffold


@click.command(epilog=examples("pbem game scaffold hearts"))
@click.argument("name")
def scaffold(name: str) -> None:
    """Write a small working game into the new folder NAME, for you to change.

    It is a package with rules, templates and a test. NAME is the one word that players will call it by.
    """
    folder = write_scaffold(name, Path())
    click.echo(f"The game is in the folder {folder}. To try it, in pbem's own environment:\n")
    click.echo(f'  cd {folder}\n  pip install -e ".[test]"\n  pytest\n  pbem demo {folder}')
