"""Forgetting old mail and spent tickets. Games are kept for good, and so is the hash of each mail."""

from datetime import datetime, timedelta

from sqlmodel import col, delete, select, update

from pbem.club import erasing, tickets
from pbem.club.club import Club
from pbem.club.games import waiting_games
from pbem.club.uptime import installation
from pbem.store.tables import (
    Confirmation,
    Membership,
    Message,
    MessageStatus,
    Outbox,
    OutboxStatus,
    Player,
    RawMessage,
    Tally,
    Ticket,
)

_EVERY = timedelta(hours=1)
_AT_ONCE = 1000  # of each kind, so that no transaction is long; the next tick goes on


def prune(club: Club, keep: timedelta) -> None:
    server, before = installation(club), club.now - keep
    if server.pruned_at and timedelta(0) <= club.now - server.pruned_at < _EVERY:
        return
    counts = [step(club, before) for step in (_incoming, _tickets, _outgoing, _guests)]
    club.session.change_all(delete(Tally).where(col(Tally.counted_at) < before))
    if max(counts) < _AT_ONCE:
        server.pruned_at = club.now


def _incoming(club: Club, before: datetime) -> int:
    old = select(RawMessage.message_id).join(Message).where(col(RawMessage.stored_at) < before)
    unfinished = (MessageStatus.WAITING, MessageStatus.QUARANTINED)
    ids = club.session.all(old.where(col(Message.status).not_in(unfinished)).limit(_AT_ONCE))
    if ids:
        club.session.change_all(delete(RawMessage).where(col(RawMessage.message_id).in_(ids)))
        club.session.change_all(
            update(Message).where(col(Message.id).in_(ids)).values(sender=None, subject="")
        )
    return len(ids)


def _tickets(club: Club, before: datetime) -> int:
    """One for a move that is still due is not spent."""
    old = select(Ticket).where(Ticket.issued_at < before).order_by(col(Ticket.issued_at).desc())
    spent = [each for each in club.session.all(old.limit(2 * _AT_ONCE)) if not tickets.is_live(club, each)]
    for ticket in spent:
        club.session.delete(ticket)
    for number in {ticket.confirmation_id for ticket in spent} - {None}:
        if not club.session.find(Ticket, confirmation_id=number):
            club.session.change_all(delete(Confirmation).where(col(Confirmation.id) == number))
    return len(spent)


def _outgoing(club: Club, before: datetime) -> int:
    has_ticket = select(Ticket.code).where(Ticket.code == Outbox.code).exists()
    old = select(Outbox.id).where(col(Outbox.sealed_at) < before, Outbox.status != OutboxStatus.WAITING)
    if ids := club.session.all(old.where(~has_ticket).limit(_AT_ONCE)):
        club.session.change_all(delete(Outbox).where(col(Outbox.id).in_(ids)))
    return len(ids)


def _guests(club: Club, before: datetime) -> int:
    """One who has said `stop` is remembered, so as never to be invited again."""
    has_ticket = select(Ticket.code).where(Ticket.player_id == Player.id).exists()
    old = select(Player).where(Player.membership == Membership.GUEST, Player.created_at < before)
    guests = club.session.all(old.where(col(Player.stopped_at).is_(None), ~has_ticket).limit(_AT_ONCE))
    forgotten = [guest for guest in guests if not waiting_games(club, guest)]
    for guest in forgotten:
        erasing.forget(club, guest)
    return len(forgotten)
