"""pbem player ..."""

from typing import TYPE_CHECKING

import click

from pbem.cli.home import open_club, open_worker
from pbem.cli.output import json_option, print_fields, print_listing, timestamp
from pbem.cli.parameters import optional_rules_argument, player_argument

if TYPE_CHECKING:
    from pbem.club.context import Context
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
    from pbem.club.players.accounts import add_player, addresses_of
    from pbem.notices import Asked, Happened

    with open_worker() as worker, worker.transaction() as context:
        added = add_player(context, name, email, worker.settings.address)
        address = addresses_of(context, added)[0].address
        if welcome:
            context.tell(added.id, Happened(item="welcome"))
            context.tell(added.id, Asked(item="help"))
    click.echo(f"Added {added.name} <{address}>.")


@player.command("list")
@json_option
def list_players(as_json: bool) -> None:
    """List the players."""
    from pbem.club.players.accounts import all_players

    with open_club(read_only=True) as context:
        rows = [_described(context, each) for each in all_players(context)]
    keys = ("name", "addresses", "games", "bouncing", "stopped")
    print_listing(rows, keys, "No players yet; add one with pbem player add.", as_json=as_json)


@player.command()
@player_argument
@json_option
def show(name: str, as_json: bool) -> None:
    """Show one player."""
    from pbem.club.players.accounts import player_named

    with open_club(read_only=True) as context:
        fields = _described(context, player_named(context, name))
    print_fields(fields, as_json=as_json)


def _described(context: "Context", who: "Player") -> dict[str, object]:
    from pbem.club.play.queries import running_games
    from pbem.club.players.accounts import addresses_of

    addresses = addresses_of(context, who)
    return {
        "name": who.name,
        "addresses": [row.address for row in addresses],
        "bouncing": any(row.bouncing_since for row in addresses),
        "stopped": who.stopped_at is not None,
        **{key: getattr(who, key) for key in ("receipts", "reminders", "autoclaim")},
        "format": "text" if who.text_only else "html",
        "timezone": who.zone,
        "quiet": who.quiet,
        "away_until": timestamp(who.away_until),
        "games": [game.id for game, _ in running_games(context, who)],
    }


@click.command()
@optional_rules_argument
@json_option
def standings(rules: str | None, as_json: bool) -> None:
    """List the ratings, of one kind of game or of all."""
    from pbem.club.players.ratings import ranking
    from pbem.games.registry import load_rules, rules_names

    kinds = [load_rules(rules).name] if rules else rules_names()
    with open_club(read_only=True) as context:
        rows = [
            {"rules": kind, **row.model_dump(exclude={"is_provisional"}), "provisional": row.is_provisional}
            for kind in kinds
            for row in ranking(context, kind)
        ]
    keys = ("rules", "place", "name", "rating", "games", "wins")
    print_listing(rows, keys, "No rated game has been finished yet.", as_json=as_json)
