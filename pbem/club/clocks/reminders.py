"""Queue reminders. Each is sent once, overdue ones are sent as one, and a player gets only a few a day."""

from datetime import timedelta

from sqlmodel import col, select

from pbem.club import rate_limits
from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.play.queries import get_game
from pbem.club.players.accounts import get_player
from pbem.notices import Reminder
from pbem.store.tables import Game, RateLimitUsage, Seat

_MOST_IN_SPAN = 3
_SPAN = timedelta(days=1)
"""The span in which reminders are counted, unless a sixth of the pace is shorter."""


def remind_next(context: Context) -> bool:
    """Queue the next reminder that is due. Return False if none is."""
    due = select(Seat).where(col(Seat.remind_at) <= context.now).order_by(col(Seat.remind_at))
    seat = context.session.exec(due.limit(1)).first()
    if seat is None or seat.deadline is None:
        return False
    game = get_game(context, seat.game_id)
    times = clock.reminder_times(game, seat)
    reached = max(sum(seat.deadline + each <= context.now for each in times), seat.reminders_passed + 1)
    is_warning = reached == len(times) and game.timeout != "wait"
    is_wanted = is_warning or get_player(context, seat.player_id or 0).reminders
    wait = _count_reminder(context, game, seat) if is_wanted else None
    if wait and is_warning:  # A warning cannot be left out, so it is put off, and the timeout with it.
        seat.remind_at = context.now + wait
        return True
    seat.reminders_passed = reached
    clock.schedule(game, seat)
    if is_wanted and not wait:  # Otherwise the reminders that were sent have listed this game.
        context.tell_seat(seat, Reminder(prompt=seat.turn_prompt, last=is_warning))
    return True


def warn_again(context: Context, game: Game, seat: Seat) -> None:
    """Send the warning a second time. This happens at most once a turn."""
    seat.warned_again = True
    clock.forget_warning(game, seat)
    context.tell_seat(seat, Reminder(prompt=seat.turn_prompt, last=True, again=True))


def _count_reminder(context: Context, game: Game, seat: Seat) -> timedelta | None:
    """Count a reminder against the player's limit. If there is no room, return how long until there is."""
    span = min(_SPAN, (game.pace or _SPAN) / 6).total_seconds()
    # Each span has its own count, or quick games would leave no room for a slow one.
    name, now = f"reminders {seat.player_id} {span:.0f}", context.now.timestamp()
    usage = context.session.get(RateLimitUsage, name)
    recent = [time for time in (usage.times if usage else []) if now - time < span]
    if len(recent) >= _MOST_IN_SPAN:
        return timedelta(seconds=max(recent[-_MOST_IN_SPAN] + span - now, 1))
    rate_limits.store(context, name, [*recent, now])
    return None
