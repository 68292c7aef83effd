"""Stage 3. Vacations end and reminders are queued. Time runs out only when all mail has been read."""

from datetime import datetime, timedelta

from pbem.club import idling, lobby, pruning, reminders, timeouts, uptime, vacations
from pbem.club.games import game_numbered
from pbem.club.messages import any_waiting, any_waiting_for
from pbem.worker.worker import Worker


def check_system_clock(worker: Worker) -> None:
    with worker.club() as club:
        if last := uptime.check_system_clock(club):
            jump = f"The system clock has jumped from {last:%Y-%m-%d %H:%M} to {club.now:%Y-%m-%d %H:%M} UTC"
            worker.report(club, f"{jump}, so every running turn has a fresh clock.")


def prune(worker: Worker) -> None:
    with worker.club() as club:
        pruning.prune(club, timedelta(days=worker.settings.keep_days))


def run_clocks(worker: Worker) -> None:
    for deal_with_next in (vacations.end_next, reminders.remind_next, lobby.remind_next):
        found = True
        while found and not worker.is_stopping:
            with worker.club() as club:
                found = deal_with_next(club)
    if worker.collected_at:
        _end_waiting(worker, worker.collected_at)


def _end_waiting(worker: Worker, collected_at: datetime) -> None:
    with worker.club(read_only=True) as club:
        if any_waiting(club, arrived_by=collected_at):
            return
        late, idle = timeouts.late_seats(club, collected_at), idling.idle_games(club, collected_at)
        expired = lobby.expired_games(club, collected_at)
    for game_id in expired:
        with worker.contained(f"The clock of game {game_id}"), worker.club() as club:
            if (game := game_numbered(club, game_id)).expires_at and not any_waiting_for(club, game_id):
                lobby.call_off(club, game, "expired")
    for key in late:
        with worker.contained(f"The clock of game {key[0]}"), worker.club() as club:
            timeouts.deal_with(club, key, collected_at)
    for game_id in idle:
        with worker.contained(f"The clock of game {game_id}"), worker.club() as club:
            if not any_waiting_for(club, game_id):
                idling.deal_with(club, game_id, collected_at)
