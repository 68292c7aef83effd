"""Collect from an IMAP mailbox. Nothing in it is changed: a cursor says how far it has been read."""

from datetime import datetime

from pbem import codes
from pbem.club.clocks.outages import installation
from pbem.club.context import Context
from pbem.club.outbox import find_entry
from pbem.club.players.accounts import player_with_unsubscribe_code
from pbem.club.tickets import find_ticket
from pbem.inbound.intake import store_message
from pbem.mail.incoming import ParsedMessage
from pbem.mail.transports.imap import Mailbox, Place, open_mailbox
from pbem.settings import Server
from pbem.store.tables import Cursor
from pbem.worker import Worker


def collect_imap(worker: Worker, server: Server, since: datetime) -> None:
    """Store the inbox's new messages, and those in the junk folder that have one of our codes."""
    with open_mailbox(server) as mailbox:
        _read_folder(worker, mailbox, server, server.folder, since)
        junk = mailbox.junk_folder()
        if junk and junk != server.folder:
            _read_folder(worker, mailbox, server, junk, since)


def _read_folder(worker: Worker, mailbox: Mailbox, server: Server, folder: str, since: datetime) -> None:
    key = f"{server.user}@{server}/{folder}"
    with worker.transaction(read_only=True) as context:
        cursor = context.session.get(Cursor, key)
    after = Place(cursor.uid_validity, cursor.uid) if cursor else None
    for place, arrival in mailbox.read(folder, after, since):
        if worker.is_stopping:
            return
        with worker.transaction() as context:
            if arrival:
                parsed = ParsedMessage(arrival.raw, arrival.size)
                if folder == server.folder or _has_our_code(context, parsed):
                    store_message(
                        context,
                        parsed,
                        min(arrival.arrived_at, context.now),
                        installation(context).restored_at,
                    )
            context.session.merge(Cursor(folder=key, uid_validity=place.uid_validity, uid=place.uid))


def _has_our_code(context: Context, parsed: ParsedMessage) -> bool:
    try:
        found, unsubscribe_code = parsed.tickets[:10], codes.unsubscribe_code(parsed.subject)
    except Exception:  # Store it, and let processing quarantine it.
        return True
    if unsubscribe_code and player_with_unsubscribe_code(context, unsubscribe_code):
        return True
    return any(find_entry(context, code) or find_ticket(context, code) for code in found)
