"""Specify each order: how it is written, what it needs, who may give it, and what it does.

A handler only checks its order, and must write nothing. It returns replies, or a `Change` that the
dispatcher applies once the request has shown the authority for it.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import Literal

from pbem.games.registry import rules_names
from pbem.games.rules import AnyRules
from pbem.orders.request import Request
from pbem.orders.result import Question, Reply
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Syntax, Vocabulary


class Authority(Enum):
    """What a request must prove before a change is made. If it does not, the player is asked to confirm."""

    TICKET = auto()
    """Any live ticket of the player's."""
    GAME_TICKET = auto()
    """A ticket of the order's game."""
    LATEST_TICKET = auto()
    """The latest ticket of the order's game."""
    CONFIRMATION = auto()
    """A yes to this very order."""


class Needs(Enum):
    """What an order applies to."""

    NOTHING = auto()
    GAME = auto()
    """A game that the player may see. If the order names none, one is selected."""
    OFFER = auto()
    """The offer or invitation that the request answers."""
    NUMBER = auto()
    """The game whose number follows the verb. It need not be the player's."""


Phase = IntEnum("Phase", "SIGN_UP JOIN SETTINGS MOVE OTHER MAIL DELETE")
"""The orders of a request run by phase: a newcomer becomes a player first, and settings precede the move."""


@dataclass(frozen=True)
class Change:
    apply: Callable[[], Sequence[Reply | Question] | None]
    authority: Authority = Authority.TICKET
    """This is needed besides the authority that the specification names."""
    orders: Sequence[Order] = ()
    """The orders that a question would list, if they are more than the one that was checked."""
    is_repeat: bool = False
    """It leaves all as it was, so its reply counts against the rate limits."""


Plan = Change | list[Reply]
Handler = Callable[[Request, Order], Plan]


@dataclass
class OrderSpec:
    """Used as a decorator, it registers the function below it as the order's handler."""

    verb: Verb
    group: Literal["turn", "game", "club", "account"] | None
    examples: Sequence[str] = ()
    summary: str = ""
    details: str = ""
    """These four are for `help`. In an example, GAME stands for the name of a game."""
    syntax: Syntax = field(default_factory=Syntax)
    needs: Needs = Needs.NOTHING
    authority: Authority = Authority.TICKET
    phase: Phase = Phase.OTHER
    for_guests: bool = False
    merges: bool = False
    """The handler is called once for each game, and takes all its orders from the request."""
    goes_with_move: bool = False
    """The order is held back if the move beside it is not played."""

    def __call__(self, handler: Handler) -> Handler:
        self.handler, self.examples = handler, self.examples or (self.verb.value,)
        ORDERS[self.verb] = self
        return handler


ORDERS: dict[Verb, OrderSpec] = {}


def vocabulary(
    kinds: Collection[AnyRules] = (), names: Collection[str] = (), languages: Collection[str] = ()
) -> Vocabulary:
    """Return what the parser needs in order to read every order, and the steps of these kinds of game."""
    return Vocabulary(
        syntax={verb: ORDERS[verb].syntax for verb in Verb},
        is_step=lambda text: any(rules.is_step(text) for rules in kinds),
        rules=rules_names(),
        names=names,
        setup_parts={part for rules in kinds for part in rules.setup_parts},
        kinds=sorted(kinds, key=lambda rules: rules.name),
        languages=languages,
    )


def as_written(order: Order, game_id: int | None) -> str:
    """Return the order as it would be written in a reply to a mail about this game."""
    needs = ORDERS[order.verb].needs
    if order.game and needs is Needs.NUMBER:
        return f"{order.verb} {order.game}"
    is_elsewhere = order.game not in (None, game_id) and needs is not Needs.NOTHING
    return f"#{order.game} {order.written}" if is_elsewhere else order.written
