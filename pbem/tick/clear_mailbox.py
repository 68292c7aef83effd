"""Delete old mail from the IMAP mailbox, but only what pbem itself has stored or sent."""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from pbem.club import rate_limits
from pbem.club.clocks.outages import installation
from pbem.mail.incoming import ParsedMessage
from pbem.mail.transports.failures import Unreachable
from pbem.mail.transports.imap import Mailbox, Place, open_mailbox
from pbem.settings import Server
from pbem.store.tables import Cursor, Message, RateLimitUsage
from pbem.worker import Worker

_LAST_RUN = "clear mailbox"
_EVERY = timedelta(hours=1)
_SECONDS_A_FOLDER = 10  # Moves wait meanwhile, so the rest is left to the next hour.


def clear_mailbox(worker: Worker) -> None:
    """Clear the inbox, the junk folder and the folder of sent mail, hourly if the settings ask for it."""
    server, days = worker.settings.inbox, worker.settings.clear_mailbox_days
    if days is None or not isinstance(server, Server) or worker.collected_at is None or not _is_due(worker):
        return
    try:
        with open_mailbox(server) as mailbox:
            is_stored, is_sent = partial(_is_stored, worker), partial(_is_sent, worker.settings.address)
            folders = {
                mailbox.sent_folder(): is_sent,
                mailbox.junk_folder(): is_stored,
                server.folder: is_stored,
            }
            for folder, is_ours in folders.items():
                if folder:
                    _clear_folder(worker, mailbox, server, folder, timedelta(days=days), is_ours)
    except Unreachable as error:
        worker.report_now(f"The mailbox could not be cleared. {error}")


def _is_due(worker: Worker) -> bool:
    with worker.transaction() as context:
        last = context.session.get(RateLimitUsage, _LAST_RUN)
        if last and context.now - last.counted_at < _EVERY:
            return False
        rate_limits.store(context, _LAST_RUN, [context.now.timestamp()])
        return True


def _clear_folder(
    worker: Worker,
    mailbox: Mailbox,
    server: Server,
    folder: str,
    age: timedelta,
    is_ours: Callable[[ParsedMessage], bool],
) -> None:
    """Look once at each message that has reached this age. A cursor of its own says how far that has got."""
    key, began = f"cleared {server.user}@{server}/{folder}", time.monotonic()
    with worker.transaction(read_only=True) as context:
        cursor, since = context.session.get(Cursor, key), installation(context).created_at
    after = Place(cursor.uid_validity, cursor.uid) if cursor else None
    reached, ours = None, []
    for place, arrival in mailbox.read(folder, after, since):
        is_young = arrival is not None and arrival.arrived_at > context.now - age
        if is_young or worker.is_stopping or time.monotonic() - began > _SECONDS_A_FOLDER:
            break
        # Of a message past the size limit we have only the start, so it stays.
        if arrival and len(arrival.raw) == arrival.size and is_ours(ParsedMessage(arrival.raw)):
            ours.append(place)
        reached = place
    if reached:
        mailbox.delete(folder, ours)
        with worker.transaction() as context:
            context.session.merge(Cursor(folder=key, uid_validity=reached.uid_validity, uid=reached.uid))


def _is_stored(worker: Worker, message: ParsedMessage) -> bool:
    with worker.transaction(read_only=True) as context:
        return bool(context.find(Message, fingerprint=message.fingerprint))


def _is_sent(address: str, message: ParsedMessage) -> bool:
    """Go by our own header, since a provider may replace the Message-ID. A forward or a reply lacks it."""
    return message.sender == address and bool(message.header("x-pbem-kind"))
