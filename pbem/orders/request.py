"""Describe what a player asks for, and what is proven about who asks."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from pbem.club import rate_limits
from pbem.club.context import Context
from pbem.club.play.moves import steps_answering
from pbem.club.play.queries import get_game, seat_of
from pbem.club.refusal import OrderRefused
from pbem.notices import Cause, Doubt
from pbem.parsing.verbs import Order, Verb
from pbem.settings import Settings
from pbem.store.tables import Game, Player, Seat, Ticket


@dataclass(frozen=True)
class Proof:
    """What is known for certain about a request. By default that is nothing."""

    is_player: bool = False
    prompts: Mapping[int, int] = field(default_factory=dict)
    """For each game, the prompt that the request answers."""
    offer_id: int | None = None
    """The offer that the request answers."""
    confirmed: Sequence[Order] = ()
    """The orders to which the player has just said yes."""
    has_dead_ticket: bool = False

    def confirms(self, order: Order) -> bool:
        return any((each.verb, each.text) == (order.verb, order.text) for each in self.confirmed)


@dataclass(frozen=True)
class Request:
    context: Context
    settings: Settings
    player: Player
    proof: Proof
    game_id: int | None = None
    """The game of every order that names none."""
    ticket: Ticket | None = None
    """The player's ticket that came with the request, even if it is dead. Only `proof` gives authority."""
    address: str | None = None
    display_name: str = ""
    """The address and the name under which the request was sent. Neither is proven."""
    orders: Sequence[Order] = ()
    chat: Sequence[str] = ()
    """The lines that are real talk: no order, courtesy or signature. After a `yes`, those that waited too."""
    games_mentioned: Set[int] = frozenset()
    doubts: Mapping[int | None, Doubt] = field(default_factory=dict)
    """Why orders are not sure: for the steps of a game under its id, and for all else under None."""
    is_cut_short: bool = False
    """The message had more talk than we read."""
    is_exact: bool = False
    """The steps were chosen among the legal ones, so nothing is added to them or taken for a wish."""

    def orders_for(self, game_id: int | None, *verbs: Verb) -> list[Order]:
        return [order for order in self.orders if order.game == game_id and order.verb in verbs]

    def orders_with(self, *verbs: Verb) -> list[Order]:
        return [order for order in self.orders if order.verb in verbs]

    def seat_in(self, game_id: int | None) -> Seat | None:
        return seat_of(self.context, game_id, self.player.id)

    def game_and_seat(self, order: Order) -> tuple[Game, Seat]:
        """Return the order's game and the player's seat in it, or refuse the order if they have none."""
        if (seat := self.seat_in(order.game)) is None:
            raise OrderRefused("not_seated")
        return get_game(self.context, seat.game_id), seat

    def answers_latest_prompt(self, seat: Seat) -> bool:
        """The prompt of the turn just played counts too, since a player may have turned receipts off."""
        prompt = self.proof.prompts.get(seat.game_id)
        if prompt == seat.prompt - 1:
            return bool(steps_answering(self.context, seat, seat.prompt - 1))
        return prompt == seat.prompt

    def spend(self, limits: Sequence[rate_limits.RateLimit], cause: Cause, detail: str = "") -> None:
        """Count one use against the rate limits, or refuse the order if one of them is used up."""
        if rate_limits.spend(self.context, limits, self.context.now) is None:
            raise OrderRefused(cause, detail, until=rate_limits.room_again_at(self.context, limits))


def game_number(order: Order) -> int:
    """Return the number of the order's game, or refuse an order that lacks one."""
    if order.game is None:
        raise OrderRefused("usage", order.verb)
    return order.game
