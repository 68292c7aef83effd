"""Define `pbem player`, whose subcommands are in the files beside this one."""

import click

from pbem.cli.club.player import absence, accounts, addresses, importing, looking
from pbem.cli.club.player.export import export


@click.group(
    commands=[
        accounts.add,
        accounts.set_value,
        absence.vacation,
        absence.retire,
        accounts.delete,
        looking.list_players,
        looking.show,
        export,
        addresses.set_address,
        addresses.add_address,
        addresses.remove_address,
        addresses.block,
        addresses.unblock,
        addresses.blocked,
    ]
)
def player() -> None:
    """Add, look up and change players."""
