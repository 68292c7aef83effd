"""Define the commands that change and block addresses."""

import click

from pbem.addresses import read_address
from pbem.cli.help import examples
from pbem.cli.home import open_context, open_worker
from pbem.cli.output import json_option, print_listing, timestamp
from pbem.cli.parameters import complete_player, player_argument
from pbem.club.context import Context
from pbem.club.players import address_book
from pbem.club.players.accounts import (
    addresses_of,
    available_address,
    find_player,
    is_blocked,
    player_at,
    player_named,
)
from pbem.errors import PbemError
from pbem.spelling import listed

_targets_argument = click.argument(
    "targets", metavar="EMAIL|NAME...", nargs=-1, required=True, shell_complete=complete_player
)


@click.command("set-address", epilog=examples("pbem player set-address Ann ann@example.net"))
@player_argument
@click.argument("email")
def set_address(name: str, email: str) -> None:
    """Replace the address that a player's mail goes to.

    Both addresses are told. Their tickets stop working, and each move that is due is asked for again, with a
    fresh clock.
    """
    with open_worker() as worker, worker.transaction() as context:
        found = player_named(context, name)
        address = available_address(context, email, worker.settings.address, found)
        address_book.replace_registered(context, found, address, worker.settings.operator)
    click.echo(f"Mail to {found.name} now goes to {address}.")


@click.command("add-address", epilog=examples("pbem player add-address Ann ann@example.net"))
@player_argument
@click.argument("email")
def add_address(name: str, email: str) -> None:
    """Take a player's mail from another address too."""
    with open_worker() as worker, worker.transaction() as context:
        found = player_named(context, name)
        address = available_address(context, email, worker.settings.address, found)
        address_book.add_proven(context, found, address)
    click.echo(f"{found.name} may now write from {address} too.")


@click.command("remove-address", epilog=examples("pbem player remove-address Ann ann@example.net"))
@player_argument
@click.argument("email")
def remove_address(name: str, email: str) -> None:
    """Remove one of a player's addresses."""
    address = read_address(email)
    with open_context() as context:
        found = player_named(context, name)
        row = next((row for row in addresses_of(context, found) if row.address == address), None)
        if row is None:
            raise PbemError(f"{address} is not an address of {found.name}; see pbem player show.")
        if row.registered and address_book.successor(context, found) is None:
            raise PbemError(f"Mail to {found.name} goes to {address}; see pbem player set-address.")
        address_book.remove(context, found, row)
    click.echo(f"Removed {address}.")


@click.command(epilog=examples("pbem player block spam@example.net Ann"))
@_targets_argument
def block(targets: tuple[str, ...]) -> None:
    """Ignore all mail from an address, and send it none. A name stands for all that player's addresses."""
    said = []
    with open_context() as context:
        for address in dict.fromkeys(
            each for target in targets for each in _addresses_meant(context, target)
        ):
            address_book.block(context, address)
            owner = player_at(context, address)
            whose = f" It belongs to {owner.name}, whose clocks run on." if owner and owner.is_member else ""
            said.append(f"Blocked {address}.{whose}")
    click.echo("\n".join(said))


@click.command(epilog=examples("pbem player unblock Ann"))
@_targets_argument
def unblock(targets: tuple[str, ...]) -> None:
    """Lift the block of an address, or of all a player's addresses."""
    with open_context() as context:
        meant = [_addresses_meant(context, target) for target in targets]
        for addresses in meant:
            if not any(is_blocked(context, each) for each in addresses):
                raise PbemError(f"{addresses[0]} is not blocked; see pbem player blocked.")
        lifted = [each for addresses in meant for each in addresses if address_book.unblock(context, each)]
    click.echo(f"Unblocked {listed(lifted)}.")


def _addresses_meant(context: Context, target: str) -> list[str]:
    if "@" not in target and (found := find_player(context, target)):
        return [row.address for row in addresses_of(context, found) if row.is_proven]
    if "@" not in target:
        raise PbemError(f"{target!r} is not an email address or a player's name; see pbem player list.")
    return [read_address(target)]


@click.command(epilog=examples("pbem player blocked"))
@json_option
def blocked(as_json: bool) -> None:
    """List the blocked addresses."""
    with open_context(read_only=True) as context:
        blocks = address_book.all_blocks(context)
        rows = [
            {
                "address": row.address,
                "since": timestamp(row.blocked_at),
                "player": _owner(context, row.address),
            }
            for row in blocks
        ]
    print_listing(rows, ("address", "since", "player"), "No address is blocked.", as_json=as_json)


def _owner(context: Context, address: str) -> str | None:
    owner = player_at(context, address)
    return owner.name if owner and owner.is_member else None
