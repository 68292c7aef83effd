"""Stage 3. Bots think outside any transaction."""

from datetime import timedelta

from sqlmodel import col, select

from pbem.club import turns
from pbem.club.games import game_numbered, position_of
from pbem.games.bots import STRONGEST, bot_steps
from pbem.store.database import StoreError
from pbem.store.tables import Game, Seat
from pbem.worker.worker import Worker, summary_of

_AFTER_FAILURE = timedelta(hours=1)


def move_bots(worker: Worker) -> None:
    while True:
        with worker.club(read_only=True) as club:
            due = select(Seat).where(col(Seat.bot_due_at) <= club.now).order_by(col(Seat.bot_due_at))
            seat = club.session.exec(due.limit(1)).first()
            if seat is None:
                return
            game = game_numbered(club, seat.game_id)
        try:
            _move(worker, game, seat)
        except StoreError:
            raise
        except Exception as error:
            with worker.club() as club:
                club.session.get_one(Seat, (game.id, seat.number)).bot_due_at = club.now + _AFTER_FAILURE
                summary = f"{seat.bot or STRONGEST} failed in game {game.id} ({summary_of(error)})"
                worker.report(club, f"{summary}; it tries again in an hour.", error)


def _move(worker: Worker, seen: Game, seat: Seat) -> None:
    steps = [taken.step for taken in bot_steps(position_of(seen), seat.number, seat.bot or STRONGEST)]
    with worker.club() as club:
        game = game_numbered(club, seen.id)
        seat = club.session.get_one(Seat, (game.id, seat.number))
        if seat.bot_due_at and (game.state, game.steps) == (
            seen.state,
            seen.steps,
        ):  # or else it thinks again
            result = turns.play(club, game, seat, steps, by_bot=True)
            if result.refusal:
                raise result.refusal
