"""Find the games that wait for a player's move, the nearest deadline first."""

from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import col, select

from pbem.club.context import Context
from pbem.store.tables import Game, GameStatus, Player, Seat

_DAY = timedelta(days=1)
_TO_MOVE = (
    select(Seat)
    .join(Game)
    .where(Seat.player_id == bindparam("player_id"), col(Seat.to_move), Game.status == GameStatus.ACTIVE)
)


def seats_to_move(context: Context, player: Player) -> list[Seat]:
    """Return the seats in which the player is to move. Those without a time limit come last."""
    seats = context.session.exec(_TO_MOVE, params={"player_id": player.id})

    def by_deadline(seat: Seat) -> tuple[bool, datetime, int]:
        deadline = seat.deadline or context.now + timedelta(seconds=seat.seconds_left or 0)
        return seat.deadline is None and seat.seconds_left is None, deadline, seat.game_id

    return sorted((seat for seat in seats if seat.awaits_player), key=by_deadline)


def is_too_quick_for_digest(game: Game) -> bool:
    """Return whether a turn that begins with one digest runs out by the next."""
    return game.pace is not None and game.pace <= _DAY
