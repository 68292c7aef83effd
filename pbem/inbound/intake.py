"""Store an incoming message, and read a stored one back."""

import hashlib
from datetime import datetime

from pbem import codes
from pbem.club.context import Context
from pbem.club.tickets import find_ticket
from pbem.mail.incoming import ParsedMessage
from pbem.store.tables import Message, MessageStatus, RawMessage


def store_message(
    context: Context, parsed: ParsedMessage, arrived_at: datetime, restored_at: datetime | None = None
) -> None:
    """Store a message unless it is a repeat.

    A restore puts the IMAP cursor back, so a message from before `restored_at` has been answered already, and
    is stored as ignored.
    """
    try:
        fingerprint, sender, subject = parsed.fingerprint, parsed.sender, codes.masked(parsed.subject)[:200]
        code = next(iter(parsed.header_tickets), None)
    except Exception:  # No message may block the mailbox. Processing will quarantine this one.
        fingerprint, sender, subject, code = hashlib.sha256(parsed.raw).hexdigest(), None, "", None
    if not context.find(Message, fingerprint=fingerprint):
        message = Message(
            fingerprint=fingerprint, sender=sender, subject=subject, size=parsed.size, arrived_at=arrived_at
        )
        if (ticket := find_ticket(context, code)) and ticket.game_id:
            message.game_id, message.player_id = ticket.game_id, ticket.player_id
        if restored_at and arrived_at < restored_at:
            message.status, message.reason = MessageStatus.IGNORED, "arrived before the restore"
        context.add(message)
        context.session.add(RawMessage(message_id=message.id, raw=parsed.raw, stored_at=context.now))


def parse_stored(context: Context, message: Message) -> ParsedMessage:
    """Parse a stored message. One that has been pruned or erased comes back empty."""
    stored = context.session.get(RawMessage, message.id)
    return ParsedMessage(stored.raw, message.size) if stored else ParsedMessage(b"")
