"""A mail from the server to itself: how long it takes, and which of a ticket's places survive the way."""

import time

from sqlmodel import col, func, select

from pbem import codes
from pbem.errors import PbemError
from pbem.inbound.collect import collect
from pbem.inbound.intake import parse_stored
from pbem.mail.automated import BOUNCE, machine_kind
from pbem.mail.incoming import ParsedMessage
from pbem.mail.mime import OverLimit
from pbem.mail.outgoing import OutgoingMail, compose
from pbem.mail.transports.outboxes import open_outbox
from pbem.notices import Failure, Notice
from pbem.operate.checks import Advice
from pbem.settings import Maildir, Settings
from pbem.spelling import listed
from pbem.store.schema import open_database
from pbem.store.tables import Message, OutboxEntry, OutboxStatus
from pbem.worker import Worker

_WORDS = "This is pbem doctor, checking that mail comes back."


def round_trip(settings: Settings, patience: int) -> str:
    """It is looked for in the database, since a running tick may collect it first."""
    if isinstance(settings.outbox, Maildir):
        raise PbemError("No mail leaves this machine; set outbox first.")
    with open_database(settings.database) as database:
        worker, code, began = Worker(settings, database), codes.new_code(), time.monotonic()
        last = _send(worker, code)
        while (letter := _come_back(worker, code, last)) is None:
            if time.monotonic() - began > patience:
                trouble = (
                    " ".join(worker.failures) or f"Check that mail to {settings.address} reaches the inbox."
                )
                raise PbemError(f"The mail left, but had not come back after {patience} seconds. {trouble}")
            time.sleep(min(0.5 + (time.monotonic() - began) / 4, 5))
    found = _places(letter, code)
    took = f"It came back in {time.monotonic() - began:.0f} s, with the ticket in"
    if lost := [place for place, is_there in found.items() if not is_there]:
        kept = listed(place for place in found if place not in lost)
        raise Advice(f"{took} {kept}, but not in {listed(lost, 'or')}. Any one is enough.")
    return f"{took} {listed(found)}."


def _send(worker: Worker, code: str) -> int:
    """Gives the number of the last mail that came before."""
    settings, now = worker.settings, worker.clock()
    notice = Notice(
        kind="info", code=code, address=settings.address, name=None, items=(Failure(summary=_WORDS),)
    )
    mail = OutgoingMail(
        sender=(settings.sender_name, settings.address),
        recipient=("", settings.address),
        subject=f"A test of this server [{code}]",
        text=f"{_WORDS}\n\nTicket {code} is of no use to anybody.\n",
        html=None,
        date=now,
        message_id=codes.message_id(code, settings.address),
        kind=notice.kind,
    )
    with worker.transaction() as context:  # so that it is known as ours, should it land in the junk folder
        entry = context.add(
            OutboxEntry(
                code=code, notice=notice.model_dump_json(), sealed_at=now, waiting_since=now, due_at=now
            )
        )
        entry.status, entry.sealed_at, entry.sent_at = OutboxStatus.SENT, now, now
        last = context.session.exec(select(func.max(Message.id))).one() or 0
    with open_outbox(settings.outbox, settings.address) as send:
        send(settings.address, compose(mail))
    return last


def _come_back(worker: Worker, code: str, after: int) -> ParsedMessage | None:
    with worker.database.tick_lock(alone=False) as ours:
        if ours:
            collect(worker)
    with worker.transaction(read_only=True) as context:
        for message in context.session.exec(select(Message).where(col(Message.id) > after)).all():
            letter = parse_stored(context, message)
            if code.encode() in letter.raw.lower() or code in letter.tickets:
                if machine_kind(letter, "") == BOUNCE:
                    raise PbemError(
                        f"The mail bounced; see pbem mail show {message.id}, and check the address."
                    )
                return letter
    return None


def _places(letter: ParsedMessage, code: str) -> dict[str, bool]:
    try:
        body = " ".join(part.text(10_000) for part in letter.parts)
    except OverLimit:
        body = ""
    return {
        "the subject": code in codes.tickets_in_subject(letter.subject),
        "the Message-ID": code in codes.tickets_in_message_ids(letter.message_id or ""),
        "the footer": code in codes.tickets_in_body(body),
    }
