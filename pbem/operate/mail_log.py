"""The log. It is read from the stored mail, so it covers every worker, and is pruned with that."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, func, select

from pbem.club.context import Context
from pbem.club.outbox import notice_in
from pbem.store.tables import Message, MessageStatus, News, OutboxEntry, OutboxStatus


@dataclass(frozen=True)
class Entry:
    at: datetime
    mails: list[int]
    """The incoming mails that it is about, or that led to it."""
    game: int | None
    event: str
    detail: str


def latest(
    context: Context, most: int, player_id: int | None = None, game_id: int | None = None
) -> list[Entry]:
    incoming = select(Message).order_by(col(Message.id).desc()).limit(most)
    last_change = func.coalesce(OutboxEntry.sent_at, OutboxEntry.sealed_at)
    outgoing = select(OutboxEntry).order_by(last_change.desc(), col(OutboxEntry.id).desc()).limit(most)
    if player_id:
        incoming, outgoing = (
            incoming.where(Message.player_id == player_id),
            outgoing.where(OutboxEntry.player_id == player_id),
        )
    if game_id:
        incoming, outgoing = (
            incoming.where(Message.game_id == game_id),
            outgoing.where(OutboxEntry.game_id == game_id),
        )
    entries = [
        each for message in reversed(context.session.exec(incoming).all()) for each in _of_message(message)
    ]
    entries += [_of_notice(entry) for entry in reversed(context.session.exec(outgoing).all())]
    return sorted(entries, key=lambda entry: entry.at)[-most:]


def following(context: Context, message: Message) -> list[Entry]:
    """One mail, from its arrival to every mail that it led to."""
    later = select(OutboxEntry.id, OutboxEntry.message_ids).where(
        col(OutboxEntry.sealed_at) >= message.arrived_at
    )
    answers = sorted(number for number, causes in context.session.exec(later).all() if message.id in causes)
    entries = [
        *_of_message(message),
        *(_of_notice(context.session.get_one(OutboxEntry, each)) for each in answers),
    ]
    unsealed = context.find(News, message_id=message.id)
    for news in {(each.player_id, each.game_id): each for each in unsealed}.values():
        entries.append(Entry(news.due_at, [message.id], news.game_id, "queued", "a mail waits to be written"))
    return entries


def _of_message(message: Message) -> Iterator[Entry]:
    about = ([message.id], message.game_id)
    yield Entry(message.arrived_at, *about, "arrived", f"from {message.sender or '?'}: {message.subject}")
    if message.status != MessageStatus.WAITING:
        yield Entry(message.finished_at or message.arrived_at, *about, message.status, message.reason)


def _of_notice(entry: OutboxEntry) -> Entry:
    notice = notice_in(entry)
    is_waiting = entry.status == OutboxStatus.WAITING
    detail = f"{notice.kind} to {notice.address}"
    if entry.attempts > (not is_waiting):
        detail += f", tried {entry.attempts} time{'s' * (entry.attempts > 1)}"
    at = (None if is_waiting else entry.sent_at) or entry.sealed_at or entry.waiting_since
    return Entry(
        at,
        entry.message_ids,
        entry.game_id,
        "unsent" if is_waiting else entry.status,
        detail + f": {entry.reason}" * bool(entry.reason),
    )
