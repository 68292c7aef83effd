"""Define the commands that list and show players."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import click

from pbem.cli.club.lookups import kind_named
from pbem.cli.help import examples
from pbem.cli.home import open_context
from pbem.cli.output import (
    check_one_format,
    day,
    fields_as_text,
    json_option,
    print_csv,
    print_json,
    print_listing,
    timestamp,
)
from pbem.cli.parameters import event_option, player_argument, rules_option
from pbem.club.competitions.queries import competition_named, remaining
from pbem.club.context import Context
from pbem.club.play.queries import ids_of_players_of, running_games
from pbem.club.players import activity
from pbem.club.players.accounts import (
    addresses_of,
    all_players,
    is_blocked,
    player_named,
)
from pbem.store.tables import Player
from pbem.times.durations import read_duration

_TABLE = ("name", "addresses", "games", "bouncing", "stopped", "blocked", "last_heard", "gone_quiet")
_SHEET = ("name", "email", "other_addresses", "timezone", "language", "joined", *_TABLE[2:])


@click.command(
    "list",
    epilog=examples(
        "pbem player list --quiet-for 60d",
        "pbem player list --event spring",
        "pbem player list --csv > members.csv",
    ),
)
@rules_option(help="Only those who have played this kind of game.")
@event_option(help="Only those who are in this event.")
@click.option("--blocked", is_flag=True, help="Only those whose address is blocked.")
@click.option(
    "--quiet-for", metavar="DURATION", help="Only those with no mail or move for so long, like 30d."
)
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print a spreadsheet, which pbem player import reads.")
def list_players(
    rules: str | None,
    event_name: str | None,
    blocked: bool,
    quiet_for: str | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    """List the players, and who is blocked or has gone quiet for 30 days."""
    check_one_format(as_json, as_csv)
    silence = read_duration(quiet_for) if quiet_for else activity.GONE_QUIET
    with open_context(read_only=True) as context:
        found = [(who, _fields(context, who, silence)) for who in _players(context, rules, event_name)]
        found = [(who, row) for who, row in found if row["blocked"] or not blocked]
        found = [(who, row) for who, row in found if row["gone_quiet"] or not quiet_for]
        rows = [row if as_json else _for_people(who, row) for who, row in found]
    if as_csv:
        print_csv(rows, _SHEET)
        return
    is_filtered = rules or event_name or blocked or quiet_for
    empty = "No player fits." if is_filtered else "No players yet; add one with pbem player add."
    print_listing(rows, _TABLE, empty, as_json=as_json)


def _players(context: Context, rules: str | None, event_name: str | None) -> Sequence[Player]:
    players = all_players(context)
    if rules:
        seated = ids_of_players_of(context, kind_named(context, rules))
        players = [each for each in players if each.id in seated]
    if event_name:
        entered = {each.player_id for each in remaining(context, competition_named(context, event_name))}
        players = [each for each in players if each.id in entered]
    return players


def _for_people(who: Player, fields: dict[str, Any]) -> dict[str, Any]:
    """Return the fields for a table or a spreadsheet. A default is left blank, or an import would fix it."""
    return fields | {
        "email": fields["addresses"][0],
        "other_addresses": fields["addresses"][1:],
        "timezone": who.timezone,
        "language": who.language,
        "joined": day(fields["joined_at"]),
        "last_heard": day(fields["last_heard_at"]),
    }


@click.command(epilog=examples("pbem player show Ann", "pbem player show ann@example.com --json"))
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


def _fields(context: Context, who: Player, silence: timedelta = activity.GONE_QUIET) -> dict[str, Any]:
    addresses, heard_at = addresses_of(context, who), activity.last_heard(context, who)
    return {
        "name": who.name,
        "addresses": [row.address for row in addresses],
        "bouncing": any(row.bouncing_since for row in addresses),
        "stopped": who.stopped_at is not None,
        "retired": who.retired_at is not None,
        "blocked": is_blocked(context, addresses[0].address),
        "joined_at": timestamp(who.created_at),
        "last_heard_at": timestamp(heard_at),
        "gone_quiet": activity.has_gone_quiet(context, who, heard_at, silence),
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
