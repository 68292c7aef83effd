"""Sealing the news that is due. A bug sets aside one mail's news alone."""

from collections.abc import Sequence
from datetime import timedelta

from pbem.club import outbox
from pbem.outbound import build
from pbem.store.database import StoreError
from pbem.store.tables import News
from pbem.worker import Worker, summary_of

_AFTER_FAILURE = timedelta(hours=1)


def seal_waiting(worker: Worker) -> None:
    while not worker.is_stopping:
        due: Sequence[News] = ()
        try:
            with worker.transaction() as context:
                if not (due := outbox.due_news(context, 1)):
                    return
                first = News(**due[0].model_dump())
                build.seal(context, build.bundle_of(context, due[0]))
        except StoreError:
            raise
        except Exception as error:
            if not due:
                raise
            with worker.transaction() as context:
                for news in build.bundle_of(context, first):
                    news.due_at = context.now + _AFTER_FAILURE
                worker.report(
                    context, f"A mail could not be prepared ({summary_of(error)}); it waits an hour.", error
                )
