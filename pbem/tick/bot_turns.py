"""Play the bots' turns. A bot thinks outside any transaction."""

import time
from collections.abc import Sequence
from datetime import timedelta

from sqlmodel import col, select

from pbem.club.context import Context
from pbem.club.play import moves
from pbem.club.play.queries import get_game, position_of
from pbem.games.bots import STRONGEST, bot_steps, weaker_bots, wished_step
from pbem.outbound.pipeline import send_waiting
from pbem.store.database import StoreError
from pbem.store.locks import Lock
from pbem.store.tables import Game, Seat
from pbem.worker import Worker, summary_of

_AFTER_FAILURE = timedelta(hours=1)
_LONGEST_SPELL = 15  # In seconds.


def send_before_bots_think(worker: Worker) -> None:
    """Send the waiting mail if any bot is to move, so that other games do not wait for the bots."""
    with worker.transaction(read_only=True) as context:
        will_think = bool(_due_seats(context, 1))
    if will_think:
        send_waiting(worker)


def move_bots(worker: Worker, only_in: int | None = None) -> None:
    """Play the bots' turns, the oldest first. After a long spell, let the other jobs run before going on.

    With `only_in`, the bots of all other games are left for a tick.
    """
    began = time.monotonic()
    while not worker.is_stopping:
        with worker.database.claims() as claims:
            with worker.transaction(read_only=True) as context:
                due = _due_seats(context, worker.lookahead, only_in)
                seat = next(
                    (each for each in due if claims.take(context.session, Lock.BOT, each.game_id)), None
                )
                if seat is None:
                    return
                game = get_game(context, seat.game_id)
            if time.monotonic() - began > _LONGEST_SPELL:
                worker.has_more_to_do = True
                return
            _move(worker, game, seat)


def _due_seats(context: Context, most: int, only_in: int | None = None) -> Sequence[Seat]:
    due = select(Seat).where(col(Seat.bot_due_at) <= context.now).order_by(col(Seat.bot_due_at))
    due = due.where(Seat.game_id == only_in) if only_in else due
    return context.session.exec(due.limit(most)).all()


def _move(worker: Worker, game: Game, seat: Seat) -> None:
    try:
        _play(worker, game, seat, _think(worker, game, seat))
    except StoreError:
        raise
    except Exception as error:
        with worker.transaction() as context:
            seat = context.session.get_one(Seat, (game.id, seat.number))
            seat.bot_due_at = seat.bot_due_at and context.now + _AFTER_FAILURE
            summary = f"No bot could play in game {game.id} ({summary_of(error)})"
            worker.report(context, f"{summary}; it is tried again in an hour.", error)


def _think(worker: Worker, game: Game, seat: Seat) -> list[str]:
    """Return the steps of the bot's turn. A bot that fails leaves the turn to the next weaker one."""
    position, name = position_of(game), seat.bot or STRONGEST
    if wish := wished_step(position, seat.number, seat.wishes):
        return [wish]
    for stand_in in weaker_bots(position.rules, name):
        try:
            return [taken.step for taken in bot_steps(position, seat.number, name)]
        except Exception as error:
            summary = f"{name} failed in game {game.id} ({summary_of(error)})"
            worker.report_now(f"{summary}, so {stand_in} plays the turn.", error)
        name = stand_in
    return [taken.step for taken in bot_steps(position, seat.number, name)]


def _play(worker: Worker, seen: Game, seat: Seat, steps: list[str]) -> None:
    """Play the steps, unless the game has changed since the bot saw it. The bot then thinks again."""
    with worker.transaction() as context:
        game = get_game(context, seen.id)
        wishes, seat = seat.wishes, context.session.get_one(Seat, (game.id, seat.number))
        is_unchanged = (game.state, game.steps, seat.wishes) == (seen.state, seen.steps, wishes)
        if seat.bot_due_at and is_unchanged:
            result = moves.submit_move(context, seat, steps, seat.prompt, by="bot")
            if result.refusal:
                raise result.refusal
