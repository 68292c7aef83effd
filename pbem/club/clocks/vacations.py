"""Begin and end vacations. One freezes all a player's clocks, and is charged to the year it begins in."""

from datetime import datetime, timedelta

from sqlmodel import col, select

from pbem.club import rate_limits
from pbem.club.clocks import clock
from pbem.club.competitions.queries import make_due_for
from pbem.club.context import Context
from pbem.club.notify import tell_opponents
from pbem.club.play.queries import running_games, touch
from pbem.notices import ClubNews, Happened
from pbem.store.tables import GameStatus, Player


def available(context: Context, player: Player, allowance: timedelta) -> timedelta:
    """Return the longest vacation that could begin now, replacing any that is running."""
    return max(allowance - _used(context, player), timedelta(0))


def balance(context: Context, player: Player, allowance: timedelta) -> timedelta:
    """Return what will be left of this year's allowance once any running vacation has run out."""
    used = player.vacation_seconds if player.vacation_year == context.now.year else 0
    return max(allowance - timedelta(seconds=used), timedelta(0))


def begin(context: Context, player: Player, until: datetime, *, is_granted: bool = False) -> None:
    """Begin a vacation in place of any that is running. One that the operator grants is not charged."""
    charged = timedelta(0) if is_granted else until - context.now
    player.vacation_seconds = round((_used(context, player) + charged).total_seconds())
    player.vacation_granted = is_granted
    player.vacation_year, player.away_until, player.was_away_until = context.now.year, until, None
    for game, theirs in running_games(context, player):
        clock.freeze(game, theirs, context.arrival)
    _announce(context, player, ClubNews(item="away", about=player.name, when=until))


def end(context: Context, player: Player) -> None:
    """End a vacation, refund its unused days, and ask for each move that is due, which starts its clock."""
    if player.away_until and player.away_until > context.now:
        _announce(context, player, ClubNews(item="away", about=player.name))
    player.vacation_seconds, player.vacation_year = (
        round(_used(context, player).total_seconds()),
        context.now.year,
    )
    player.away_until = None
    make_due_for(context, player.id)
    for game, seat in running_games(context, player):
        if seat.to_move and game.status == GameStatus.ACTIVE:
            touch(context, game)
            context.tell_seat(seat, ClubNews(item="back"))
            context.tell_seat(seat, Happened(item="your_turn"))


def end_next(context: Context) -> bool:
    """End one vacation that has run out. Return False if none has."""
    player = context.session.exec(
        select(Player).where(col(Player.away_until) <= context.now).limit(1)
    ).first()
    if player:
        player.was_away_until = player.away_until
        end(context, player)
    return player is not None


def _announce(context: Context, player: Player, news: ClubNews) -> None:
    """Tell opponents of a vacation, at most a few times a day: every board shows it anyway."""
    if (
        rate_limits.spend(context, rate_limits.news_for_opponents(player.id, "vacation"), context.now)
        is not None
    ):
        tell_opponents(context, player, news)


def _used(context: Context, player: Player) -> timedelta:
    """Return how much vacation the player has had this year, up to now."""
    if player.vacation_year != context.now.year:
        return timedelta(0)
    if player.vacation_granted:
        return timedelta(seconds=player.vacation_seconds)
    to_come = max((player.away_until or context.now) - context.now, timedelta(0))
    return max(timedelta(seconds=player.vacation_seconds) - to_come, timedelta(0))
