"""Declare a notice, which holds all the data of one outgoing mail."""

from collections.abc import Sequence
from typing import get_args

from pbem.games import Frozen
from pbem.i18n import ENGLISH, N_
from pbem.notices.boards import Board
from pbem.notices.items import Item
from pbem.notices.listings import Account, Listed, Overview, Standings, Waiting
from pbem.notices.refusals import Refused
from pbem.notices.traits import Kind, Urgency, traits_of

# Translators: This opens every mail, and a reply is cut where it stands. Keep it under 60 characters.
MARKER = N_("=== Write your reply above this line ===")

_URGENCIES = {"turn": Urgency.TURN, "receipt": Urgency.COURTESY, "info": Urgency.COURTESY}
_ASK_FOR_ALL = {"board", "history", "rules", "help"}
_NEED_BOARD = {"board", "history", "rules", "started", "undone", "agreed_undo", "restored", "reopened"}


class Notice(Frozen):
    kind: Kind
    code: str
    """This makes the Message-ID. In a mail to a player it is also the ticket."""
    address: str
    name: str | None
    """This is None for a stranger or the operator, who get no ticket, and blank for a guest, who does."""
    items: tuple[Item, ...]
    zone: str = "UTC"
    language: str = ENGLISH
    offered_language: str | None = None
    """The reader has written in this language, and the mail offers to switch to it."""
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
    """These are the ids of the thread that the mail answers, with spaces between and its parent's last."""
    unsubscribe_code: str | None = None
    parts: tuple["Notice", ...] = ()
    """A combined mail holds these notices, each with a ticket of its own."""
    also_waiting: tuple[int, ...] = ()
    """A receipt names these other games that wait for the reader, the nearest deadline first."""
    too_quick: tuple[int, ...] = ()
    """The reader has a digest, and a turn of these games runs out before the next one."""
    club: str = ""
    welcome: str = ""
    """These two come from the settings when the mail is rendered, and are never stored."""

    @property
    def game(self) -> int | None:
        about = self.board or self.waiting
        return about.game if about else None

    @property
    def is_for_operator(self) -> bool:
        return self.items[0].item in ("failure", "passed_on")

    @property
    def is_short(self) -> bool:
        """Return whether this is a mere receipt, which leaves the board out."""
        return self.kind == "receipt" and not any(item.item in _NEED_BOARD for item in self.items)

    @property
    def explains(self) -> bool:
        """Return whether the mail has all explanations, as it does for a newcomer and for whoever asks."""
        if self.board is None or any(item.item in _ASK_FOR_ALL for item in self.items):
            return True
        return self.board.is_newcomer

    @property
    def told(self) -> tuple["Notice", ...]:
        """Return the notices that hold the mail's news: its parts, or else the notice itself."""
        return self.parts or (self,)

    @property
    def urgency(self) -> Urgency:
        """Return the urgency of the notice's kind, or that of its most urgent item or part."""
        if self.parts:
            return min(part.urgency for part in self.parts)
        to_move = self.board and self.board.legal
        traits = (traits_of(item.item) for item in self.items)
        urgencies = [each.urgency for each in traits if to_move or not each.prompts]
        return min([_URGENCIES.get(self.kind, Urgency.ANSWER), *urgencies])


def mail_kind(items: Sequence[Item], board: Board | None) -> Kind:
    """Return the kind of a notice to a player. One to a stranger or the operator is always "info"."""
    to_move = bool(board and board.legal)
    return min((_kind_given_by(item, to_move) for item in items), key=get_args(Kind).index, default="info")


def _kind_given_by(item: Item, to_move: bool) -> Kind:
    if isinstance(item, Refused) and item.cause == "no_order" and not to_move:
        return "info"  # A mail that only says "Thanks!" is a fault only when a move was due.
    traits = traits_of(item.item)
    return "turn" if traits.prompts and to_move else traits.kind
