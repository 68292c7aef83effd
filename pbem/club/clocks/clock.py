"""Run each seat's clock. It is reset when a turn begins, and starts when the turn's mail is delivered.

A clock that is reset or frozen has `seconds_left`, and a running one has a `deadline`. Both count only the
pace: the reserve and a late warning merely put the timeout off. The warning is the last reminder of a turn,
without which there is no timeout.
"""

from datetime import datetime, timedelta

from pbem.club.context import Context
from pbem.club.play.queries import get_game
from pbem.club.players.accounts import get_player
from pbem.notices import Happened, Standstill, Timing
from pbem.store.tables import Game, GameStatus, Seat

_WAITING_REMINDERS = (0.5, 2, 5)
"""In a game without timeouts, reminders also come so many paces after the deadline."""


def reset(context: Context, game: Game, seat: Seat) -> None:
    """Set the clock to the full pace for a new turn. It does not run until `start`."""
    stop(seat)
    seat.seconds_left = seat.allowed_seconds = game.pace_seconds
    seat.turn_prompt, seat.wound_at = seat.prompt, context.now


def stop(seat: Seat) -> None:
    """Clear the clock, with its reminders and its timeout."""
    seat.seconds_left = seat.deadline = seat.remind_at = seat.timeout_at = None
    seat.warned_at = seat.held_by = seat.bounced_at = None
    seat.reminders_passed = seat.overtime_seconds = 0
    seat.grace_used = seat.warned_again = seat.delay_told = False


def standstill(context: Context, game: Game, seat: Seat) -> Standstill | None:
    """Return why the seat's clock may not run, or None if it may."""
    if game.status == GameStatus.PAUSED:
        return "pause"
    if seat.player_id is not None and get_player(context, seat.player_id).away_until:
        return "vacation"
    return None if seat.held_by is None else "fault"


def timing_if_sent_now(context: Context, seat: Seat, *, as_warning: bool = False) -> Timing:
    """Return what a mail that leaves now should say about the seat's time."""
    left, game = _left(seat, context.now), get_game(context, seat.game_id)
    if left is None or game.pace is None:
        return Timing()
    reserve = timedelta(seconds=seat.reserve_seconds)
    if why := standstill(context, game, seat):
        return Timing(standstill=why, left=left, reserve=reserve)
    deadline = seat.deadline or context.now + left
    cutoff = deadline + max(reserve, timedelta(seconds=seat.overtime_seconds))
    if as_warning or (seat.warned_at is None and cutoff <= context.now):
        cutoff = max(cutoff, context.now + game.pace / 6)
    return Timing(deadline=deadline, left=left, reserve=reserve, cutoff=cutoff)


def start(context: Context, seat: Seat, deadline: datetime) -> bool:
    """Start the clock with the deadline that its mail gave. Return False if it runs already or may not."""
    game = get_game(context, seat.game_id)
    if seat.seconds_left is None or standstill(context, game, seat):
        return False
    seat.deadline, seat.seconds_left = deadline, None
    # A warning this old is sent again. That is no way to gain time cheaply, since the clock must have
    # stood still for a sixth of the pace or more.
    if seat.warned_at and game.pace and context.now - seat.warned_at > game.pace / 3:
        require_new_warning(game, seat)
    schedule(game, seat)
    return True


def require_new_warning(game: Game, seat: Seat) -> None:
    """Discard any warning that was sent, so that no timeout can come before a new one."""
    seat.reminders_passed = min(seat.reminders_passed, _warning_number(game, seat) - 1)
    seat.warned_at, seat.overtime_seconds = None, 0


def freeze(game: Game, seat: Seat, since: datetime) -> None:
    """Stop the clock at the time that was left at `since`. The next mail that can start it does so."""
    if seat.deadline is not None:
        seat.seconds_left = round((seat.deadline - since).total_seconds())
        seat.deadline = None
        if seat.warned_at is None:  # A warning does not count if it leaves while the clock is frozen.
            seat.reminders_passed = min(seat.reminders_passed, _warning_number(game, seat) - 1)
        schedule(game, seat)


def suspend(context: Context, seat: Seat, message_id: int, since: datetime) -> None:
    """Freeze the clock for a quarantined message, which may have held the move."""
    if seat.to_move:
        freeze(get_game(context, seat.game_id), seat, since)
        seat.held_by = message_id


