"""Stage 3. Vacations end and reminders are queued. Time runs out only when all mail has been read."""

from datetime import datetime, timedelta

from pbem.club import retention
from pbem.club.clocks import inactivity, outages, reminders, timeouts, vacations
from pbem.club.inbox import any_waiting, any_waiting_for
from pbem.club.play import lobby
from pbem.club.play.queries import get_game
from pbem.worker import Worker


def check_system_clock(worker: Worker) -> None:
    with worker.transaction() as context:
        if last := outages.check_system_clock(context):
            jump = (
                f"The system clock has jumped from {last:%Y-%m-%d %H:%M} to {context.now:%Y-%m-%d %H:%M} UTC"
            )
            worker.report(context, f"{jump}, so every running turn has a fresh clock.")


def prune(worker: Worker) -> None:
    with worker.transaction() as context:
        retention.prune(context, timedelta(days=worker.settings.keep_days))


def run_clocks(worker: Worker) -> None:
    for deal_with_next in (vacations.end_next, reminders.remind_next, lobby.remind_next):
        found = True
        while found and not worker.is_stopping:
            with worker.transaction() as context:
                found = deal_with_next(context)
    if worker.collected_at:
        _end_waiting(worker, worker.collected_at)


def _end_waiting(worker: Worker, collected_at: datetime) -> None:
    with worker.transaction(read_only=True) as context:
        if any_waiting(context, arrived_by=collected_at):
            return
        late, idle = timeouts.late_seats(context, collected_at), inactivity.idle_games(context, collected_at)
        expired = lobby.expired_games(context, collected_at)
    for game_id in expired:
        with worker.contained(f"The clock of game {game_id}"), worker.transaction() as context:
            if (game := get_game(context, game_id)).expires_at and not any_waiting_for(context, game_id):
                lobby.call_off(context, game, "expired")
    for key in late:
        with worker.contained(f"The clock of game {key[0]}"), worker.transaction() as context:
            timeouts.time_out_if_safe(context, key, collected_at)
    for game_id in idle:
        with worker.contained(f"The clock of game {game_id}"), worker.transaction() as context:
            if not any_waiting_for(context, game_id):
                inactivity.warn_or_cancel(context, game_id, collected_at)
