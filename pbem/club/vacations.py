"""A vacation freezes all a player's clocks. It is paid from the year in which it begins."""

from datetime import datetime, timedelta

from sqlmodel import col, select

from pbem.club import caps, clocks
from pbem.club.club import Club
from pbem.club.games import running_games, seats_of, touch
from pbem.notices import Happened, Timely
from pbem.store.tables import Player


def available(club: Club, player: Player, allowance: timedelta) -> timedelta:
    """For a vacation that begins now, in the place of any that is running."""
    return max(allowance - _used(club, player), timedelta(0))


def begin(club: Club, player: Player, until: datetime) -> None:
    player.vacation_seconds = round((_used(club, player) + until - club.now).total_seconds())
    player.vacation_year, player.away_until = club.now.year, until
    # Opponents see it on every board in any case, so going to and fro need not mail them each time.
    is_news = caps.spend(club, caps.for_vacation_notes(player.id), club.now) is not None
    for game, theirs in running_games(club, player):
        clocks.freeze(game, theirs, club.arrived_at or club.now)
        for seat in seats_of(club, game) if is_news else ():
            if seat is not theirs and not seat.bot:
                club.tell_seat(seat, Timely(item="away", about=player.name, when=until))


def end(club: Club, player: Player) -> None:
    """Days that are not used go back, and each move that is due is asked for, which starts its clock."""
    player.vacation_seconds, player.vacation_year = round(_used(club, player).total_seconds()), club.now.year
    player.away_until = None
    for game, seat in running_games(club, player):
        if seat.to_move:
            touch(club, game)
            club.tell_seat(seat, Timely(item="back"))
            club.tell_seat(seat, Happened(item="your_turn"))


def end_next(club: Club) -> bool:
    """False if no vacation has run out."""
    player = club.session.exec(select(Player).where(col(Player.away_until) <= club.now).limit(1)).first()
    if player:
        end(club, player)
    return player is not None


def _used(club: Club, player: Player) -> timedelta:
    if player.vacation_year != club.now.year:
        return timedelta(0)
    to_come = max((player.away_until or club.now) - club.now, timedelta(0))
    return max(timedelta(seconds=player.vacation_seconds) - to_come, timedelta(0))
