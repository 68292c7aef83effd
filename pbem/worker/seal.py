"""Sealing the news that is due. A bug sets aside one mail's news alone."""

from datetime import timedelta

from pbem.club import sealing
from pbem.store.database import StoreError
from pbem.store.locks import Lock, Scope
from pbem.store.tables import News
from pbem.worker.worker import Worker, summary_of

_AFTER_FAILURE = timedelta(hours=1)


def seal_waiting(worker: Worker) -> None:
    while not worker.is_stopping and _seal_next(worker):
        pass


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
