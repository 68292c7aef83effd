"""pbem player ..."""

from typing import TYPE_CHECKING

import click

from pbem.cli.opening import open_club, open_worker
from pbem.cli.output import json_option, print_fields, print_listing, timestamp
from pbem.cli.parameters import optional_rules_argument, player_argument

if TYPE_CHECKING:
    from pbem.club.club import Club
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
    from pbem.club.players import add_player, addresses_of
    from pbem.notices import Asked, Happened

    with open_worker() as worker, worker.club() as club:
        added = add_player(club, name, email, worker.settings.address)
        address = addresses_of(club, added)[0].address
        if welcome:
            club.tell(added.id, Happened(item="welcome"))
            club.tell(added.id, Asked(item="help"))
    click.echo(f"Added {added.name} <{address}>.")


@player.command("list")
@json_option
def list_players(as_json: bool) -> None:
    """List the players."""
    from pbem.club.players import all_players

    with open_club(read_only=True) as club:
        rows = [_described(club, each) for each in all_players(club)]
    keys = ("name", "addresses", "games", "bouncing", "stopped")
    print_listing(rows, keys, "No players yet; add one with pbem player add.", as_json=as_json)


@player.command()
@player_argument
@json_option
def show(name: str, as_json: bool) -> None:
    """Show one player."""
    from pbem.club.players import player_named

    with open_club(read_only=True) as club:
        fields = _described(club, player_named(club, name))
    print_fields(fields, as_json=as_json)


def _described(club: "Club", who: "Player") -> dict[str, object]:
    from pbem.club.games import running_games
    from pbem.club.players import addresses_of

    addresses = addresses_of(club, who)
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
        "games": [game.id for game, _ in running_games(club, who)],
    }


@click.command()
@optional_rules_argument
@json_option
def standings(rules: str | None, as_json: bool) -> None:
    """List the ratings, of one kind of game or of all."""
    from pbem.club.ratings import ranking
    from pbem.games.registry import load_rules, rules_names

    kinds = [load_rules(rules).name] if rules else rules_names()
    with open_club(read_only=True) as club:
        rows = [
            {"rules": kind, **row.model_dump(exclude={"is_provisional"}), "provisional": row.is_provisional}
            for kind in kinds
            for row in ranking(club, kind)
        ]
    keys = ("rules", "place", "name", "rating", "games", "wins")
    print_listing(rows, keys, "No rated game has been finished yet.", as_json=as_json)
