"""pbem game ..."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pbem.cli.completion import complete_player, complete_player_or_bot
from pbem.cli.home import open_club, open_worker
from pbem.cli.output import fields_as_text, highlighted, json_option, print_json, print_listing, timestamp
from pbem.cli.parameters import game_argument, options_option, player_argument, rules_argument
from pbem.errors import PbemError

if TYPE_CHECKING:
    from pbem.club.context import Context
    from pbem.store.tables import Game, Seat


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
    from pbem.club.play.create import start_game
    from pbem.games.options import split_pairs
    from pbem.games.registry import load_rules

    with open_worker() as worker, worker.transaction() as context:
        kind = load_rules(rules)
        given = worker.settings.default_options(kind.name) | split_pairs(options)
        shown = _shown(context, start_game(context, kind, names, given, seed), None, as_json)
    _print(shown)


@game.command()
@game_argument
@click.option(
    "--as",
    "name",
    metavar="NAME",
    shell_complete=complete_player,
    help="This player's view, not a spectator's.",
)
@click.option(
    "--picture", "file", type=click.Path(dir_okay=False, path_type=Path), help="Also save the board as a PNG."
)
@json_option
def show(game_id: int, name: str | None, file: Path | None, as_json: bool) -> None:
    """Show a game."""
    from pbem.club.play.queries import game_numbered, seat_held_by
    from pbem.club.players.accounts import player_named

    with open_club(read_only=True) as context:
        found = game_numbered(context, game_id)
        seat = (
            seat_held_by(context, found, player_named(context, name)) if name and found.started_at else None
        )
        shown = _shown(context, found, seat, as_json)
        if file:
            file.write_bytes(_painted(found, seat))
    _print(shown)


@game.command("list")
@click.option(
    "--status",
    type=click.Choice(["waiting", "active", "paused", "finished", "cancelled"]),
    help="Only these.",
)
@json_option
def list_games(status: str | None, as_json: bool) -> None:
    """List the games."""
    from pbem.club.play.queries import all_games

    with open_club(read_only=True) as context:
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
    from pbem.club.play.moves import play, play_conditionals
    from pbem.club.play.queries import game_numbered, seat_held_by
    from pbem.club.players.accounts import player_named
    from pbem.parsing.normalize import plain, unpunctuated

    texts = [unpunctuated(plain(step)) for step in steps.split(";") if step.strip()]
    if not texts:
        raise click.UsageError("Give at least one step.")
    with open_club() as context:
        found = game_numbered(context, game_id)
        seat = seat_held_by(context, found, player_named(context, name))
        if found.status == "paused":
            raise PbemError(f"Game {game_id} is paused; see pbem game resume {game_id}.")
        result = play(context, found, seat, texts, by_operator=True)
        play_conditionals(context, found)
        shown = _shown(context, found, seat, as_json)
    played = f"Only {'; '.join(result.steps)!r} was played" if result.taken else "Nothing was played"
    if result.refusal:
        raise PbemError(f"{played}, because of {'; '.join(result.refused)!r}. {result.refusal}")
    if result.unplayed:
        raise PbemError(f"{played}, since it calls for a choice; see pbem game show {game_id} --as {name}.")
    _print(shown)


@game.command()
@game_argument
def export(game_id: int) -> None:
    """Print a game's record, which pbem verify can replay."""
    from pbem.club.play.queries import game_numbered
    from pbem.club.play.views import record_of

    with open_club(read_only=True) as context:
        record = record_of(context, game_numbered(context, game_id))
    print_json(record.model_dump())


def _summary(context: "Context", found: "Game") -> dict[str, Any]:
    from pbem.club.play.overviews import describe_waiting
    from pbem.club.play.queries import names_in, seats_of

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


def _shown(context: "Context", found: "Game", seat: "Seat | None", as_json: bool) -> dict[str, Any] | str:
    """Made inside the transaction, and printed only once that has committed."""
    from pbem.club.play.queries import seats_of
    from pbem.club.play.views import board_for
    from pbem.render.mails import render_board

    if found.started_at is None:
        summary = _summary(context, found)
        keys = ("id", "rules", "status", "seats", "players", "waiting_for")
        return (
            summary | {"legal": [], "view": {}}
            if as_json
            else fields_as_text({key: summary[key] for key in keys})
        )
    board = board_for(context, found, seat)
    if as_json:
        return _summary(context, found) | {"legal": board.legal, "view": board.view}
    return render_board(board, found.status, [each.deadline for each in seats_of(context, found)])


def _painted(found: "Game", seat: "Seat | None") -> bytes:
    from pbem.club.play.queries import position_of
    from pbem.render.painter import paint

    if found.started_at is None:
        raise PbemError(f"Game {found.id} has not begun, so it has no picture.")
    position = position_of(found)
    picture = position.rules.picture(position.view(seat.number if seat else None))
    if picture is None:
        raise PbemError(
            f"{position.rules.title} has no picture, only its board in text; leave out --picture."
        )
    return paint(picture)


def _print(shown: dict[str, Any] | str) -> None:
    if isinstance(shown, str):
        click.echo(highlighted(shown), nl=False)
    else:
        print_json(shown)
