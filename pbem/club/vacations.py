"""A vacation freezes all a player's clocks. It is paid from the year in which it begins."""

from datetime import datetime, timedelta

from sqlmodel import col, select

from pbem.club import caps, clocks
from pbem.club.club import Club
from pbem.club.games import running_games, touch
from pbem.club.telling import tell_opponents
from pbem.notices import Announced, Happened
from pbem.store.tables import GameStatus, Player


def available(club: Club, player: Player, allowance: timedelta) -> timedelta:
    """For a vacation that begins now, in the place of any that is running."""
    return max(allowance - _used(club, player), timedelta(0))


def balance(club: Club, player: Player, allowance: timedelta) -> timedelta:
    """What is left of this year's once any running vacation has run out."""
    used = player.vacation_seconds if player.vacation_year == club.now.year else 0
    return max(allowance - timedelta(seconds=used), timedelta(0))


def begin(club: Club, player: Player, until: datetime) -> None:
    player.vacation_seconds = round((_used(club, player) + until - club.now).total_seconds())
    player.vacation_year, player.away_until, player.was_away_until = club.now.year, until, None
    for game, theirs in running_games(club, player):
        clocks.freeze(game, theirs, club.arrived_at or club.now)
    _announce(club, player, Announced(item="away", about=player.name, when=until))


def end(club: Club, player: Player) -> None:
    """Days that are not used go back, and each move that is due is asked for, which starts its clock."""
    if player.away_until and player.away_until > club.now:
        _announce(club, player, Announced(item="away", about=player.name))
    player.vacation_seconds, player.vacation_year = round(_used(club, player).total_seconds()), club.now.year
    player.away_until = None
    for game, seat in running_games(club, player):
        if seat.to_move and game.status == GameStatus.ACTIVE:
            touch(club, game)
            club.tell_seat(seat, Announced(item="back"))
            club.tell_seat(seat, Happened(item="your_turn"))


def end_next(club: Club) -> bool:
    """False if no vacation has run out."""
    player = club.session.first(select(Player).where(col(Player.away_until) <= club.now))
    if player:
        player.was_away_until = player.away_until
        end(club, player)
    return player is not None


def _announce(club: Club, player: Player, news: Announced) -> None:
    """They see a vacation on every board in any case, so going to and fro need not mail them each time."""
    if caps.spend(club, caps.for_time_notes(player.id, "vacation"), club.now) is not None:
        tell_opponents(club, player, news)


def _used(club: Club, player: Player) -> timedelta:
    if player.vacation_year != club.now.year:
        return timedelta(0)
    to_come = max((player.away_until or club.now) - club.now, timedelta(0))
    return max(timedelta(seconds=player.vacation_seconds) - to_come, timedelta(0))
