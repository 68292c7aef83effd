"""Sealed notices, written out as mails that are ready to leave now."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from pbem import codes
from pbem.club import delivery, outbox
from pbem.club.context import Context
from pbem.mail.echoes import wording
from pbem.mail.outgoing import OutgoingMail, compose
from pbem.notices import Notice, Timing
from pbem.render.mails import render_mail
from pbem.settings import Settings
from pbem.store.database import StoreError
from pbem.store.tables import OutboxEntry, OutboxStatus
from pbem.worker import Worker


@dataclass(frozen=True)
class Draft:
    notice: Notice
    timing: Timing
    dropped_for: str | None
    """If set, there is no mail."""
    raw: bytes = b""
    wording: str = ""


def write_drafts(worker: Worker, numbers: Iterable[int]) -> dict[int, Draft | Exception]:
    """Of those that are still due: another worker may have sent one just before it was claimed."""
    drafts: dict[int, Draft | Exception] = {}
    with worker.transaction(read_only=True) as context:
        for number in numbers:
            entry = context.session.get(OutboxEntry, number)
            if entry and entry.status == OutboxStatus.WAITING and entry.due_at <= context.now:
                drafts[number] = _unless_it_fails(worker, partial(_read, context, entry))
    for number, draft in drafts.items():
        if isinstance(draft, Draft) and not draft.dropped_for:
            drafts[number] = _unless_it_fails(worker, partial(_written, draft, worker.settings, context.now))
    return drafts


def _unless_it_fails(worker: Worker, work: Callable[[], Draft]) -> Draft | Exception:
    try:
        with worker.database.translating_errors():
            return work()
    except StoreError:
        raise
    except Exception as error:
        return error


def _read(context: Context, entry: OutboxEntry) -> Draft:
    notice = outbox.notice_in(entry)
    timing = delivery.timing_for(context, entry, notice)
    return Draft(notice, timing, delivery.reason_to_drop(context, entry, notice))


def _written(draft: Draft, settings: Settings, now: datetime) -> Draft:
    mail = _outgoing(settings, draft.notice, draft.timing, now)
    return replace(draft, raw=compose(mail), wording=wording(mail.text, mail.html or ""))


def _outgoing(settings: Settings, notice: Notice, timing: Timing, now: datetime) -> OutgoingMail:
    rendered = render_mail(notice, settings.address, timing, now)
    return OutgoingMail(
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
