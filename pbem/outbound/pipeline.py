"""Take news through every stage: build its notice, render it, send it, and start the reader's clock."""

import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from functools import partial

from pbem.club.account_pauses import OUTBOX
from pbem.mail.transports.failures import AccountRefused, Send, Unreachable
from pbem.mail.transports.outboxes import open_outbox
from pbem.outbound.build import build_due_notices
from pbem.outbound.claim import DueNotice, claim_next_notice, warn_if_quota_is_low
from pbem.outbound.compose import compose_mail
from pbem.outbound.outcomes import Outcomes
from pbem.outbound.pacing import is_time_to_connect
from pbem.render.environment import compiled_templates_in
from pbem.settings import Maildir
from pbem.worker import Worker

_PATIENCE = 3.0  # In seconds. An answer that takes longer is awaited in the background.
_LONGEST_SPELL = 30  # In seconds. The tick then reads its mail again before it sends the rest.


def send_waiting(worker: Worker) -> None:
    """Connect to the outbox if any mail is due, and send all that is."""
    if worker.cannot_send or not is_time_to_connect(worker):
        return
    settings = worker.settings
    with _reporting_outage(worker), ExitStack() as connection, compiled_templates_in(settings.home / "cache"):
        # Notices are built only once they can leave, so that the news of an outage still makes one mail.
        _send_all(
            worker, connection.enter_context(open_outbox(settings.outbox, settings.address)), connection
        )


def record_late_answers(worker: Worker) -> None:
    """Record the outcome of each mail whose answer has come in the background."""
    for answer in [each for each in worker.late_answers if each.done()]:
        with _reporting_outage(worker):
            worker.late_answers.pop(answer)()


def _send_all(worker: Worker, send: Send, connection: ExitStack) -> None:
    """Send one mail at a time, the most urgent first. Rendering and sending hold no transaction."""
    outcomes, began = Outcomes(worker), time.monotonic()
    sender = connection.enter_context(ThreadPoolExecutor(1))
    patience = None if isinstance(worker.settings.outbox, Maildir) else _PATIENCE
    while not worker.is_stopping and time.monotonic() - began < _LONGEST_SPELL:
        warn_if_quota_is_low(worker)
        build_due_notices(worker)
        with worker.database.claims() as claims:
            due = claim_next_notice(worker, claims, skip=outcomes.postponed)
            if due is None and outcomes.has_doubts:
                outcomes.settle_doubts()
                continue  # That may have queued mail to the operator and the table.
            if due is None:
                return
            with outcomes.recording_failure(due):
                mail = compose_mail(due, worker.settings)
                answer = sender.submit(send, due.notice.address, mail.raw)
                if wait([answer], patience).not_done:
                    record = partial(_record_late, connection.pop_all(), outcomes, due, answer, mail.wording)
                    worker.late_answers[answer] = record
                    outcomes.record_awaited(due)
                    break
                answer.result()
                outcomes.record_sent(due, mail.wording)
    outcomes.settle_doubts()
    worker.has_more_to_do = True


def _record_late(
    connection: ExitStack, outcomes: Outcomes, due: DueNotice, answer: Future[None], wording: str
) -> None:
    with connection, outcomes.recording_failure(due):
        answer.result()
        outcomes.record_sent(due, wording)
    outcomes.settle_doubts()


@contextmanager
def _reporting_outage(worker: Worker) -> Iterator[None]:
    """Report that the outbox cannot be used, instead of raising it."""
    try:
        yield
    except AccountRefused as error:
        with worker.transaction() as context:
            worker.pause(context, OUTBOX, error)
    except Unreachable as error:
        worker.cannot_send = True
        worker.fail(f"{str(error).removesuffix('.')}; the mail waits for the next tick.")
