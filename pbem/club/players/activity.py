"""Tell when a player was last heard from."""

from datetime import datetime, timedelta

from sqlmodel import col, func, or_, select

from pbem.club.context import Context
from pbem.store.tables import Game, Player, Seat, Step

GONE_QUIET = timedelta(days=30)


def last_heard(context: Context, player: Player) -> datetime | None:
    """Return the time of the player's last mail or, since a move on a page is no mail, of their last step."""
    since = player.heard_at or player.created_at
    latest = (
        select(func.max(Step.played_at))
        .select_from(Seat)
        .join(Game)
        .join(Step, (col(Step.game_id) == Seat.game_id) & (col(Step.seat) == Seat.number))
        .where(Seat.player_id == player.id, col(Seat.bot).is_(None), ~col(Step.by_bot), ~col(Step.in_advance))
        .where(or_(col(Game.ended_at).is_(None), col(Game.ended_at) >= since))
    )
    return max(filter(None, (player.heard_at, context.session.exec(latest).one())), default=None)


def has_gone_quiet(context: Context, player: Player, heard_at: datetime | None, length: timedelta) -> bool:
    """Return whether the player has been silent so long. A vacation explains a silence."""
    is_away = player.away_until is not None and player.away_until > context.now
    return not is_away and context.now - (heard_at or player.created_at) >= length
