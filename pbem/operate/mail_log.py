"""Build `pbem log` from the stored mail. So the log covers every worker, and is pruned with that mail."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, func, select

from pbem.club.context import Context
from pbem.club.outbox import notice_in
from pbem.store.tables import Message, MessageStatus, News, OutboxEntry, OutboxStatus


@dataclass(frozen=True)
class LogLine:
    at: datetime
    mails: list[int]
    """These are the ids of the messages that the entry is about, or that led to it."""
    game: int | None
    event: str
    detail: str


def latest(
    context: Context, most: int, player_id: int | None = None, game_id: int | None = None
) -> list[LogLine]:
    """Return the last `most` entries, oldest first, optionally of one player or one game."""
    incoming = select(Message).order_by(col(Message.id).desc()).limit(most)
    last_change = func.coalesce(OutboxEntry.sent_at, OutboxEntry.sealed_at)
    outgoing = select(OutboxEntry).order_by(last_change.desc(), col(OutboxEntry.id).desc()).limit(most)
    if player_id:
        incoming = incoming.where(Message.player_id == player_id)
        outgoing = outgoing.where(OutboxEntry.player_id == player_id)
    if game_id:
        incoming = incoming.where(Message.game_id == game_id)
        # A combined mail has no game of its own, so its stored notice is searched for the game's board.
        is_combined = col(OutboxEntry.game_id).is_(None)
        has_board = col(OutboxEntry.notice).contains(f'"board":{{"game":{game_id},')
        outgoing = outgoing.where((col(OutboxEntry.game_id) == game_id) | (is_combined & has_board))
    messages = context.session.exec(incoming).all()
    entries = [each for message in reversed(messages) for each in _of_message(message)]
    entries += [_of_notice(entry) for entry in reversed(context.session.exec(outgoing).all())]
    return sorted(entries, key=lambda entry: entry.at)[-most:]


def following(context: Context, message: Message) -> list[LogLine]:
    """Return the entries of one message, from its arrival to every mail that it led to."""
    later = select(OutboxEntry.id, OutboxEntry.message_ids).where(
        col(OutboxEntry.sealed_at) >= message.arrived_at
    )
    answers = sorted(number for number, causes in context.session.exec(later).all() if message.id in causes)
    entries = list(_of_message(message))
    entries += [_of_notice(context.session.get_one(OutboxEntry, each)) for each in answers]
    unbuilt = context.find(News, message_id=message.id)
    for news in {(each.player_id, each.game_id): each for each in unbuilt}.values():
        entries.append(
            LogLine(news.due_at, [message.id], news.game_id, "queued", "a mail waits to be written")
        )
    return entries


def _of_message(message: Message) -> Iterator[LogLine]:
    about = ([message.id], message.game_id)
    yield LogLine(message.arrived_at, *about, "arrived", f"from {message.sender or '?'}: {message.subject}")
    if message.status != MessageStatus.WAITING:
        yield LogLine(message.finished_at or message.arrived_at, *about, message.status, message.reason)


def _of_notice(entry: OutboxEntry) -> LogLine:
    notice = notice_in(entry)
    is_waiting = entry.status == OutboxStatus.WAITING
    detail = f"{notice.kind} to {notice.address}"
    if entry.attempts > (0 if is_waiting else 1):
        detail += f", tried {entry.attempts} time{'s' * (entry.attempts > 1)}"
    if entry.reason:
        detail += f": {entry.reason}"
    at = (None if is_waiting else entry.sent_at) or entry.sealed_at or entry.waiting_since
    return LogLine(at, entry.message_ids, entry.game_id, "unsent" if is_waiting else entry.status, detail)