def end_suspensions(context: Context, message_id: int) -> None:
    """Free the clocks that were suspended for a message, and queue the mails that restart them."""
    for seat in context.find(Seat, held_by=message_id):
        seat.held_by = None
        context.tell_seat(seat, Happened(item="your_turn"))


def grant_grace(game: Game, seat: Seat) -> None:
    """Add a sixth of the pace, once a turn, in which to confirm a move that came from another address."""
    if seat.deadline is not None and game.pace is not None and not seat.grace_used:
        seat.deadline += game.pace / 6
        seat.grace_used = True
        schedule(game, seat)


def wait_for_confirmation(context: Context, game: Game, seat: Seat) -> None:
    """Put off the timeout, once a turn, so that a move without a ticket can be confirmed."""
    if seat.deadline and seat.timeout_at and game.pace and not seat.grace_used:
        until = max(context.now + game.pace / 6, seat.timeout_at)
        seat.grace_used = until > seat.timeout_at
        seat.overtime_seconds = round((until - seat.deadline).total_seconds())
        schedule(game, seat)


def is_set(seat: Seat) -> bool:
    """Return whether the clock is in use for a turn, whether it runs or not."""
    return seat.deadline is not None or seat.seconds_left is not None


def extend(context: Context, game: Game, seat: Seat, more: timedelta) -> None:
    """Add time to the deadline, or to now if that has passed. Unless the new one is close, warn anew."""
    seconds = round(more.total_seconds())
    if seat.deadline is not None:
        seat.deadline = max(seat.deadline, context.now) + more
    else:
        seat.seconds_left = max(seat.seconds_left or 0, 0) + seconds
    seat.allowed_seconds = (seat.allowed_seconds or 0) + seconds
    if not (game.pace and seat.deadline and seat.deadline - context.now <= game.pace / 6):
        require_new_warning(game, seat)
    schedule(game, seat)


def spend_reserve(context: Context, seat: Seat) -> None:
    """Charge the reserve for the turn that ends. Time that the move lay in our mailbox is free."""
    if (left := _left(seat, context.arrival)) is not None:
        seat.reserve_seconds = max(seat.reserve_seconds + min(round(left.total_seconds()), 0), 0)
        seat.late_turns += left < timedelta(0)


def record_warning(context: Context, seat: Seat, told: Timing) -> None:
    """Record that the warning was delivered. `told` is what it said about the time."""
    if told.deadline and told.cutoff and seat.deadline:
        game = get_game(context, seat.game_id)
        seat.warned_at = context.now
        seat.overtime_seconds = round((told.cutoff - told.deadline).total_seconds())
        seat.reminders_passed = max(seat.reminders_passed, _warning_number(game, seat))
        schedule(game, seat)


def forget_warning(game: Game, seat: Seat) -> None:
    """Cancel the timeout because another warning is already on its way."""
    seat.warned_at = None
    schedule(game, seat)


def reminder_times(game: Game, seat: Seat) -> list[timedelta]:
    """Return the reminders' times relative to the deadline. If a timeout follows, the last one warns."""
    pace = game.pace or timedelta(0)
    usual = [-pace / 2, -pace / 6]
    if game.timeout == "wait":
        return [*usual, *(pace * paces for paces in _WAITING_REMINDERS)]
    reserve = timedelta(seconds=seat.reserve_seconds)
    return [*(usual if reserve >= pace / 6 else usual[:1]), reserve - pace / 6]


def schedule(game: Game, seat: Seat) -> None:
    """Set the times of the seat's next reminder and of its timeout."""
    seat.remind_at = seat.timeout_at = None
    if seat.deadline is None:
        return
    if coming := reminder_times(game, seat)[seat.reminders_passed :]:
        seat.remind_at = seat.deadline + coming[0]
    if seat.warned_at is not None:
        seat.timeout_at = seat.deadline + timedelta(seconds=max(seat.reserve_seconds, seat.overtime_seconds))


def _warning_number(game: Game, seat: Seat) -> int:
    """Return which reminder is the warning, from 1. If the game has none, that is past the last one."""
    return len(reminder_times(game, seat)) + (game.timeout == "wait")


def _left(seat: Seat, moment: datetime) -> timedelta | None:
    if seat.deadline is not None:
        return seat.deadline - moment
    return None if seat.seconds_left is None else timedelta(seconds=seat.seconds_left)
