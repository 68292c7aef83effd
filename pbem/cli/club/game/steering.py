"""Define the commands with which the operator steps into a running game."""

from datetime import timedelta

import click

from pbem.cli.club.game.shared import names_of, open_game, reason_option, seat_named
from pbem.cli.club.lookups import warn, warnings_about
from pbem.cli.help import examples
from pbem.cli.home import open_context
from pbem.cli.parameters import (
    complete_player,
    game_argument,
    games_argument,
    player_option,
)
from pbem.club.clocks import clock
from pbem.club.play import admin, undo
from pbem.club.play.queries import (
    get_game,
)
from pbem.errors import PbemError
from pbem.times.durations import describe_duration, read_duration


@click.command(epilog=examples('pbem game pause 12 13 --reason "Back on Monday"'))
@games_argument
@reason_option
def pause(game_ids: tuple[int, ...], reason: str) -> None:
    """Freeze a game's clocks, and take no moves until it is resumed."""
    with open_context() as context:
        for game_id in game_ids:
            admin.pause(context, get_game(context, game_id), reason)
    for game_id in game_ids:
        click.echo(f"Game {game_id} is paused.")


@click.command(epilog=examples("pbem game resume 12 13"))
@games_argument
def resume(game_ids: tuple[int, ...]) -> None:
    """Go on with a paused game, with the time that was left."""
    with open_context() as context:
        for game_id in game_ids:
            admin.resume(context, get_game(context, game_id))
    for game_id in game_ids:
        click.echo(f"Game {game_id} goes on.")


@click.command(epilog=examples("pbem game extend 12 2d", "pbem game extend 12 36h --player Ann"))
@game_argument
@click.argument("length", metavar="DURATION", nargs=-1, required=True)
@player_option("--player", "name", help="Only this player, where several are to move.")
def extend(game_id: int, length: tuple[str, ...], name: str | None) -> None:
    """Give those who are to move more time, like 2d or 36h."""
    more = read_duration(" ".join(length))
    if not timedelta(minutes=1) <= more <= timedelta(days=365):
        raise PbemError("An extension is from a minute to 365 days.")
    with open_game(game_id) as (context, found):
        admin.check_status(found)
        seats = [seat_named(context, found, name)] if name else found.seat_rows
        if not (timed := [seat for seat in seats if clock.is_set(seat)]):
            raise PbemError(f"There is no clock to extend{f' for {name}' if name else ''} in game {game_id}.")
        admin.extend(context, found, timed, more)
        names = names_of(context, found, timed)
    click.echo(f"Gave {names} {describe_duration(more)} more.")


@click.command(epilog=examples('pbem game cancel 12 --reason "Started by mistake"'))
@games_argument
@reason_option
def cancel(game_ids: tuple[int, ...], reason: str) -> None:
    """End a game for good, without a winner."""
    with open_context() as context:
        for game_id in game_ids:
            admin.cancel(context, get_game(context, game_id), reason)
    for game_id in game_ids:
        click.echo(f"Game {game_id} is cancelled.")


@click.command(epilog=examples("pbem game remind 12 13"))
@games_argument
def remind(game_ids: tuple[int, ...]) -> None:
    """Send those who are to move a reminder with the next tick."""
    with open_context() as context:
        games = [get_game(context, each) for each in game_ids]
        reminded = {found.id: names_of(context, found, admin.remind(context, found)) for found in games}
    for game_id, names in reminded.items():
        said = f"The next tick reminds {names}." if names else "It waits for nobody who takes our mail."
        click.echo(f"Game {game_id}: {said}" if len(game_ids) > 1 else said)


@click.command(epilog=examples("pbem game replace 12 Ann Cleo", "pbem game replace 12 Ann bot"))
@game_argument
@click.argument("old", shell_complete=complete_player)
@click.argument("new", shell_complete=complete_player)
def replace(game_id: int, old: str, new: str) -> None:
    """Give OLD's seat, hand and all, to NEW. Either may be a bot."""
    with open_game(game_id) as (context, found):
        seat = seat_named(context, found, old)
        admin.replace(context, found, seat, new)
        name, warnings = names_of(context, found, [seat]), warnings_about(context, [seat.player_id])
    warn(warnings)
    click.echo(f"Seat {seat.number} of game {game_id} is now {name}'s.")


@click.command("undo", epilog=examples("pbem game undo 12"))
@game_argument
@click.option("--past-reveal", is_flag=True, help="Even if it drew or rolled something that has been seen.")
def undo_turn(game_id: int, past_reveal: bool) -> None:
    """Take back the last turn of a player, and the bots' answers to it."""
    with open_game(game_id) as (context, found):
        undone = undo.undo(context, found, past_a_reveal=past_reveal)
        steps = ["a secret step" if step.secret else step.step for step in undone]
    click.echo(f"Took back {'; '.join(steps)}.")
