"""Read the queue of incoming messages."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import col, or_, select

from pbem.club.context import Context
from pbem.errors import PbemError
from pbem.store.tables import Message, MessageStatus

_IN_ORDER = select(Message).order_by(col(Message.arrived_at), col(Message.id))
_WAITING = _IN_ORDER.where(Message.status == MessageStatus.WAITING)
_QUEUE = _WAITING.limit(bindparam("most"))


def all_messages(context: Context, status: str | None = None) -> Sequence[Message]:
    return context.session.exec(_IN_ORDER.where(Message.status == status) if status else _IN_ORDER).all()


def head_of_queue(context: Context, length: int) -> Sequence[Message]:
    """Return the oldest waiting messages."""
    return context.session.exec(_QUEUE, params={"most": length}).all()


def ready_messages(queue: Sequence[Message]) -> Iterator[Message]:
    """Yield the messages that have no earlier one of their sender or their game before them.

    A message whose game is unknown could be about any, so it waits for all before it and all wait for it.
    """
    senders, games = set(), set()
    for at, message in enumerate(queue):
        if at and (message.game_id is None or None in games):
            return
        if message.sender not in senders and message.game_id not in games:
            yield message
        senders.add(message.sender)
        games.add(message.game_id)


def any_waiting(context: Context, *, arrived_by: datetime) -> bool:
    return any(first.arrived_at <= arrived_by for first in head_of_queue(context, 1))


def any_waiting_for(context: Context, game_id: int) -> bool:
    """Return whether a waiting message is about this game, or could be."""
    about_it = or_(Message.game_id == game_id, col(Message.game_id).is_(None))
    return context.session.exec(_WAITING.where(about_it).limit(1)).first() is not None


def get_message(context: Context, message_id: int) -> Message:
    if message := context.session.get(Message, message_id):
        return message
    raise PbemError(f"There is no mail {message_id}; see pbem mail list.")
