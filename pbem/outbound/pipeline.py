"""Stage 5. Seal what is waiting, then render and send it outside any transaction."""

from pbem.club import outbox
from pbem.mail.transports.failures import Unreachable
from pbem.worker import Worker


def send_waiting(worker: Worker) -> None:
    with worker.transaction(read_only=True) as context:
        allowed = outbox.quota_allows(context, worker.settings.daily_mail_limit)
        if worker.cannot_send or allowed is None:
            return
        if not (outbox.due_news(context, 1) or outbox.due_notices(context, allowed.up_to, 1)):
            return
    # Most ticks send nothing, and these are slow to import.
    from pbem.mail.transports.outboxes import open_outbox
    from pbem.outbound.seal import seal_waiting
    from pbem.outbound.sender import Postman
    from pbem.render.environment import compiled_templates_in

    try:
        # News is sealed only once it can leave, so that after an outage it still makes one mail.
        with (
            open_outbox(worker.settings.outbox, worker.settings.address) as send,
            compiled_templates_in(worker.settings.home / "cache"),
        ):
            postman = Postman(worker, send)
            busy = True
            while busy:  # a failure can itself be news
                seal_waiting(worker)
                busy = False
                while not worker.is_stopping and postman.send_next():
                    busy = True
            postman.finish()
    except Unreachable as error:
        worker.cannot_send = True
        worker.fail(f"{str(error).removesuffix('.')}; the mail waits for the next tick.")
