"""Run one tick, in which each job has its turn."""

import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, wait

from pbem.inbound.collect import collect
from pbem.inbound.process import process_waiting
from pbem.outbound.pipeline import record_late_answers, send_waiting
from pbem.store.schema import check_not_moved
from pbem.tick import bot_turns, deadlines, hints
from pbem.tick.clear_mailbox import clear_mailbox
from pbem.tick.upkeep import check_plugins, pass_letters_on, run_events
from pbem.worker import Worker

_UNTIL_NEXT_TRY = 0.5  # In seconds.

JOBS: list[Callable[[Worker], None]] = [
    deadlines.check_system_clock,
    check_plugins,
    record_late_answers,
    collect,
    process_waiting,
    pass_letters_on,
    deadlines.end_vacations,
    deadlines.remind_players,
    deadlines.remind_invitees,
    deadlines.expire_waiting_games,
    deadlines.time_out_late_players,
    deadlines.tell_of_late_timeouts,
    deadlines.cancel_idle_games,
    run_events,
    bot_turns.send_before_bots_think,
    hints.give_hints,
    bot_turns.move_bots,
    send_waiting,
    deadlines.prune_old_mail,
    clear_mailbox,
]
"""Each job opens its own transactions, and may run more than once in a tick. A bug in one stops no other."""


def tick(worker: Worker) -> bool:
    """Do all that is due, and leave any failures in the worker. Return False if no tick may start now."""
    with worker.database.tick_lock(alone=False) as may_start:
        if not may_start:
            return False
        check_not_moved(worker.database)  # It may have moved out while we waited for the lock.
        worker.cannot_send, worker.has_more_to_do = False, True
        while worker.has_more_to_do:
            worker.has_more_to_do = False
            for job in JOBS:
                if not worker.is_stopping:
                    with worker.reporting_bugs(f"The job {job.__name__}"):
                        job(worker)
        return True


def await_late_answers(worker: Worker) -> None:
    """Wait for a slow mail server's answers, and record each. No lock is held, so other ticks go on."""
    while worker.late_answers:
        wait(worker.late_answers, return_when=FIRST_COMPLETED)
        if worker.is_stopping:
            record_late_answers(worker)
        elif not tick(worker):
            time.sleep(_UNTIL_NEXT_TRY)
