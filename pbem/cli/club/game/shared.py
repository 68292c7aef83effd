"""Find and describe a game, for the subcommands of `pbem game`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from pbem.cli.home import open_context
from pbem.cli.output import (
    fields_as_text,
    highlighted,
    timestamp,
)
from pbem.club.competitions.queries import get_competition
from pbem.club.context import Context
from pbem.club.play.overviews import describe_waiting
from pbem.club.play.queries import (
    get_game,
    names_in,
    seat_held_by,
)
from pbem.club.play.views import board_for
from pbem.club.players.accounts import player_named
from pbem.invisible import without_steering
from pbem.render.mails import render_board
from pbem.spelling import listed
from pbem.store.tables import Game, Seat

reason_option = click.option(
    "--reason",
    default="",
    callback=lambda _c, _p, text: " ".join(without_steering(text).split())[:500],
    help="For the players to read.",
)


@contextmanager
def open_game(game_id: int, *, read_only: bool = False) -> Iterator[tuple[Context, Game]]:
    """Run the block in one transaction, with the game of this number."""
    with open_context(read_only=read_only) as context:
        yield context, get_game(context, game_id)


def seat_named(context: Context, found: Game, name: str) -> Seat:
    """Return the seat of the bot or the player of this name."""
    bots = [seat for seat in found.seat_rows if seat.player_id is None and seat.bot == name.lower()]
    return bots[0] if bots else seat_held_by(context, found, player_named(context, name))


def names_of(context: Context, found: Game, seats: list[Seat]) -> str:
    return listed(names_in(context, found)[seat.number] for seat in seats)


def summary_of(context: Context, found: Game) -> dict[str, Any]:
    names, seats = names_in(context, found), found.seat_rows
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
        "won_by": [names[number] for number in found.winners],
        "event": get_competition(context, found.competition_id).name if found.competition_id else None,
        **{key: timestamp(getattr(found, key)) for key in ("created_at", "started_at", "ended_at")},
    }


def describe(context: Context, found: Game, seat: Seat | None, as_json: bool) -> str:
    """Return the game as this seat sees it, for printing once the transaction has committed."""
    if found.started_at is None:
        summary = summary_of(context, found)
        if as_json:
            return json.dumps(summary | {"legal": [], "view": {}})
        keys = ("id", "rules", "status", "seats", "players", "waiting_for")
        return fields_as_text({key: summary[key] for key in keys})
    board = board_for(context, found, seat)
    if as_json:
        return json.dumps(summary_of(context, found) | {"legal": board.legal, "view": board.view})
    deadlines = [each.deadline for each in found.seat_rows]
    return highlighted(render_board(board, found.status, deadlines)).removesuffix("\n")
