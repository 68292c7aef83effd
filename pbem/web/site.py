"""Keep what all requests share: the club, and the thread in which bots answer."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from pbem.club.context import Context
from pbem.club.play.queries import get_game
from pbem.settings import Settings
from pbem.store.schema import check_not_moved, check_revision, open_database
from pbem.store.tables import Seat
from pbem.tick.bot_turns import move_bots
from pbem.web.acting import put_off_turn_mail
from pbem.worker import Worker, trace_of

log = logging.getLogger("pbem.web")


@dataclass
class Site:
    worker: Worker
    bots_worker: Worker
    """This has a connection of its own, since on PostgreSQL a bot's claim lives on the connection."""
    mail_delay: timedelta = timedelta(minutes=5)
    """A turn mail waits this long for a player who is at the page, and may well move before it leaves."""
    after_bots: Callable[[Worker], None] | None = None
    thinker: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))

    @contextmanager
    def transaction(self, *, read_only: bool) -> Iterator[Context]:
        """Open a transaction. The club may have been restored, moved or upgraded since the last one."""
        database = self.worker.database
        database.follow_restore()
        if not read_only:
            check_revision(database)
        check_not_moved(database)
        with self.worker.transaction(read_only=read_only) as context:
            yield context

    def let_bots_answer(self, watching: Seat) -> Future[None]:
        """Have the bots play now. If that fails, the next tick plays for them."""
        return self.thinker.submit(self._move_bots, watching.game_id, watching.number)

    def _move_bots(self, game_id: int, number: int) -> None:
        worker = self.bots_worker
        worker.failures = []
        try:
            worker.database.follow_restore()
            move_bots(worker, only_in=game_id)
            with worker.transaction() as context:
                put_off_turn_mail(context, get_game(context, game_id).seat_rows[number], self.mail_delay)
            if self.after_bots:
                self.after_bots(worker)
        except Exception as error:
            worker.failures.append(trace_of(error))
        for failure in worker.failures:
            log.error("%s", failure)


@contextmanager
def open_site(settings: Settings) -> Iterator[Site]:
    with open_database(settings.database) as database, open_database(settings.database) as for_bots:
        site = Site(Worker(settings, database), Worker(settings, for_bots))
        with site.thinker:
            try:
                yield site
            finally:
                site.bots_worker.is_stopping = True
