"""What became of an incoming mail."""

from dataclasses import dataclass

from pbem.store.tables import MessageStatus


@dataclass(frozen=True)
class Verdict:
    status: MessageStatus
    reason: str
    player_id: int | None = None
    """Whom it came from, or was about."""


CAPPED = Verdict(MessageStatus.IGNORED, "too many answers to mail that changed nothing")
