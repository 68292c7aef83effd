"""Define the commands that list, show and export games."""

from pathlib import Path

import click

from pbem.cli.club.game.shared import describe, open_game, summary_of
from pbem.cli.home import open_context
from pbem.cli.output import (
    json_option,
    print_json,
    print_listing,
)
from pbem.cli.parameters import (
    game_argument,
    player_option,
)
from pbem.club.play.queries import (
    all_games,
    position_of,
    require_rules,
    seat_held_by,
)
from pbem.club.play.views import record_of
from pbem.club.players.accounts import player_named
from pbem.errors import PbemError
from pbem.render.painter import paint
from pbem.store.tables import Game, GameStatus, Seat


@click.command()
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


@click.command("list")
@click.option("--status", type=click.Choice([each.value for each in GameStatus]), help="Only these.")
@json_option
def list_games(status: str | None, as_json: bool) -> None:
    """List the games."""
    with open_context(read_only=True) as context:
        rows = [summary_of(context, each) for each in all_games(context, status)]
    keys = ("id", "rules", "status", "players", "steps", "waiting_for")
    print_listing(rows, keys, "No games; start one with pbem game new.", as_json=as_json)


@click.command()
@game_argument
def export(game_id: int) -> None:
    """Print a game's record, which pbem verify can replay."""
    with open_game(game_id, read_only=True) as (context, found):
        record = record_of(context, found)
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
