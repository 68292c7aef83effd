"""Define `pbem player export`."""

from pathlib import Path
from zipfile import is_zipfile

import click

from pbem.cli.help import examples
from pbem.cli.home import open_context
from pbem.cli.output import safe
from pbem.cli.parameters import player_argument
from pbem.club.players.accounts import player_named
from pbem.club.players.export import archive_of
from pbem.errors import PbemError


@click.command(epilog=examples("pbem player export Ann ann.zip"))
@player_argument
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def export(name: str, file: Path) -> None:
    """Write a player's data into a zip file, as the order my data sends it.

    It has their own hands and notes, but no ticket and nobody else's secrets.
    """
    with open_context(read_only=True) as context:
        player = player_named(context, name)
        archive = archive_of(context, player)
    if file.exists() and file.stat().st_size and not is_zipfile(file):
        raise PbemError(f"{file} exists and is no zip file; choose another name.")
    file.touch(mode=0o600)
    file.write_bytes(archive)
    click.echo(safe(f"Wrote the data of {player.name} to {file}."))
