"""Define `pbem game` and its subcommands."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

import click

from pbem.cli.home import open_context, open_worker
from pbem.cli.output import (
    fields_as_text,
    highlighted,
    json_option,
    print_json,
    print_listing,
    timestamp,
)
from pbem.cli.parameters import (
    complete_player,
    complete_player_or_bot,
    game_argument,
    options_option,
    player_argument,
    player_option,
    rules_argument,
)
from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.play import admin, undo
from pbem.club.play.create import start_game
from pbem.club.play.moves import submit_move
from pbem.club.play.overviews import describe_waiting
from pbem.club.play.queries import (
    all_games,
    get_game,
    names_in,
    position_of,
    require_rules,
    seat_held_by,
    seats_of,
)
from pbem.club.play.views import board_for, record_of
from pbem.club.players.accounts import player_named
from pbem.club.refusal import OrderRefused
from pbem.durations import describe_duration, read_duration
from pbem.errors import PbemError
from pbem.games.options import split_pairs
from pbem.games.registry import load_rules
from pbem.invisible import without_steering
from pbem.parsing.normalize import plain, unpunctuated
from pbem.render.mails import render_board
from pbem.render.painter import paint
from pbem.spelling import listed
from pbem.store.tables import Game, GameStatus, Seat

_reason_option = click.option(
    "--reason",
    default="",
    callback=lambda _c, _p, text: " ".join(without_steering(text).split())[:500],
    help="For the players to read.",
)

_CANNOT_MOVE = {
    "paused": "Game {game} is paused; see pbem game resume {game}.",
    "game_over": "Nothing was played, since game {game} is over for {name}.",
    "not_your_turn": "Nothing was played, since it is not {name}'s turn in game {game}.",
}


@click.group()
def game() -> None:
    """Start, look at and play games."""


@game.command()
@rules_argument
@click.argument("names", metavar="NAME...", nargs=-1, required=True, shell_complete=complete_player_or_bot)
@options_option
@click.option("--seed", help="Any text; the same text gives the same shuffles.")
@json_option
def new(
    rules: str, names: tuple[str, ...], options: tuple[str, ...], seed: str | None, as_json: bool
) -> None:
    """Start a game, with seats in the order given. The next tick sends the mails."""
    with open_worker() as worker, worker.transaction() as context:
        kind = load_rules(rules)
        given = worker.settings.default_options(kind.name) | split_pairs(options)
        shown = _describe(context, start_game(context, kind, names, given, seed), None, as_json)
    click.echo(shown)


@game.command()
@game_argument
@player_option("--as", "name", help="This player's view, not a spectator's.")
@click.option(
    "--picture", "file", type=click.Path(dir_okay=False, path_type=Path), help="Also save the board as a PNG."
)
@json_option
def show(game_id: int, name: str | None, file: Path | None, as_json: bool) -> None:
    """Show a game."""
    with _open_game(game_id, read_only=True) as (context, found):
        seat = None
        if name and found.started_at:
            seat = seat_held_by(context, found, player_named(context, name))
        shown = _describe(context, found, seat, as_json)
        if file:
            file.write_bytes(_paint_board(found, seat))
    click.echo(shown)


@game.command("list")
@click.option("--status", type=click.Choice([each.value for each in GameStatus]), help="Only these.")
@json_option
def list_games(status: str | None, as_json: bool) -> None:
    """List the games."""
    with open_context(read_only=True) as context:
        rows = [_summary(context, each) for each in all_games(context, status)]
    keys = ("id", "rules", "status", "players", "steps", "waiting_for")
    print_listing(rows, keys, "No games; start one with pbem game new.", as_json=as_json)


@game.command()
@game_argument
@player_argument
@click.argument("steps", metavar='"STEP; STEP"')
@json_option
def move(game_id: int, name: str, steps: str, as_json: bool) -> None:
    """Play exactly these steps for a player. The next tick tells them."""
    texts = [unpunctuated(plain(step)) for step in steps.split(";") if step.strip()]
    if not texts:
        raise click.UsageError("Give at least one step.")
    with _open_game(game_id) as (context, found):
        seat = seat_held_by(context, found, player_named(context, name))
        try:
            result = submit_move(context, seat, texts, seat.prompt, by="operator")
        except OrderRefused as refused:
            raise PbemError(_CANNOT_MOVE[refused.cause].format(game=game_id, name=name)) from None
        shown = _describe(context, found, seat, as_json)
    played = f"Only {'; '.join(result.steps)!r} was played" if result.taken else "Nothing was played"
    if result.refusal:
        raise PbemError(f"{played}, because of {'; '.join(result.refused)!r}. {result.refusal}")
    if result.unplayed:
        raise PbemError(f"{played}, since it calls for a choice; see pbem game show {game_id} --as {name}.")
    click.echo(shown)


@game.command()
@game_argument
def export(game_id: int) -> None:
    """Print a game's record, which pbem verify can replay."""
    with _open_game(game_id, read_only=True) as (context, found):
        record = record_of(context, found)
    print_json(record.model_dump())


@game.command()
@game_argument
@_reason_option
def pause(game_id: int, reason: str) -> None:
    """Freeze a game's clocks, and take no moves until it is resumed."""
    with _open_game(game_id) as (context, found):
        admin.pause(context, found, reason)
    click.echo(f"Game {game_id} is paused.")


