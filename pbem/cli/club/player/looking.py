"""Define the commands that list and show players."""

import click

from pbem.cli.home import open_context
from pbem.cli.output import fields_as_text, json_option, print_json, print_listing, timestamp
from pbem.cli.parameters import player_argument
from pbem.club.context import Context
from pbem.club.play.queries import running_games
from pbem.club.players.accounts import (
    addresses_of,
    all_players,
    player_named,
)
from pbem.store.tables import Player


@click.command("list")
@json_option
def list_players(as_json: bool) -> None:
    """List the players."""
    with open_context(read_only=True) as context:
        rows = [_fields(context, each) for each in all_players(context)]
    keys = ("name", "addresses", "games", "bouncing", "stopped")
    print_listing(rows, keys, "No players yet; add one with pbem player add.", as_json=as_json)


@click.command()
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


def _fields(context: Context, who: Player) -> dict[str, object]:
    addresses = addresses_of(context, who)
    return {
        "name": who.name,
        "addresses": [row.address for row in addresses],
        "bouncing": any(row.bouncing_since for row in addresses),
        "stopped": who.stopped_at is not None,
        "receipts": context.wants_receipts(who),
        **{key: getattr(who, key) for key in ("reminders", "brief", "autoclaim", "talk")},
        "format": "text" if who.text_only else "html",
        "language": context.language_of(who),
        "timezone": context.zone_of(who),
        "quiet": who.quiet,
        "digest": context.digest_of(who),
        "away_until": timestamp(who.away_until),
        "games": [game.id for game, _ in running_games(context, who)],
    }
