"""A mail to send."""

from typing import Literal

from pbem.games import Frozen
from pbem.notices.boards import Board
from pbem.notices.items import Item
from pbem.notices.listings import Account, Listed, Overview, Standings, Waiting

MARKER = "=== Write your reply above this line ==="

Kind = Literal["confirmation", "invitation", "result", "refusal", "reminder", "turn", "receipt", "info"]


class Notice(Frozen):
    kind: Kind
    code: str
    """Makes the Message-ID. In a mail to a player it is also the ticket."""
    address: str
    name: str | None
    """None for a stranger or the operator, who get no ticket. Blank for a reader who has one, but no name."""
    items: tuple[Item, ...]
    zone: str = "UTC"
    board: Board | None = None
    waiting: Waiting | None = None
    record: str | None = None
    games: tuple[Listed, ...] = ()
    other_games: Overview | None = None
    lobby: Overview | None = None
    standings: tuple[Standings, ...] = ()
    account: Account | None = None
    is_guest: bool = False
    text_only: bool = False
    in_reply_to: str | None = None
    unsubscribe_code: str | None = None

    @property
    def game(self) -> int | None:
        about = self.board or self.waiting
        return about.game if about else None
