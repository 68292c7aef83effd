"""Delete old mail and spent tickets. Games are kept for good, and so is each message's fingerprint."""

from datetime import datetime, timedelta

from sqlmodel import col, delete, select, update

from pbem.club import tickets
from pbem.club.clocks.outages import installation
from pbem.club.context import Context
from pbem.club.play.queries import waiting_games
from pbem.club.players import deletion
from pbem.store.tables import (
    Confirmation,
    Letter,
    Membership,
    Message,
    MessageStatus,
    OutboxEntry,
    OutboxStatus,
    Player,
    RateLimitUsage,
    RawMessage,
    Saying,
    Ticket,
)

_EVERY = timedelta(hours=1)
_AT_ONCE = 1000  # Rows of each kind, so that no transaction is long. The next tick goes on.


def prune(context: Context, keep: timedelta) -> None:
    """Delete what is older than `keep`. Once nothing is left over, do nothing for an hour."""
    server, before = installation(context), context.now - keep
    if server.pruned_at and timedelta(0) <= context.now - server.pruned_at < _EVERY:
        return
    counts = [
        step(context, before) for step in (_prune_messages, _prune_tickets, _prune_outbox, _prune_guests)
    ]
    context.session.exec(delete(RateLimitUsage).where(col(RateLimitUsage.counted_at) < before))
    context.session.exec(delete(Saying).where(col(Saying.said_at) < before))
    is_mailed = col(Letter.waiting_since).is_(None)
    context.session.exec(delete(Letter).where(col(Letter.written_at) < before, is_mailed))
    if max(counts) < _AT_ONCE:
        server.pruned_at = context.now


def _prune_messages(context: Context, before: datetime) -> int:
    old = select(RawMessage.message_id).join(Message).where(col(RawMessage.stored_at) < before)
    unfinished = (MessageStatus.WAITING, MessageStatus.QUARANTINED)
    ids = context.session.exec(old.where(col(Message.status).not_in(unfinished)).limit(_AT_ONCE)).all()
    if ids:
        context.session.exec(delete(RawMessage).where(col(RawMessage.message_id).in_(ids)))
        context.session.exec(update(Message).where(col(Message.id).in_(ids)).values(sender=None, subject=""))
    return len(ids)


def _prune_tickets(context: Context, before: datetime) -> int:
    """Delete old tickets and their confirmations, but keep the tickets that are still live."""
    old = select(Ticket).where(Ticket.issued_at < before).order_by(col(Ticket.issued_at).desc())
    spent = [
        each
        for each in context.session.exec(old.limit(2 * _AT_ONCE)).all()
        if not tickets.is_live(context, each)
    ]
    for ticket in spent:
        context.delete(ticket)
    for number in {ticket.confirmation_id for ticket in spent} - {None}:
        if not context.find(Ticket, confirmation_id=number):
            context.session.exec(delete(Confirmation).where(col(Confirmation.id) == number))
    return len(spent)


def _prune_outbox(context: Context, before: datetime) -> int:
    has_ticket = select(Ticket.code).where(Ticket.code == OutboxEntry.code).exists()
    old = select(OutboxEntry.id).where(
        col(OutboxEntry.sealed_at) < before, OutboxEntry.status != OutboxStatus.WAITING
    )
    if ids := context.session.exec(old.where(~has_ticket).limit(_AT_ONCE)).all():
        context.session.exec(delete(OutboxEntry).where(col(OutboxEntry.id).in_(ids)))
    return len(ids)


def _prune_guests(context: Context, before: datetime) -> int:
    """Forget old guests. One who has said `stop` is kept, so that they are never invited again."""
    has_ticket = select(Ticket.code).where(Ticket.player_id == Player.id).exists()
    old = select(Player).where(Player.membership == Membership.GUEST, Player.created_at < before)
    guests = context.session.exec(
        old.where(col(Player.stopped_at).is_(None), ~has_ticket).limit(_AT_ONCE)
    ).all()
    forgotten = [guest for guest in guests if not waiting_games(context, guest)]
    for guest in forgotten:
        deletion.forget(context, guest)
    return len(forgotten)
