"""The jobs that act on the passing of time. Nothing runs out until all mail that came in time is read."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import TypeVar

from pbem.club import retention
from pbem.club.clocks import inactivity, outages, reminders, timeouts, vacations
from pbem.club.context import Context
from pbem.club.inbox import any_waiting
from pbem.club.play import lobby
from pbem.worker import Worker

Key = TypeVar("Key")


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
    for game_id, _ in _overdue(worker, lobby.expired_games):
        with worker.reporting_bugs(f"The clock of game {game_id}"), worker.transaction() as context:
            lobby.expire(context, game_id)


def time_out_late_players(worker: Worker) -> None:
    for (game_id, number), collected_at in _overdue(worker, timeouts.late_seats):
        with worker.reporting_bugs(f"The clock of game {game_id}"), worker.transaction() as context:
            timeouts.time_out_if_safe(context, (game_id, number), collected_at)


def cancel_idle_games(worker: Worker) -> None:
    for game_id, collected_at in _overdue(worker, inactivity.idle_games):
        with worker.reporting_bugs(f"The clock of game {game_id}"), worker.transaction() as context:
            inactivity.warn_or_cancel(context, game_id, collected_at)


def prune_old_mail(worker: Worker) -> None:
    with worker.transaction() as context:
        retention.prune(context, timedelta(days=worker.settings.keep_days))


def _repeat(worker: Worker, do_next: Callable[[Context], bool]) -> None:
    """Call `do_next`, each time in a new transaction, until it finds nothing to do."""
    found = True
    while found and not worker.is_stopping:
        with worker.transaction() as context:
            found = do_next(context)


def _overdue(
    worker: Worker, find: Callable[[Context, datetime], Sequence[Key]]
) -> list[tuple[Key, datetime]]:
    """Return what was overdue when this tick began to collect, each with that time.

    Return nothing if the collect was incomplete or its mail still waits, since that mail may hold the answer.
    """
    with worker.transaction(read_only=True) as context:
        if (collected_at := worker.collected_at) is None or any_waiting(context, arrived_by=collected_at):
            return []
        return [(key, collected_at) for key in find(context, collected_at)]
