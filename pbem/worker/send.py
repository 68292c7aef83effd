"""Stage 5. Seal what is waiting, then render and send it outside any transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from pbem import codes
from pbem.club import deliveries, sealing
from pbem.club.club import Club
from pbem.mail.bounces import Cause
from pbem.mail.compose import Outgoing, compose
from pbem.mail.echoes import wording
from pbem.mail.outboxes import open_outbox
from pbem.mail.transport import NoAnswer, Refused, Send, Unreachable
from pbem.notices import Notice, Timing
from pbem.render.mails import render_mail
from pbem.settings import Settings
from pbem.store.database import StoreError
from pbem.store.tables import News, Outbox
from pbem.worker.worker import Worker, summary_of

_AFTER_FAILURE = timedelta(hours=1)
_QUIET_ATTEMPTS = 5  # greylisting is no failure, until it lasts
_MOST_SILENCES = 2  # each may cost a time limit, while moves wait to be collected


def send_waiting(worker: Worker) -> None:
    with worker.club(read_only=True) as club:
        if worker.cannot_send or not (sealing.next_bundle(club) or deliveries.next_due(club)):
            return
    try:
        # News is sealed only once it can leave, so that after an outage it still makes one mail.
        with open_outbox(worker.settings.outbox, worker.settings.address) as send:
            postman = _Postman(worker, send)
            busy = True
            while busy:  # a failure can itself be news
                while _seal_next(worker):
                    pass
                busy = False
                while postman.send_next():
                    busy = True
    except Unreachable as error:
        worker.cannot_send = True
        worker.fail(f"{str(error).removesuffix('.')}; the mail waits for the next tick.")


def _seal_next(worker: Worker) -> bool:
    ids: list[int] = []
    try:
        with worker.club() as club:
            if bundle := sealing.next_bundle(club):
                ids = [news.id for news in bundle]
                sealing.seal(club, bundle)
    except StoreError:
        raise
    except Exception as error:
        if not ids:
            raise
        with worker.club() as club:
            for news_id in ids:
                club.session.get_one(News, news_id).due_at = club.now + _AFTER_FAILURE
            worker.report(
                club, f"A mail could not be prepared ({summary_of(error)}); it waits an hour.", error
            )
    return bool(ids)


class _Postman:
    """Tries each notice at most once in a tick."""

    def __init__(self, worker: Worker, send: Send) -> None:
        self._worker, self._send = worker, send
        self._deferred: set[int] = set()
        self._silences = 0

    def send_next(self) -> bool:
        with self._worker.club(read_only=True) as club:
            entry = deliveries.next_due(club, but=self._deferred)
        if entry is None:
            return False
        try:
            self._attempt(entry)
        except StoreError:
            raise
        except Unreachable:
            with self._changing(entry) as (club, entry):
                entry.due_at = club.now  # to the back of the queue, in case this mail is the cause
            raise
        except Exception as error:
            with self._changing(entry) as (club, entry):
                self._defer(club, entry, summary_of(error))
                summary = f"A mail could not be written ({summary_of(error)}); it will be tried again."
                self._worker.report(club, summary, error)
        if self._silences >= _MOST_SILENCES:
            raise Unreachable("The mail server has stopped answering.")
        return True

    def _attempt(self, entry: Outbox) -> None:
        notice = deliveries.notice_in(entry)
        with self._worker.club(read_only=True) as club:
            now, timing = club.now, deliveries.timing_for(club, entry, notice)
            dropped_for = deliveries.reason_to_drop(club, entry, notice)
        if dropped_for:
            with self._changing(entry) as (club, entry):
                deliveries.hand_over(club, entry, notice, timing, dropped_for)
            return
        mail = _outgoing(self._worker.settings, notice, timing, now)
        try:
            self._send(notice.address, compose(mail))
        except Refused as refusal:
            self._silences += isinstance(refusal, NoAnswer)
            with self._changing(entry) as (club, entry):
                self._note_refusal(club, entry, notice, timing, refusal)
            return
        with self._changing(entry) as (club, entry):
            entry.wording = wording(mail.text, mail.html or "")
            deliveries.hand_over(club, entry, notice, timing)

    def _note_refusal(
        self, club: Club, entry: Outbox, notice: Notice, timing: Timing, refusal: Refused
    ) -> None:
        refused = f"A mail to {notice.address} was not accepted ({refusal})"
        is_for_operator = notice.items[0].item == "failure"
        if notice.name is None and not is_for_operator:  # the address may be forged, and gets no second try
            deliveries.hand_over(club, entry, notice, timing, str(refusal))
        elif refusal.cause is Cause.NO_SUCH_ADDRESS:
            deliveries.hand_over(club, entry, notice, timing, str(refusal))
            if is_for_operator:
                self._worker.fail(f"{refused}; check the setting operator.")
            elif deliveries.mark_bouncing(club, notice.address):
                self._worker.report(club, f"{refused}; see pbem player set-address.")
        elif deliveries.is_hopeless(club, entry, notice):
            deliveries.hand_over(club, entry, notice, timing, str(refusal))
            self._worker.report(club, f"{refused}; after five days it is given up.")
        else:
            self._defer(club, entry, str(refusal))
            if not refusal.temporary or entry.attempts > _QUIET_ATTEMPTS:
                self._worker.report(club, f"{refused}; it will be tried again.")

    def _defer(self, club: Club, entry: Outbox, reason: str) -> None:
        deliveries.defer(club, entry, reason)
        self._deferred.add(entry.id)

    @contextmanager
    def _changing(self, entry: Outbox) -> Iterator[tuple[Club, Outbox]]:
        with self._worker.club() as club:
            yield club, club.session.get_one(Outbox, entry.id)


def _outgoing(settings: Settings, notice: Notice, timing: Timing, now: datetime) -> Outgoing:
    rendered = render_mail(notice, settings.address, timing, now)
    return Outgoing(
        sender=(settings.sender_name, settings.address),
        recipient=(notice.name or "", notice.address),
        subject=rendered.subject,
        text=rendered.text,
        html=rendered.html,
        pictures=rendered.pictures,
        date=now,
        message_id=codes.message_id(notice.code, settings.address),
        kind=notice.kind,
        attachments=rendered.attachments,
        game=notice.game,
        in_reply_to=notice.in_reply_to,
        unsubscribe_code=notice.unsubscribe_code,
    )
