"""Storing incoming mail, and opening it again."""

import hashlib
from datetime import datetime

from pbem import codes
from pbem.club.context import Context
from pbem.club.tickets import find_ticket
from pbem.mail.incoming import ParsedMessage
from pbem.store.tables import Message, MessageStatus, RawMessage


def store_message(
    context: Context, letter: ParsedMessage, arrived_at: datetime, restored_at: datetime | None = None
) -> None:
    """A restore puts an IMAP cursor back, and what is then read again has had its answer."""
    try:
        fingerprint, sender, subject = letter.fingerprint, letter.sender, codes.masked(letter.subject)[:200]
        code = next(iter(letter.header_tickets), None)
    except Exception:  # no one message may block the mailbox; the next stage quarantines it
        fingerprint, sender, subject, code = hashlib.sha256(letter.raw).hexdigest(), None, "", None
    if not context.find(Message, fingerprint=fingerprint):
        message = Message(
            fingerprint=fingerprint, sender=sender, subject=subject, size=letter.size, arrived_at=arrived_at
        )
        if (ticket := find_ticket(context, code)) and ticket.game_id:
            message.game_id, message.player_id = ticket.game_id, ticket.player_id
        if restored_at and arrived_at < restored_at:
            message.status, message.reason = MessageStatus.IGNORED, "arrived before the restore"
        context.add(message)
        context.session.add(RawMessage(message_id=message.id, raw=letter.raw, stored_at=context.now))


def parse_stored(context: Context, message: Message) -> ParsedMessage:
    """An empty one, if it has been pruned or erased."""
    stored = context.session.get(RawMessage, message.id)
    return ParsedMessage(stored.raw, message.size) if stored else ParsedMessage(b"")
