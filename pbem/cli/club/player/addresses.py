"""Define the commands that change and block addresses."""

import click

from pbem.addresses import read_address
from pbem.cli.home import open_context, open_worker
from pbem.cli.output import json_option, print_listing, timestamp
from pbem.cli.parameters import player_argument
from pbem.club.players import address_book
from pbem.club.players.accounts import (
    addresses_of,
    available_address,
    player_at,
    player_named,
)
from pbem.errors import PbemError


@click.command("set-address")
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


@click.command("add-address")
@player_argument
@click.argument("email")
def add_address(name: str, email: str) -> None:
    """Take a player's mail from another address too."""
    with open_worker() as worker, worker.transaction() as context:
        found = player_named(context, name)
        address = available_address(context, email, worker.settings.address, found)
        address_book.add_proven(context, found, address)
    click.echo(f"{found.name} may now write from {address} too.")


@click.command("remove-address")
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


@click.command()
@click.argument("email")
def block(email: str) -> None:
    """Ignore all mail from an address, and send it none."""
    address = read_address(email)
    with open_context() as context:
        address_book.block(context, address)
        owner = player_at(context, address)
    whose = f" It belongs to {owner.name}, whose clocks run on." if owner and owner.is_member else ""
    click.echo(f"Blocked {address}.{whose}")


@click.command()
@click.argument("email")
def unblock(email: str) -> None:
    """Lift a block."""
    address = read_address(email)
    with open_context() as context:
        if not address_book.unblock(context, address):
            raise PbemError(f"{address} is not blocked; see pbem player blocked.")
    click.echo(f"Unblocked {address}.")


@click.command()
@json_option
def blocked(as_json: bool) -> None:
    """List the blocked addresses."""
    with open_context(read_only=True) as context:
        blocks = address_book.all_blocks(context)
        rows = [{"address": row.address, "since": timestamp(row.blocked_at)} for row in blocks]
    print_listing(rows, ("address", "since"), "No address is blocked.", as_json=as_json)
