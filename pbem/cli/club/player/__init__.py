"""Define `pbem player`, whose subcommands are in the files beside this one."""

import click

from pbem.cli.club.player import absence, accounts, addresses, importing, looking
from pbem.cli.club.player.export import export
from pbem.cli.help import examples


@click.group(
    commands=[
        accounts.add,
        importing.import_players,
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
    ],
    epilog=examples(
        "pbem player add Ann ann@example.com --welcome",
        "pbem player import members.csv --dry-run",
        "pbem player show ann@example.com",
    ),
)
def player() -> None:
    """Add, look up and change players.

    Wherever a command takes a player, give their name or their address.
    """
