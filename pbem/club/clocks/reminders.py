"""Reminders: each once, only the last of those that are overdue, and only a few a day for one player."""

from datetime import timedelta

from sqlmodel import col, select

from pbem.club import rate_limits
from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.play.queries import get_game
from pbem.club.players.accounts import get_player
from pbem.notices import Reminder
from pbem.store.tables import Game, RateLimitUsage, Seat

_MOST_AT_ONCE = 3
_AT_ONCE = timedelta(days=1)
"""Or a sixth of the pace, if that is shorter."""


def remind_next(context: Context) -> bool:
    """Deal with one reminder that is due; False if none is."""
    due = select(Seat).where(col(Seat.remind_at) <= context.now).order_by(col(Seat.remind_at))
    seat = context.session.exec(due.limit(1)).first()
    if seat is None or seat.deadline is None:
        return False
    game = get_game(context, seat.game_id)
    times = clock.reminder_times(game, seat)
    reached = max(sum(seat.deadline + each <= context.now for each in times), seat.reminders_passed + 1)
    is_warning = reached == len(times) and game.timeout != "wait"
    is_wanted = is_warning or get_player(context, seat.player_id or 0).reminders
    wait = _take_a_place(context, game, seat) if is_wanted else None
    if wait and is_warning:  # it cannot be left out, so it is put off, and the timeout with it
        seat.remind_at = context.now + wait
        return True
    seat.reminders_passed = reached
    clock.schedule(game, seat)
    if is_wanted and not wait:  # else those that went out have listed this game
        context.tell_seat(seat, Reminder(prompt=seat.turn_prompt, last=is_warning))
    return True


def warn_again(context: Context, game: Game, seat: Seat) -> None:
    """Once a turn."""
    seat.warned_again = True
    clock.forget_warning(game, seat)
    context.tell_seat(seat, Reminder(prompt=seat.turn_prompt, last=True, again=True))


def _take_a_place(context: Context, game: Game, seat: Seat) -> timedelta | None:
    """None if the player has room for another reminder, and else how long until they do."""
    span = min(_AT_ONCE, (game.pace or _AT_ONCE) / 6).total_seconds()
    # Counted by the span, or quick games would take every place from a slow one.
    name, now = f"reminders {seat.player_id} {span:.0f}", context.now.timestamp()
    tally = context.session.get(RateLimitUsage, name)
    recent = [time for time in (tally.times if tally else []) if now - time < span]
    if len(recent) >= _MOST_AT_ONCE:
        return timedelta(seconds=max(recent[-_MOST_AT_ONCE] + span - now, 1))
    rate_limits.store(context, name, [*recent, now])
    return None
