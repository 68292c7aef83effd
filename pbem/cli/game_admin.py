"""pbem game pause, resume, extend, cancel, remind, replace and undo."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from pbem.cli.completion import complete_player
from pbem.cli.games import game
from pbem.cli.home import open_club
from pbem.cli.output import safe
from pbem.cli.parameters import game_argument
from pbem.errors import PbemError
from pbem.spelling import listed

if TYPE_CHECKING:
    from pbem.club.context import Context
    from pbem.store.tables import Game, Seat

__all__ = ["game"]

_reason_option = click.option(
    "--reason",
    default="",
    callback=lambda _c, _p, text: safe(" ".join(text.split()))[:500],
    help="For the players to read.",
)


@contextmanager
def _opened(game_id: int) -> Iterator[tuple["Context", "Game"]]:
    from pbem.club.play.queries import game_numbered

    with open_club() as context:
        yield context, game_numbered(context, game_id)


def _seat_named(context: "Context", found: "Game", name: str) -> "Seat":
    from pbem.club.play.queries import seat_held_by, seats_of
    from pbem.club.players.accounts import player_named

    bots = [seat for seat in seats_of(context, found) if seat.player_id is None and seat.bot == name.lower()]
    return bots[0] if bots else seat_held_by(context, found, player_named(context, name))


def _names(context: "Context", found: "Game", seats: list["Seat"]) -> str:
    from pbem.club.play.queries import names_in

    return listed(names_in(context, found)[seat.number] for seat in seats)


@game.command()
@game_argument
@_reason_option
def pause(game_id: int, reason: str) -> None:
    """Freeze a game's clocks, and take no moves until it is resumed."""
    from pbem.club.play import admin

    with _opened(game_id) as (context, found):
        admin.pause(context, found, reason)
    click.echo(f"Game {game_id} is paused.")


@game.command()
@game_argument
def resume(game_id: int) -> None:
    """Go on with a paused game, with the time that was left."""
    from pbem.club.play import admin

    with _opened(game_id) as (context, found):
        admin.resume(context, found)
    click.echo(f"Game {game_id} goes on.")


@game.command()
@game_argument
@click.argument("length", metavar="DURATION", nargs=-1, required=True)
@click.option(
    "--player",
    "name",
    metavar="NAME",
    shell_complete=complete_player,
    help="Only this player, where several are to move.",
)
def extend(game_id: int, length: tuple[str, ...], name: str | None) -> None:
    """Give those who are to move more time, like 2d or 36h."""
    from datetime import timedelta

    from pbem.club.clocks import clock
    from pbem.club.play import admin
    from pbem.club.play.queries import seats_of
    from pbem.durations import describe_duration, read_duration

    more = read_duration(" ".join(length))
    if not timedelta(minutes=1) <= more <= timedelta(days=365):
        raise PbemError("An extension is from a minute to 365 days.")
    with _opened(game_id) as (context, found):
        admin.check_status(found)
        seats = [_seat_named(context, found, name)] if name else seats_of(context, found)
        if not (timed := [seat for seat in seats if clock.is_wound(seat)]):
            raise PbemError(f"There is no clock to extend{f' for {name}' if name else ''} in game {game_id}.")
        admin.extend(context, found, timed, more)
        names = _names(context, found, timed)
    click.echo(f"Gave {names} {describe_duration(more)} more.")


@game.command()
@game_argument
@_reason_option
def cancel(game_id: int, reason: str) -> None:
    """End a game for good, without a winner."""
    from pbem.club.play import admin

    with _opened(game_id) as (context, found):
        admin.cancel(context, found, reason)
    click.echo(f"Game {game_id} is cancelled.")


@game.command()
@game_argument
def remind(game_id: int) -> None:
    """Send those who are to move a reminder with the next tick."""
    from pbem.club.play import admin

    with _opened(game_id) as (context, found):
        names = _names(context, found, admin.remind(context, found))
    click.echo(f"The next tick reminds {names}." if names else "It waits for nobody who takes our mail.")


@game.command()
@game_argument
@click.argument("old", shell_complete=complete_player)
@click.argument("new", shell_complete=complete_player)
def replace(game_id: int, old: str, new: str) -> None:
    """Give OLD's seat, hand and all, to NEW. Either may be a bot."""
    from pbem.club.play import admin

    with _opened(game_id) as (context, found):
        seat = _seat_named(context, found, old)
        admin.replace(context, found, seat, new)
        name = _names(context, found, [seat])
    click.echo(f"Seat {seat.number} of game {game_id} is now {name}'s.")


@game.command()
@game_argument
@click.option("--past-reveal", is_flag=True, help="Even if it drew or rolled something that has been seen.")
def undo(game_id: int, past_reveal: bool) -> None:
    """Take back the last turn of a player, and the bots' answers to it."""
    from pbem.club.play import undo

    with _opened(game_id) as (context, found):
        steps = [
            "a secret step" if step.secret else step.step
            for step in undo.undo(context, found, past_a_reveal=past_reveal)
        ]
    click.echo(f"Took back {'; '.join(steps)}.")
