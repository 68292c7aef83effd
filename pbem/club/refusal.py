"""Define the exception for an order or a move that the club turns down."""

from collections.abc import Sequence
from datetime import datetime

from pbem.notices import Cause
from pbem.wording import Wording


class OrderRefused(Exception):
    """`cause` names the sentence that tells the player, and the other arguments fill it in."""

    def __init__(
        self,
        cause: Cause,
        detail: str | Wording = "",
        *,
        words: Sequence[str] = (),
        choices: Sequence[str] = (),
        until: datetime | None = None,
    ) -> None:
        self.cause, self.detail, self.words, self.choices = cause, detail, words, choices
        self.until = until
