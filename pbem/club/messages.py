"""Storing incoming mail, and finding it."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import col, or_, select

from pbem import codes
from pbem.club.club import Club
from pbem.club.tickets import find_ticket
from pbem.errors import PbemError
from pbem.mail.letter import Letter
from pbem.store.statements import MOST, Query
from pbem.store.tables import Message, MessageStatus, RawMessage

_IN_ORDER = select(Message).order_by(col(Message.arrived_at), col(Message.id))
_WAITING = _IN_ORDER.where(Message.status == MessageStatus.WAITING)
_QUEUE = Query(_WAITING.limit(MOST))
_LOCKED = Query(_WAITING.where(Message.id == bindparam("id")).with_for_update(skip_locked=True))


def take_in(club: Club, letter: Letter, arrived_at: datetime, restored_at: datetime | None = None) -> None:
    """A restore puts an IMAP cursor back, and what is then read again has had its answer."""
    try:
        fingerprint, sender, subject = letter.fingerprint, letter.sender, codes.masked(letter.subject)[:200]
        code = next(iter(letter.header_tickets), None)
    except Exception:  # no one message may block the mailbox; the next stage quarantines it
        fingerprint, sender, subject, code = hashlib.sha256(letter.raw).hexdigest(), None, "", None
    if not club.session.find(Message, fingerprint=fingerprint):
        message = Message(
            fingerprint=fingerprint, sender=sender, subject=subject, size=letter.size, arrived_at=arrived_at
        )
        if (ticket := find_ticket(club, code)) and ticket.game_id:
            message.game_id, message.player_id = ticket.game_id, ticket.player_id
        if restored_at and arrived_at < restored_at:
            message.status, message.reason = MessageStatus.IGNORED, "arrived before the restore"
        club.session.add(message)
        club.session.add(RawMessage(message_id=message.id, raw=letter.raw, stored_at=club.now))


def all_messages(club: Club, status: str | None = None) -> Sequence[Message]:
    return club.session.all(_IN_ORDER.where(Message.status == status) if status else _IN_ORDER)


def head_of_queue(club: Club, length: int) -> Sequence[Message]:
    return club.session.all(_QUEUE, most=length)


def free_to_go(queue: Sequence[Message]) -> Iterator[Message]:
    """Those with no earlier mail of their sender or game before them. An unknown game could be any."""
    senders, games = set(), set()
    for at, message in enumerate(queue):
        if at and (message.game_id is None or None in games):
            return
        if message.sender not in senders and message.game_id not in games:
            yield message
        senders.add(message.sender)
        games.add(message.game_id)


def lock_if_waiting(club: Club, message: Message) -> bool:
    """False if another worker has it in hand, or has finished it since."""
    if is_ours := bool(club.session.all(_LOCKED, id=message.id)):
        club.session.read_again(message)
    return is_ours


def any_waiting(club: Club, *, arrived_by: datetime) -> bool:
    return any(first.arrived_at <= arrived_by for first in head_of_queue(club, 1))


def any_waiting_for(club: Club, game_id: int) -> bool:
    about_it = or_(Message.game_id == game_id, col(Message.game_id).is_(None))
    return club.session.first(_WAITING.where(about_it)) is not None


def message_numbered(club: Club, message_id: int) -> Message:
    if message := club.session.get(Message, message_id):
        return message
    raise PbemError(f"There is no mail {message_id}; see pbem mail list.")


def letter_of(club: Club, message: Message) -> Letter:
    """An empty one, if it has been pruned or erased."""
    stored = club.session.get(RawMessage, message.id)
    return Letter(stored.raw, message.size) if stored else Letter(b"")
