"""pbem player set, the commands for addresses, and delete."""

import click

from pbem.addresses import read_address
from pbem.cli.home import open_club, open_worker
from pbem.cli.output import json_option, print_listing, timestamp
from pbem.cli.parameters import player_argument
from pbem.cli.players import player
from pbem.errors import PbemError
from pbem.parsing.verbs import SETTINGS
from pbem.spelling import listed

__all__ = ["player"]


@player.command("set")
@player_argument
@click.argument("key", type=click.Choice(SETTINGS, case_sensitive=False))
@click.argument("value", nargs=-1, required=True)
def set_value(name: str, key: str, value: tuple[str, ...]) -> None:
    """Change a setting, as the order set does."""
    from pbem.club.players import preferences
    from pbem.club.players.accounts import player_named

    written = " ".join(value)
    meanings = preferences.meanings(key, written)
    if len(meanings) != 1:
        doubt = f"it could mean {listed(meanings, 'or')}" if meanings else "docs/playing.md lists the values"
        raise PbemError(f"The {key} cannot be {written!r}; {doubt}.")
    with open_club() as context:
        found = player_named(context, name)
        preferences.change(context, found, key, meanings[0])
    click.echo(f"{found.name} now has {key} {preferences.values_of(found)[key]}.")


@player.command("set-address")
@player_argument
@click.argument("email")
def set_address(name: str, email: str) -> None:
    """Replace the address that a player's mail goes to.

    Their tickets stop working, and each move that is due is asked for again, with a fresh clock.
    """
    from pbem.club.players.accounts import free_address, player_named
    from pbem.club.players.address_book import readdress

    with open_worker() as worker, worker.transaction() as context:
        found = player_named(context, name)
        address = free_address(context, email, worker.settings.address, found)
        readdress(context, found, address)
    click.echo(f"Mail to {found.name} now goes to {address}.")


@player.command("add-address")
@player_argument
@click.argument("email")
def add_address(name: str, email: str) -> None:
    """Take a player's mail from another address too."""
    from pbem.club.players.accounts import free_address, player_named
    from pbem.club.players.address_book import add_proven

    with open_worker() as worker, worker.transaction() as context:
        found = player_named(context, name)
        address = free_address(context, email, worker.settings.address, found)
        add_proven(context, found, address)
    click.echo(f"{found.name} may now write from {address} too.")


@player.command("remove-address")
@player_argument
@click.argument("email")
def remove_address(name: str, email: str) -> None:
    """Remove one of a player's addresses."""
    from pbem.club.players import address_book
    from pbem.club.players.accounts import addresses_of, player_named

    address = read_address(email)
    with open_club() as context:
        found = player_named(context, name)
        row = next((row for row in addresses_of(context, found) if row.address == address), None)
        if row is None:
            raise PbemError(f"{address} is not an address of {found.name}; see pbem player show.")
        if row.registered and address_book.successor(context, found) is None:
            raise PbemError(f"Mail to {found.name} goes to {address}; see pbem player set-address.")
        address_book.remove(context, found, row)
    click.echo(f"Removed {address}.")


@player.command()
@player_argument
@click.confirmation_option(prompt="Resign all their games, and erase their addresses and words for good?")
def delete(name: str) -> None:
    """Delete a player. Their name stays in the records of their games."""
    from pbem.club.players.accounts import player_named
    from pbem.club.players.deletion import delete_player

    with open_club() as context:
        found = player_named(context, name)
        delete_player(context, found)
    click.echo(f"Deleted {found.name}.")


@player.command()
@click.argument("email")
def block(email: str) -> None:
    """Ignore all mail from an address, and send it none."""
    from pbem.club.players import address_book
    from pbem.club.players.accounts import player_at

    address = read_address(email)
    with open_club() as context:
        address_book.block(context, address)
        owner = player_at(context, address)
    whose = f" It belongs to {owner.name}, whose clocks run on." if owner and owner.is_member else ""
    click.echo(f"Blocked {address}.{whose}")


@player.command()
@click.argument("email")
def unblock(email: str) -> None:
    """Lift a block."""
    from pbem.club.players import address_book

    address = read_address(email)
    with open_club() as context:
        if not address_book.unblock(context, address):
            raise PbemError(f"{address} is not blocked; see pbem player blocked.")
    click.echo(f"Unblocked {address}.")


@player.command()
@json_option
def blocked(as_json: bool) -> None:
    """List the blocked addresses."""
    from pbem.club.players.address_book import all_blocks

    with open_club(read_only=True) as context:
        rows = [{"address": row.address, "since": timestamp(row.blocked_at)} for row in all_blocks(context)]
    print_listing(rows, ("address", "since"), "No address is blocked.", as_json=as_json)
