"""The way out: news > notice and ticket > render > send > record the delivery and start the clock."""

from pbem.club import outbox
from pbem.mail.transports.failures import Send, Unreachable
from pbem.mail.transports.outboxes import open_outbox
from pbem.outbound.build import build_due_notices
from pbem.outbound.claim import claim_next_notice, warn_if_quota_is_low
from pbem.outbound.outcomes import Outcomes
from pbem.outbound.rendering import render
from pbem.render.environment import compiled_templates_in
from pbem.worker import Worker


def send_waiting(worker: Worker) -> None:
    """Connect to the outbox if any mail is due, and send all that is."""
    if worker.cannot_send or not _is_any_mail_due(worker):
        return
    settings = worker.settings
    try:
        # Notices are built only once they can leave, so that the news of an outage still makes one mail.
        with (
            open_outbox(settings.outbox, settings.address) as send,
            compiled_templates_in(settings.home / "cache"),
        ):
            _send_all(worker, send)
    except Unreachable as error:
        worker.cannot_send = True
        worker.fail(f"{str(error).removesuffix('.')}; the mail waits for the next tick.")


def _send_all(worker: Worker, send: Send) -> None:
    """Send one mail at a time, the most urgent first. Rendering and sending hold no transaction."""
    outcomes = Outcomes(worker)
    while not worker.is_stopping:
        warn_if_quota_is_low(worker)
        build_due_notices(worker)
        with worker.database.claims() as claims:
            due = claim_next_notice(worker, claims, skip=outcomes.postponed)
            if due is None:
                break
            with outcomes.recording_failure(due):
                mail = render(due, worker.settings)
                send(due.notice.address, mail.raw)
                outcomes.record_sent(due, mail.wording)
    outcomes.raise_if_over_quota()


def _is_any_mail_due(worker: Worker) -> bool:
    with worker.transaction(read_only=True) as context:
        up_to = outbox.urgency_allowed(context, worker.settings.daily_mail_limit)
        return up_to is not None and bool(
            outbox.next_due_news(context) or outbox.next_due_notice(context, up_to)
        )
