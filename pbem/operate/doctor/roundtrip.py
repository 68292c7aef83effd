"""Send a mail from the server to itself, to time it and to see where a ticket survives the trip."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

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
from pbem.operate.doctor.dns_records import sends_from_own_domain
from pbem.operate.doctor.domain_checks import check_dkim_signature
from pbem.operate.doctor.findings import Advice, Finding, finding_of, run_check
from pbem.settings import Maildir, Settings
from pbem.spelling import listed
from pbem.store.schema import open_database
from pbem.store.tables import Message, OutboxEntry, OutboxStatus
from pbem.worker import Worker

_WORDS = "This is pbem doctor, checking that mail comes back."


def examine_round_trip(settings: Settings, wait_seconds: int) -> Iterator[Finding]:
    """Yield what became of the mail and, for a domain of one's own, of its DKIM signature."""
    try:
        parsed, code, seconds = _round_trip(settings, wait_seconds)
    except (PbemError, OSError) as error:
        yield finding_of("roundtrip", error)
        return
    yield _describe_trip(parsed, code, seconds)
    with suppress(Advice):  # Another finding has said that the DNS does not answer.
        if sends_from_own_domain(settings):
            yield run_check("dkim", partial(check_dkim_signature, raw=parsed.raw), settings)


def _round_trip(settings: Settings, wait_seconds: int) -> tuple[ParsedMessage, str, float]:
    """Send the mail and wait until it is back. Return it, with its ticket and the seconds that it took."""
    if isinstance(settings.outbox, Maildir):
        raise PbemError("No mail leaves this machine; set outbox first.")
    address, code = settings.address, codes.new_code()
    with open_database(settings.database) as database:
        worker, began = Worker(settings, database), time.monotonic()
        last = _send(worker, code)
        while (parsed := _find_returned(worker, code, last)) is None:
            if time.monotonic() - began > wait_seconds:
                hint = " ".join(worker.failures) or f"Check that mail to {address} reaches the inbox."
                raise PbemError(f"The mail left, but had not come back after {wait_seconds} seconds. {hint}")
            time.sleep(min(0.5 + (time.monotonic() - began) / 4, 5))
    return parsed, code, time.monotonic() - began


def _describe_trip(parsed: ParsedMessage, code: str, seconds: float) -> Finding:
    found = _ticket_places(parsed, code)
    took = f"It came back in {seconds:.0f} s, with the ticket in"
    if lost := [place for place, is_there in found.items() if not is_there]:
        kept = listed(place for place in found if place not in lost)
        return Finding(
            "roundtrip", "note", f"{took} {kept}, but not in {listed(lost, 'or')}. Any one is enough."
        )
    return Finding("roundtrip", "ok", f"{took} {listed(found)}.")


def _send(worker: Worker, code: str) -> int:
    """Send the test mail, and return the id of the last message that arrived before it."""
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
    # The entry makes the mail known as ours, in case it lands in the junk folder.
    with worker.transaction() as context:
        stored = notice.model_dump_json()
        entry = OutboxEntry(code=code, notice=stored, sealed_at=now, waiting_since=now, due_at=now)
        entry.status, entry.sent_at = OutboxStatus.SENT, now
        context.add(entry)
        last = context.session.exec(select(func.max(Message.id))).one() or 0
    with open_outbox(settings.outbox, settings.address) as send:
        send(settings.address, compose(mail))
    return last


def _find_returned(worker: Worker, code: str, after: int) -> ParsedMessage | None:
    """Collect mail, and look for the test mail in the database, since a tick may have collected it first."""
    with worker.database.tick_lock(alone=False) as ours:
        if ours:
            collect(worker)
    with worker.transaction(read_only=True) as context:
        for message in context.session.exec(select(Message).where(col(Message.id) > after)).all():
            parsed = parse_stored(context, message)
            if code.encode() in parsed.raw.lower() or code in parsed.tickets:
                if machine_kind(parsed, "") == BOUNCE:
                    raise PbemError(
                        f"The mail bounced; see pbem mail show {message.id}, and check the address."
                    )
                return parsed
    return None


def _ticket_places(parsed: ParsedMessage, code: str) -> dict[str, bool]:
    """Say for each place that carries a ticket whether this one is still there."""
    try:
        body = " ".join(part.text(10_000) for part in parsed.parts)
    except OverLimit:
        body = ""
    return {
        "the subject": code in codes.tickets_in_subject(parsed.subject),
        "the Message-ID": code in codes.tickets_in_message_ids(parsed.message_id or ""),
        "the footer": code in codes.tickets_in_body(body),
    }
