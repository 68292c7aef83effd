"""Define `pbem player` and its subcommands, and `pbem standings`."""

import click

from pbem.addresses import read_address
from pbem.cli.home import open_context, open_worker
from pbem.cli.output import fields_as_text, json_option, print_json, print_listing, timestamp
from pbem.cli.parameters import optional_rules_argument, player_argument
from pbem.club.context import Context
from pbem.club.play.queries import running_games
from pbem.club.players import address_book, preferences
from pbem.club.players.accounts import (
    add_player,
    addresses_of,
    all_players,
    available_address,
    player_at,
    player_named,
)
from pbem.club.players.deletion import delete_player
from pbem.club.players.ratings import ranking
from pbem.errors import PbemError
from pbem.games.registry import load_rules, rules_names
from pbem.notices import Happened
from pbem.parsing.verbs import SETTINGS
from pbem.spelling import listed
from pbem.store.tables import Player


@click.group()
def player() -> None:
    """Add, look up and change players."""


@player.command()
@click.argument("name")
@click.argument("email")
@click.option("--welcome", is_flag=True, help="Mail them how to play, with the next tick.")
def add(name: str, email: str, welcome: bool) -> None:
    """Add a player. NAME is one word."""
    with open_worker() as worker, worker.transaction() as context:
        added = add_player(context, name, email, worker.settings.address)
        address = addresses_of(context, added)[0].address
        if welcome:
            context.tell(added.id, Happened(item="welcome"))
    click.echo(f"Added {added.name} <{address}>.")


@player.command("list")
@json_option
def list_players(as_json: bool) -> None:
    """List the players."""
    with open_context(read_only=True) as context:
        rows = [_fields(context, each) for each in all_players(context)]
    keys = ("name", "addresses", "games", "bouncing", "stopped")
    print_listing(rows, keys, "No players yet; add one with pbem player add.", as_json=as_json)


@player.command()
@player_argument
@json_option
def show(name: str, as_json: bool) -> None:
    """Show one player."""
    with open_context(read_only=True) as context:
        fields = _fields(context, player_named(context, name))
    if as_json:
        print_json(fields)
    else:
        click.echo(fields_as_text(fields))


@player.command("set")
@player_argument
@click.argument("key", type=click.Choice(SETTINGS, case_sensitive=False))
@click.argument("value", nargs=-1, required=True)
def set_value(name: str, key: str, value: tuple[str, ...]) -> None:
    """Change a setting, as the order set does."""
    written = " ".join(value)
    meanings = preferences.possible_values(key, written)
    if len(meanings) != 1:
        doubt = f"it could mean {listed(meanings, 'or')}" if meanings else "docs/playing.md lists the values"
        raise PbemError(f"The {key} cannot be {written!r}; {doubt}.")
    with open_context() as context:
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
    with open_worker() as worker, worker.transaction() as context:
        found = player_named(context, name)
        address = available_address(context, email, worker.settings.address, found)
        address_book.replace_registered(context, found, address)
    click.echo(f"Mail to {found.name} now goes to {address}.")


@player.command("add-address")
@player_argument
@click.argument("email")
def add_address(name: str, email: str) -> None:
    """Take a player's mail from another address too."""
    with open_worker() as worker, worker.transaction() as context:
        found = player_named(context, name)
        address = available_address(context, email, worker.settings.address, found)
        address_book.add_proven(context, found, address)
    click.echo(f"{found.name} may now write from {address} too.")


@player.command("remove-address")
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


@player.command()
@player_argument
@click.confirmation_option(prompt="Resign all their games, and erase their addresses and words for good?")
def delete(name: str) -> None:
    """Delete a player. Their name stays in the records of their games."""
    with open_context() as context:
        found = player_named(context, name)
        delete_player(context, found)
    click.echo(f"Deleted {found.name}.")


@player.command()
@click.argument("email")
def block(email: str) -> None:
    """Ignore all mail from an address, and send it none."""
    address = read_address(email)
    with open_context() as context:
        address_book.block(context, address)
        owner = player_at(context, address)
    whose = f" It belongs to {owner.name}, whose clocks run on." if owner and owner.is_member else ""
    click.echo(f"Blocked {address}.{whose}")


@player.command()
@click.argument("email")
def unblock(email: str) -> None:
    """Lift a block."""
    address = read_address(email)
    with open_context() as context:
        if not address_book.unblock(context, address):
            raise PbemError(f"{address} is not blocked; see pbem player blocked.")
    click.echo(f"Unblocked {address}.")


@player.command()
@json_option
def blocked(as_json: bool) -> None:
    """List the blocked addresses."""
    with open_context(read_only=True) as context:
        blocks = address_book.all_blocks(context)
        rows = [{"address": row.address, "since": timestamp(row.blocked_at)} for row in blocks]
    print_listing(rows, ("address", "since"), "No address is blocked.", as_json=as_json)


@click.command()
@optional_rules_argument
@json_option
def standings(rules: str | None, as_json: bool) -> None:
    """List the ratings, of one kind of game or of all."""
    kinds = [load_rules(rules).name] if rules else rules_names()
    with open_context(read_only=True) as context:
        rows = [
            {"rules": kind, **row.model_dump(exclude={"is_provisional"}), "provisional": row.is_provisional}
            for kind in kinds
            for row in ranking(context, kind)
        ]
    keys = ("rules", "place", "name", "rating", "games", "wins")
    print_listing(rows, keys, "No rated game has been finished yet.", as_json=as_json)


def _fields(context: Context, who: Player) -> dict[str, object]:
    addresses = addresses_of(context, who)
    return {
        "name": who.name,
        "addresses": [row.address for row in addresses],
        "bouncing": any(row.bouncing_since for row in addresses),
        "stopped": who.stopped_at is not None,
        **{key: getattr(who, key) for key in ("receipts", "reminders", "brief", "autoclaim", "talk")},
        "format": "text" if who.text_only else "html",
        "timezone": who.zone,
        "quiet": who.quiet,
        "digest": who.digest,
        "away_until": timestamp(who.away_until),
        "games": [game.id for game, _ in running_games(context, who)],
    }
