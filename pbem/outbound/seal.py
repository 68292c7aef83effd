"""Sealing the news that is due. A bug sets aside one mail's news alone."""

from datetime import timedelta

from pbem.club import outbox
from pbem.outbound import build
from pbem.store.database import StoreError
from pbem.store.locks import Lock, Scope
from pbem.store.tables import News
from pbem.worker import LOOKAHEAD, Worker, summary_of

_AFTER_FAILURE = timedelta(hours=1)


def seal_waiting(worker: Worker) -> None:
    while not worker.is_stopping and _seal_next(worker):
        pass


def _seal_next(worker: Worker) -> bool:
    with worker.database.claims() as claims:
        with worker.transaction(read_only=True) as context:
            due = outbox.due_news(context, LOOKAHEAD)
            firsts = claims.take_some(
                context.session, Lock.SEAL, due, lambda n: n.player_id or 0, worker.batch
            )
        if worker.database.is_shared:  # one commit for several games would have to hold the whole club
            for first in firsts:
                _seal(worker, [first])
        elif firsts:
            _seal(worker, firsts)
    return bool(firsts)


def _seal(worker: Worker, firsts: list[News]) -> None:
    """In one commit, or if that fails, each by itself."""
    first = firsts[0]
    try:
        with worker.transaction(
            Scope(first.game_id, first.player_id) if len(firsts) == 1 else None
        ) as context:
            for each in firsts:
                if bundle := build.bundle_of(context, each):
                    build.seal(context, bundle)
    except StoreError:
        raise
    except Exception as error:
        if len(firsts) > 1:
            for each in firsts:
                _seal(worker, [each])
            return
        with worker.transaction() as context:
            for news in build.bundle_of(context, first):
                news.due_at = context.now + _AFTER_FAILURE
            worker.report(
                context, f"A mail could not be prepared ({summary_of(error)}); it waits an hour.", error
            )
