"""One player's mail while it is being dealt with."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pbem.club import rate_limits
from pbem.club.context import Context
from pbem.club.play.queries import get_game, seat_of
from pbem.mail.incoming import ParsedMessage
from pbem.notices import Cause, Item, Refused, Why
from pbem.orders.sender import Sender
from pbem.parsing.verbs import Order
from pbem.settings import Settings
from pbem.store.tables import Game, News, Player, Seat

_MOST_ECHOED = 12
_LONGEST_ECHO = 48


class Refuse(Exception):
    """One order cannot be carried out. Whatever it had done is rolled back; the mail's other orders stand."""

    def __init__(self, cause: Cause, detail: str = "", words: str = "") -> None:
        self.cause, self.detail, self.words = cause, detail, words


@dataclass
class Desk:
    context: Context
    settings: Settings
    sender: Sender
    letter: ParsedMessage
    game_id: int | None
    """The game that the mail is about, unless an order names another."""
    prompts: dict[int, int] = field(default_factory=dict)
    """For each game, the prompt that the mail is proven to answer."""
    offer_id: int | None = None
    """The offer that it is proven to answer."""
    has_authority: bool = False
    """Whether the mail is proven to be the player's."""
    confirmed: list[Order] = field(default_factory=list)
    unconfirmed: dict[Order, Why] = field(default_factory=dict)
    changed: bool = False
    is_held: bool = False
    answers: list[News] = field(default_factory=list)

    @property
    def player(self) -> Player:
        return self.sender.player

    @property
    def in_reply_to(self) -> str | None:
        return self.letter.message_id

    def seat_in(self, game_id: int | None) -> Seat | None:
        return seat_of(self.context, game_id, self.player.id)

    def table_of(self, order: Order) -> tuple[Game, Seat]:
        if (seat := self.seat_in(order.game)) is None:
            raise Refuse("not_seated")
        return get_game(self.context, seat.game_id), seat

    def may(self, order: Order, *, is_grave: bool = False) -> bool:
        """Whether a change is to be made now. If not, the player is asked for a `yes`."""
        if not self.has_authority:
            self.unconfirmed[order] = "unproven"
        elif not order.is_sure:
            self.unconfirmed[order] = "unclear"
        elif is_grave and not self.was_confirmed(order):
            self.unconfirmed[order] = "grave"
        return order not in self.unconfirmed

    def was_confirmed(self, order: Order) -> bool:
        return any((each.verb, each.text) == (order.verb, order.text) for each in self.confirmed)

    def spend(self, limits: Sequence[rate_limits.RateLimit], cause: Cause, detail: str = "") -> None:
        if rate_limits.spend(self.context, limits, self.context.now) is None:
            raise Refuse(cause, detail)

    def tell(self, item: Item, game_id: int | None = None) -> None:
        """Every mail to a guest is about their invitation, so that any can be answered with `accept`."""
        game_id = game_id or (self.game_id if self.player.is_guest else None)
        self.answers.append(self.context.tell(self.player.id, item, game_id, self.in_reply_to))

    def refuse(
        self, cause: Cause, game_id: int | None, *words: str, detail: str = "", unplayed: Sequence[str] = ()
    ) -> None:
        refused = Refused(cause=cause, words=_echoes(words), detail=detail, unplayed=_echoes(unplayed))
        self.tell(refused, game_id)


def number_in(order: Order) -> int:
    """Of the game, for an order that makes no sense without one."""
    if order.game is None:
        raise Refuse("usage", order.verb)
    return order.game


def _echoes(many: Sequence[str]) -> tuple[str, ...]:
    return tuple(_echo(words) for words in many[:_MOST_ECHOED] if words)


def _echo(words: str) -> str:
    words = " ".join("".join(c if c.isprintable() else " " for c in words[:400]).split())
    return words if len(words) <= _LONGEST_ECHO else words[: _LONGEST_ECHO - 3].rstrip() + "..."
