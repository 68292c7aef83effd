"""Stage 5. Seal what is waiting, then render and send it outside any transaction."""

from datetime import timedelta

from pbem.club import deliveries, sealing
from pbem.mail.outboxes import open_outbox
from pbem.mail.transport import Unreachable
from pbem.store.database import StoreError
from pbem.store.locks import Lock, Scope
from pbem.store.tables import News
from pbem.worker.postman import Postman
from pbem.worker.worker import Worker, summary_of

_AFTER_FAILURE = timedelta(hours=1)


def send_waiting(worker: Worker) -> None:
    with worker.club(read_only=True) as club:
        allowed = deliveries.quota_allows(club, worker.settings.daily_mail_limit)
        if worker.cannot_send or allowed is None:
            return
        if not (sealing.due_news(club, 1) or deliveries.due_notices(club, allowed, 1)):
            return
    try:
        # News is sealed only once it can leave, so that after an outage it still makes one mail.
        with open_outbox(worker.settings.outbox, worker.settings.address) as send:
            postman = Postman(worker, send)
            busy = True
            while busy:  # a failure can itself be news
                while not worker.is_stopping and _seal_next(worker):
                    pass
                busy = False
                while not worker.is_stopping and postman.send_next():
                    busy = True
            postman.finish()
    except Unreachable as error:
        worker.cannot_send = True
        worker.fail(f"{str(error).removesuffix('.')}; the mail waits for the next tick.")


def _seal_next(worker: Worker) -> bool:
    with worker.database.claims() as claims:
        with worker.club(read_only=True) as club:
            due = sealing.due_news(club, worker.lookahead)
            first = next((n for n in due if claims.take(club.session, Lock.SEAL, n.player_id or 0)), None)
        if first:
            _seal(worker, first)
    return first is not None


def _seal(worker: Worker, first: News) -> None:
    try:
        with worker.club(Scope(first.game_id, first.player_id)) as club:
            if bundle := sealing.bundle_of(club, first):
                sealing.seal(club, bundle)
    except StoreError:
        raise
    except Exception as error:
        with worker.club() as club:
            for news in sealing.bundle_of(club, first):
                news.due_at = club.now + _AFTER_FAILURE
            worker.report(
                club, f"A mail could not be prepared ({summary_of(error)}); it waits an hour.", error
            )
