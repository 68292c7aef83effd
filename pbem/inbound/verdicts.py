"""Say what became of a message, as `pbem mail list` shows it."""

from typing import NamedTuple

from pbem.store.tables import MessageStatus


class Verdict(NamedTuple):
    status: MessageStatus
    reason: str
    player_id: int | None = None
    """The player whom the message came from or was about, if that is not simply the owner of its `From`."""


def done(reason: str, player_id: int | None = None) -> Verdict:
    return Verdict(MessageStatus.DONE, reason, player_id)


def ignored(reason: str, player_id: int | None = None) -> Verdict:
    return Verdict(MessageStatus.IGNORED, reason, player_id)


RATE_LIMITED = ignored("too many answers to mail that changed nothing")