@game.command()
@game_argument
def resume(game_id: int) -> None:
    """Go on with a paused game, with the time that was left."""
    with _open_game(game_id) as (context, found):
        admin.resume(context, found)
    click.echo(f"Game {game_id} goes on.")


@game.command()
@game_argument
@click.argument("length", metavar="DURATION", nargs=-1, required=True)
@player_option("--player", "name", help="Only this player, where several are to move.")
def extend(game_id: int, length: tuple[str, ...], name: str | None) -> None:
    """Give those who are to move more time, like 2d or 36h."""
    more = read_duration(" ".join(length))
    if not timedelta(minutes=1) <= more <= timedelta(days=365):
        raise PbemError("An extension is from a minute to 365 days.")
    with _open_game(game_id) as (context, found):
        admin.check_status(found)
        seats = [_seat_named(context, found, name)] if name else seats_of(context, found)
        if not (timed := [seat for seat in seats if clock.is_set(seat)]):
            raise PbemError(f"There is no clock to extend{f' for {name}' if name else ''} in game {game_id}.")
        admin.extend(context, found, timed, more)
        names = _names_of(context, found, timed)
    click.echo(f"Gave {names} {describe_duration(more)} more.")


@game.command()
@game_argument
@_reason_option
def cancel(game_id: int, reason: str) -> None:
    """End a game for good, without a winner."""
    with _open_game(game_id) as (context, found):
        admin.cancel(context, found, reason)
    click.echo(f"Game {game_id} is cancelled.")


@game.command()
@game_argument
def remind(game_id: int) -> None:
    """Send those who are to move a reminder with the next tick."""
    with _open_game(game_id) as (context, found):
        names = _names_of(context, found, admin.remind(context, found))
    click.echo(f"The next tick reminds {names}." if names else "It waits for nobody who takes our mail.")


@game.command()
@game_argument
@click.argument("old", shell_complete=complete_player)
@click.argument("new", shell_complete=complete_player)
def replace(game_id: int, old: str, new: str) -> None:
    """Give OLD's seat, hand and all, to NEW. Either may be a bot."""
    with _open_game(game_id) as (context, found):
        seat = _seat_named(context, found, old)
        admin.replace(context, found, seat, new)
        name = _names_of(context, found, [seat])
    click.echo(f"Seat {seat.number} of game {game_id} is now {name}'s.")


@game.command("undo")
@game_argument
@click.option("--past-reveal", is_flag=True, help="Even if it drew or rolled something that has been seen.")
def undo_turn(game_id: int, past_reveal: bool) -> None:
    """Take back the last turn of a player, and the bots' answers to it."""
    with _open_game(game_id) as (context, found):
        undone = undo.undo(context, found, past_a_reveal=past_reveal)
        steps = ["a secret step" if step.secret else step.step for step in undone]
    click.echo(f"Took back {'; '.join(steps)}.")


@contextmanager
def _open_game(game_id: int, *, read_only: bool = False) -> Iterator[tuple[Context, Game]]:
    """Run the block in one transaction, with the game of this number."""
    with open_context(read_only=read_only) as context:
        yield context, get_game(context, game_id)


def _seat_named(context: Context, found: Game, name: str) -> Seat:
    """Return the seat of the bot or the player of this name."""
    bots = [seat for seat in seats_of(context, found) if seat.player_id is None and seat.bot == name.lower()]
    return bots[0] if bots else seat_held_by(context, found, player_named(context, name))


def _names_of(context: Context, found: Game, seats: list[Seat]) -> str:
    return listed(names_in(context, found)[seat.number] for seat in seats)


def _summary(context: Context, found: Game) -> dict[str, Any]:
    names, seats = names_in(context, found), seats_of(context, found)
    awaited = [names[seat.number] for seat in seats if seat.to_move]
    if found.started_at is None:
        waiting = describe_waiting(context, found, None)
        names, awaited = list(waiting.joined), list(waiting.invited if waiting.expires_at else ())
    return {
        "id": found.id,
        "rules": found.rules,
        "status": found.status,
        "players": names,
        "to_move": [seat.number for seat in seats if seat.to_move],
        "waiting_for": awaited,
        "seats": found.seats,
        "steps": found.steps,
        "winners": found.winners,
        "deadlines": [timestamp(seat.deadline) for seat in seats],
        "pace": found.pace_seconds,
        "reserves": [seat.reserve_seconds for seat in seats],
        "timeout": found.timeout,
        "rated": found.is_rated,
        "public": found.is_public,
        "options": found.options,
    }


def _describe(context: Context, found: Game, seat: Seat | None, as_json: bool) -> str:
    """Return the game as this seat sees it, for printing once the transaction has committed."""
    if found.started_at is None:
        summary = _summary(context, found)
        if as_json:
            return json.dumps(summary | {"legal": [], "view": {}})
        keys = ("id", "rules", "status", "seats", "players", "waiting_for")
        return fields_as_text({key: summary[key] for key in keys})
    board = board_for(context, found, seat)
    if as_json:
        return json.dumps(_summary(context, found) | {"legal": board.legal, "view": board.view})
    deadlines = [each.deadline for each in seats_of(context, found)]
    return highlighted(render_board(board, found.status, deadlines)).removesuffix("\n")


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
