"""Act on the passing of time. Nothing runs out until all mail that came in time is read."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import partial

from pbem.club import account_pauses, retention
from pbem.club.clocks import delays, inactivity, outages, reminders, timeouts, vacations
from pbem.club.context import Context
from pbem.club.inbox import any_waiting, any_waiting_for
from pbem.club.play import lobby
from pbem.club.play.queries import get_game
from pbem.orders.held_moves import play_held_move
from pbem.store.tables import Game
from pbem.worker import Worker


def check_system_clock(worker: Worker) -> None:
    with worker.transaction() as context:
        if last := outages.check_system_clock(context):
            jump = f"from {last:%Y-%m-%d %H:%M} to {context.now:%Y-%m-%d %H:%M} UTC"
            worker.report(
                context, f"The system clock has jumped {jump}, so every running turn has a fresh clock."
            )


def end_vacations(worker: Worker) -> None:
    _repeat(worker, vacations.end_next)


def remind_players(worker: Worker) -> None:
    _repeat(worker, reminders.remind_next)


def remind_invitees(worker: Worker) -> None:
    _repeat(worker, lobby.remind_next)


def expire_waiting_games(worker: Worker) -> None:
    _for_each_overdue_game(worker, lobby.expired_games, lobby.expire)


def time_out_late_players(worker: Worker) -> None:
    """Apply the timeouts, but none while sending is paused: a player may be waiting for our answer."""
    with worker.transaction(read_only=True) as context:
        if account_pauses.find(context, account_pauses.OUTBOX):
            return
    time_out = partial(timeouts.time_out_if_safe, play_held_move=partial(play_held_move, worker.settings))
    _for_each_overdue_game(worker, timeouts.late_games, time_out)


def tell_of_late_timeouts(worker: Worker) -> None:
    with worker.transaction() as context:
        delays.tell_of_late_timeouts(context)


def cancel_idle_games(worker: Worker) -> None:
    _for_each_overdue_game(worker, inactivity.idle_games, inactivity.warn_or_cancel)


def prune_old_mail(worker: Worker) -> None:
    with worker.transaction() as context:
        retention.prune(context, timedelta(days=worker.settings.keep_days))


def _repeat(worker: Worker, do_next: Callable[[Context], bool]) -> None:
    """Call `do_next`, each time in a new transaction, until it finds nothing to do."""
    found = True
    while found and not worker.is_stopping:
        with worker.transaction() as context:
            found = do_next(context)


def _for_each_overdue_game(
    worker: Worker,
    find: Callable[[Context, datetime], Sequence[int]],
    act: Callable[[Context, Game, datetime], None],
) -> None:
    """Act on each game that was overdue when this tick began to collect.

    Do nothing if that collect was incomplete or a message still waits, since it may hold the missing move.
    """
    with worker.transaction(read_only=True) as context:
        if (collected_at := worker.collected_at) is None or any_waiting(context, arrived_by=collected_at):
            return
        game_ids = find(context, collected_at)
    for game_id in game_ids:
        with worker.reporting_bugs(f"The clock of game {game_id}"), worker.transaction() as context:
            if not any_waiting_for(context, game_id):  # Another worker may just have collected one.
                act(context, get_game(context, game_id), collected_at)
