"""pbem player set, the commands for addresses, and delete."""

import click

from pbem.addresses import read_address
from pbem.cli.opening import open_club, open_worker
from pbem.cli.output import json_option, print_listing, timestamp
from pbem.cli.parameters import player_argument
from pbem.cli.players import player
from pbem.errors import PbemError
from pbem.orders.table import SETTINGS
from pbem.spelling import listed

__all__ = ["player"]


@player.command("set")
@player_argument
@click.argument("key", type=click.Choice(SETTINGS, case_sensitive=False))
@click.argument("value", nargs=-1, required=True)
def set_value(name: str, key: str, value: tuple[str, ...]) -> None:
    """Change a setting, as the order set does."""
    from pbem.club import preferences
    from pbem.club.players import player_named

    written = " ".join(value)
    meanings = preferences.meanings(key, written)
    if len(meanings) != 1:
        doubt = f"it could mean {listed(meanings, 'or')}" if meanings else "docs/playing.md lists the values"
        raise PbemError(f"The {key} cannot be {written!r}; {doubt}.")
    with open_club() as club:
        found = player_named(club, name)
        preferences.change(club, found, key, meanings[0])
    click.echo(f"{found.name} now has {key} {preferences.values_of(found)[key]}.")


@player.command("set-address")
@player_argument
@click.argument("email")
def set_address(name: str, email: str) -> None:
    """Replace the address that a player's mail goes to.

    Their tickets stop working, and each move that is due is asked for again, with a fresh clock.
    """
    from pbem.club.addressbook import readdress
    from pbem.club.players import free_address, player_named

    with open_worker() as worker, worker.club() as club:
        found = player_named(club, name)
        address = free_address(club, email, worker.settings.address, found)
        readdress(club, found, address)
    click.echo(f"Mail to {found.name} now goes to {address}.")


@player.command("add-address")
@player_argument
@click.argument("email")
def add_address(name: str, email: str) -> None:
    """Take a player's mail from another address too."""
    from pbem.club.addressbook import add_proven
    from pbem.club.players import free_address, player_named

    with open_worker() as worker, worker.club() as club:
        found = player_named(club, name)
        address = free_address(club, email, worker.settings.address, found)
        add_proven(club, found, address)
    click.echo(f"{found.name} may now write from {address} too.")


@player.command("remove-address")
@player_argument
@click.argument("email")
def remove_address(name: str, email: str) -> None:
    """Remove one of a player's addresses."""
    from pbem.club import addressbook
    from pbem.club.players import addresses_of, player_named

    address = read_address(email)
    with open_club() as club:
        found = player_named(club, name)
        row = next((row for row in addresses_of(club, found) if row.address == address), None)
        if row is None:
            raise PbemError(f"{address} is not an address of {found.name}; see pbem player show.")
        if row.registered and addressbook.successor(club, found) is None:
            raise PbemError(f"Mail to {found.name} goes to {address}; see pbem player set-address.")
        addressbook.remove(club, found, row)
    click.echo(f"Removed {address}.")


@player.command()
@player_argument
@click.confirmation_option(prompt="Resign all their games, and erase their addresses and words for good?")
def delete(name: str) -> None:
    """Delete a player. Their name stays in the records of their games."""
    from pbem.club.erasing import delete_player
    from pbem.club.players import player_named

    with open_club() as club:
        found = player_named(club, name)
        delete_player(club, found)
    click.echo(f"Deleted {found.name}.")


@player.command()
@click.argument("email")
def block(email: str) -> None:
    """Ignore all mail from an address, and send it none."""
    from pbem.club import addressbook
    from pbem.club.players import player_at

    address = read_address(email)
    with open_club() as club:
        addressbook.block(club, address)
        owner = player_at(club, address)
    whose = f" It belongs to {owner.name}, whose clocks run on." if owner and owner.is_member else ""
    click.echo(f"Blocked {address}.{whose}")


@player.command()
@click.argument("email")
def unblock(email: str) -> None:
    """Lift a block."""
    from pbem.club import addressbook

    address = read_address(email)
    with open_club() as club:
        if not addressbook.unblock(club, address):
            raise PbemError(f"{address} is not blocked; see pbem player blocked.")
    click.echo(f"Unblocked {address}.")


@player.command()
@json_option
def blocked(as_json: bool) -> None:
    """List the blocked addresses."""
    from pbem.club.addressbook import all_blocks

    with open_club(read_only=True) as club:
        rows = [{"address": row.address, "since": timestamp(row.blocked_at)} for row in all_blocks(club)]
    print_listing(rows, ("address", "since"), "No address is blocked.", as_json=as_json)
