"""Define `pbem event` and its subcommands."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from pbem.cli.club.event_forecast import print_forecast
from pbem.cli.club.lookups import kind_named, players_named, warn, warnings_about
from pbem.cli.game_help import CommandWithRules
from pbem.cli.help import examples
from pbem.cli.home import open_context, open_worker
from pbem.cli.output import (
    check_one_format,
    day,
    fields_as_text,
    json_option,
    listing_as_text,
    print_csv,
    print_json,
    print_listing,
    timestamp,
)
from pbem.cli.parameters import (
    complete_event,
    complete_player,
    options_option,
    player_option,
    players_argument,
    rules_argument,
    rules_option,
)
from pbem.club.competitions import organise, queries, reports
from pbem.club.competitions.progress import Progress
from pbem.club.context import Context
from pbem.club.play import admin
from pbem.club.players.accounts import player_named
from pbem.club.players.names import key_of
from pbem.errors import PbemError
from pbem.games.options import split_pairs
from pbem.games.registry import load_rules
from pbem.notices.competitions import Placed
from pbem.store.tables import Competition, CompetitionStatus, Format

_event_argument = click.argument("event_name", metavar="EVENT", shell_complete=complete_event)


@click.group(
    epilog=examples(
        "pbem event new spring niya --format round-robin", "pbem event start spring", "pbem event show spring"
    )
)
def event() -> None:
    """Run round robins, Swiss tournaments and ladders."""


@event.command(
    cls=CommandWithRules,
    epilog=examples(
        "pbem event new spring niya Ann Ben Cleo --format round-robin -o pace=3d",
        "pbem event new cup samurai --format swiss --seats 3 --rounds 4",
    ),
)
@click.argument("event_name", metavar="EVENT")
@rules_argument
@click.argument("names", metavar="[NAME]...", nargs=-1, shell_complete=complete_player)
@click.option(
    "--format",
    "form",
    required=True,
    type=click.Choice([each.value for each in Format]),
    help="How players meet.",
)
@click.option(
    "--seats", type=int, default=2, show_default=True, help="The players of a game; up to 4 in a Swiss."
)
@click.option("--rounds", type=click.IntRange(1, 50), help="Of a Swiss; or 2 for a round robin twice round.")
@click.option(
    "--at-once",
    type=click.IntRange(1, 100),
    default=2,
    show_default=True,
    help="The most running games of a player.",
)
@options_option
@json_option
def new(
    event_name: str,
    rules: str,
    names: tuple[str, ...],
    form: str,
    seats: int,
    rounds: int | None,
    at_once: int,
    options: tuple[str, ...],
    as_json: bool,
) -> None:
    """Make an event. With names it starts at the next tick; without, players enter it by mail."""
    with open_worker() as worker, worker.transaction() as context:
        kind = load_rules(rules).name
        draft = Competition(
            name=event_name,
            name_key=key_of(event_name),
            rules=kind,
            format=form,
            seats=seats,
            rounds=rounds,
            at_once=at_once,
            options=worker.settings.default_options(kind) | split_pairs(options),
            created_at=context.now,
        )
        described = _describe(context, organise.create(context, draft, names))
        stored, warnings = Competition(**draft.model_dump()), _warnings(context, draft)
    warn(warnings)
    print_forecast(stored, described, worker.settings.daily_mail_limit, as_json)


@event.command(epilog=examples("pbem event start spring"))
@_event_argument
@json_option
def start(event_name: str, as_json: bool) -> None:
    """Start an open event with those who have entered."""
    with open_worker() as worker, worker.transaction() as context:
        competition = queries.competition_named(context, event_name)
        organise.begin(context, competition)
        described, stored = _describe(context, competition), Competition(**competition.model_dump())
        warnings = _warnings(context, competition)
    warn(warnings)
    print_forecast(stored, described, worker.settings.daily_mail_limit, as_json)


@event.command(epilog=examples("pbem event show spring", "pbem event show spring --csv > table.csv"))
@_event_argument
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the table for a spreadsheet.")
def show(event_name: str, as_json: bool, as_csv: bool) -> None:
    """Show an event and its table."""
    check_one_format(as_json, as_csv)
    with _open_event(event_name, read_only=True) as (context, competition):
        described = _describe(context, competition)
    if as_json:
        print_json(described)
    elif as_csv:
        print_csv(described["table"], list(Placed.model_fields))
    else:
        rows = described.pop("table")
        options = [f"{key}={value}" for key, value in described["options"].items()]
        click.echo(fields_as_text(described | {"options": options}))
        keys = ("rank", "player", "points", "played", "opponents_points", "withdrawn")
        click.echo(f"\n{listing_as_text(rows, keys)}" if rows else "\nNobody has entered.")


@event.command("list", epilog=examples("pbem event list", "pbem event list --status running --player Ann"))
@click.option("--status", type=click.Choice([each.value for each in CompetitionStatus]), help="Only these.")
@player_option("--player", "name", help="Only those that this player has entered.")
@rules_option(help="Only those of this kind of game.")
@json_option
def list_events(status: str | None, name: str | None, rules: str | None, as_json: bool) -> None:
    """List the events, with their champions."""
    with open_context(read_only=True) as context:
        kind = kind_named(context, rules) if rules else None
        player = player_named(context, name) if name else None
        found = queries.competitions_of(context, player.id) if player else queries.all_competitions(context)
        found = [each for each in found if status in (None, each.status) and kind in (None, each.rules)]
        rows = [_describe(context, each) for each in found]
    keys = ("name", "rules", "format", "status", "players", "games_to_start", "champions", "started")
    empty = "No event fits." if status or name or rules else "No events; make one with pbem event new."
    rows = rows if as_json else [row | {"started": day(row["started_at"])} for row in rows]
    print_listing(rows, keys, empty, as_json=as_json)


@event.command(epilog=examples("pbem event withdraw spring Ann ben@example.com"))
@_event_argument
@players_argument
def withdraw(event_name: str, names: tuple[str, ...]) -> None:
    """Take players out of an event, and resign their games in it."""
    done = []
    with _open_event(event_name) as (context, competition):
        for player in players_named(context, names):
            organise.check_under_way(competition)
            if (competitor := queries.competitor_of(context, competition, player.id)) is None:
                raise PbemError(f"{player.name} is not in the event {competition.name}.")
            organise.withdraw(context, competitor, "operator")
            done.append(f"{player.name} is out of {competition.name}. The next tick tells them.")
    click.echo("\n".join(done))


@event.command(epilog=examples("pbem event cancel spring --with-games"))
@_event_argument
@click.option("--with-games", is_flag=True, help="Cancel its running games too.")
def cancel(event_name: str, with_games: bool) -> None:
    """End an event without a champion. No more of its games start."""
    with _open_event(event_name) as (context, competition):
        organise.cancel(context, competition)
        running = [game for game in Progress.load(context, competition).games.values() if not game.ended_at]
        for game in running if with_games else ():
            admin.cancel(context, game, "")
        done = f"The event {competition.name} is cancelled."
    click.echo(f"{done} Its running games go on." if running and not with_games else done)


@contextmanager
def _open_event(name: str, *, read_only: bool = False) -> Iterator[tuple[Context, Competition]]:
    with open_context(read_only=read_only) as context:
        yield context, queries.competition_named(context, name)


def _warnings(context: Context, competition: Competition) -> list[str]:
    return warnings_about(context, (each.player_id for each in queries.remaining(context, competition)))


def _describe(context: Context, competition: Competition) -> dict[str, Any]:
    progress = Progress.load(context, competition)
    is_under_way = competition.status in queries.UNDER_WAY
    return {
        **{key: getattr(competition, key) for key in ("name", "rules", "format", "status")},
        **{key: getattr(competition, key) for key in ("seats", "rounds", "at_once", "options")},
        "started_at": timestamp(competition.started_at),
        "players": len(progress.remaining),
        "games": sorted(game.id for game in progress.games.values()),
        "games_to_start": sum(each.is_waiting for each in progress.fixtures) if is_under_way else 0,
        "table": [row.model_dump() for row in reports.rows_of(progress)],
        "champions": [progress.players[each].name for each in progress.champions],
    }
