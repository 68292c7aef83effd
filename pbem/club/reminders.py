"""Reminders: each once, only the last of those that are overdue, and only a few a day for one player."""

from datetime import timedelta

from sqlmodel import col, select

from pbem.club import caps, clocks
from pbem.club.club import Club
from pbem.club.games import game_numbered
from pbem.club.players import player_numbered
from pbem.notices import Reminder
from pbem.store.tables import Game, Seat, Tally

_MOST_AT_ONCE = 3
_AT_ONCE = timedelta(days=1)
"""Or a sixth of the pace, if that is shorter."""


def remind_next(club: Club) -> bool:
    """Deal with one reminder that is due; False if none is."""
    due = select(Seat).where(col(Seat.remind_at) <= club.now).order_by(col(Seat.remind_at))
    seat = club.session.first(due)
    if seat is None or seat.deadline is None:
        return False
    game = game_numbered(club, seat.game_id)
    times = clocks.reminder_times(game, seat)
    reached = max(sum(seat.deadline + each <= club.now for each in times), seat.reminders_passed + 1)
    is_warning = reached == len(times) and game.timeout != "wait"
    is_wanted = is_warning or player_numbered(club, seat.player_id or 0).reminders
    wait = _take_a_place(club, game, seat) if is_wanted else None
    if wait and is_warning:  # it cannot be left out, so it is put off, and the timeout with it
        seat.remind_at = club.now + wait
        return True
    seat.reminders_passed = reached
    clocks.schedule(game, seat)
    if is_wanted and not wait:  # else those that went out have listed this game
        club.tell_seat(seat, Reminder(prompt=seat.turn_prompt, last=is_warning))
    return True


def warn_again(club: Club, game: Game, seat: Seat) -> None:
    """Once a turn."""
    seat.warned_again = True
    clocks.forget_warning(game, seat)
    club.tell_seat(seat, Reminder(prompt=seat.turn_prompt, last=True, again=True))


def _take_a_place(club: Club, game: Game, seat: Seat) -> timedelta | None:
    """None if the player has room for another reminder, and else how long until they do."""
    span = min(_AT_ONCE, (game.pace or _AT_ONCE) / 6).total_seconds()
    # Counted by the span, or quick games would take every place from a slow one.
    name, now = f"reminders {seat.player_id} {span:.0f}", club.now.timestamp()
    tally = club.session.get(Tally, name)
    recent = [time for time in (tally.times if tally else []) if now - time < span]
    if len(recent) >= _MOST_AT_ONCE:
        return timedelta(seconds=max(recent[-_MOST_AT_ONCE] + span - now, 1))
    caps.store(club, name, [*recent, now])
    return None
