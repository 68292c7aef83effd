"""Define the commands that list, show and export games."""

from pathlib import Path
from typing import Any

import click

from pbem.cli.club.game.shared import describe, open_game, summary_of
from pbem.cli.club.lookups import kind_named, players_named
from pbem.cli.help import examples
from pbem.cli.home import open_context
from pbem.cli.output import (
    day,
    json_option,
    print_json,
    print_listing,
)
from pbem.cli.parameters import (
    event_option,
    game_argument,
    games_argument,
    player_option,
    rules_option,
)
from pbem.club.competitions.queries import competition_named
from pbem.club.play.queries import (
    all_games,
    get_game,
    position_of,
    require_rules,
    seat_held_by,
)
from pbem.club.play.views import record_of
from pbem.club.players.accounts import player_named
from pbem.errors import PbemError
from pbem.render.painter import paint
from pbem.store.tables import Game, GameStatus, Seat


@click.command(epilog=examples("pbem game show 12", "pbem game show 12 --as Ann --picture board.png"))
@game_argument
@player_option("--as", "name", help="This player's view, not a spectator's.")
@click.option(
    "--picture", "file", type=click.Path(dir_okay=False, path_type=Path), help="Also save the board as a PNG."
)
@json_option
def show(game_id: int, name: str | None, file: Path | None, as_json: bool) -> None:
    """Show a game."""
    with open_game(game_id, read_only=True) as (context, found):
        seat = None
        if name and found.started_at:
            seat = seat_held_by(context, found, player_named(context, name))
        shown = describe(context, found, seat, as_json)
        if file:
            file.write_bytes(_paint_board(found, seat))
    click.echo(shown)


@click.command(
    "list",
    epilog=examples(
        "pbem game list --status active --rules niya",
        "pbem game list --player Ann --player Ben",
        "pbem game list --event spring --json",
    ),
)
@click.option("--status", type=click.Choice([each.value for each in GameStatus]), help="Only these.")
@player_option(
    "--player", "names", multiple=True, help="Only this player's. Repeat it for games between them."
)
@rules_option(help="Only this kind of game.")
@event_option(help="Only this event's.")
@json_option
def list_games(
    status: str | None, names: tuple[str, ...], rules: str | None, event_name: str | None, as_json: bool
) -> None:
    """List the games, with their winners and dates."""
    with open_context(read_only=True) as context:
        games = all_games(
            context,
            status,
            rules=kind_named(context, rules) if rules else None,
            competition_id=competition_named(context, event_name).id if event_name else None,
            players=players_named(context, names),
        )
        rows = [summary_of(context, each) for each in games]
    keys = ("id", "rules", "status", "players", "steps", "waiting_for", "won_by", "event", "started", "ended")
    is_filtered = status or names or rules or event_name
    empty = "No game fits." if is_filtered else "No games; start one with pbem game new."
    print_listing(rows if as_json else [_for_table(row) for row in rows], keys, empty, as_json=as_json)


def _for_table(summary: dict[str, Any]) -> dict[str, Any]:
    is_drawn = summary["status"] == GameStatus.FINISHED and not summary["won_by"]
    dates = {"started": day(summary["started_at"]), "ended": day(summary["ended_at"])}
    return summary | dates | ({"won_by": "(a draw)"} if is_drawn else {})


@click.command(epilog=examples("pbem game export 12 13 > records.jsonl"))
@games_argument
def export(game_ids: tuple[int, ...]) -> None:
    """Print games' records, one a line, which pbem verify can replay."""
    with open_context(read_only=True) as context:
        records = [record_of(context, get_game(context, each)) for each in game_ids]
    for record in records:
        print_json(record.model_dump())


def _paint_board(found: Game, seat: Seat | None) -> bytes:
    if found.started_at is None:
        raise PbemError(f"Game {found.id} has not begun, so it has no picture.")
    require_rules(found)
    position = position_of(found)
    picture = position.rules.picture(position.view(seat.number if seat else None))
    if picture is None:
        raise PbemError(
            f"{position.rules.title} has no picture, only its board in text; leave out --picture."
        )
    return paint(picture)
