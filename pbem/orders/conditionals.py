"""`if ... then ...`. It plays steps later, so it needs a ticket as fresh as a step's."""

from collections.abc import Sequence
from itertools import combinations

from pbem.club.play import moves
from pbem.club.play.queries import position_of, rules_of
from pbem.games import conditionals
from pbem.notices import Happened
from pbem.orders.request import Desk, Refuse
from pbem.parsing.phrases import CLEAR, conditional_steps
from pbem.parsing.verbs import Order, Verb
from pbem.store.tables import Game, Seat

MOST_LINES = 30


def keep_lines(desk: Desk, orders: Sequence[Order]) -> None:
    """All those of one mail for one game, or none."""
    game, seat = desk.table_of(orders[0])
    given = [order for order in orders if order.text != CLEAR]
    if game.ended_at or seat.bot:
        raise Refuse("game_over")
    if not rules_of(game).allows_conditionals or game.seats != 2:
        raise Refuse("no_conditionals")
    if given and seat.to_move:
        raise Refuse("conditional_too_late")
    new = [_checked(game, seat, order) for order in given]
    if any(conditionals.clash(*pair) for pair in combinations(new, 2)):
        raise Refuse("conditional_clash")
    lines = conditionals.merged(seat.conditionals if len(given) == len(orders) else [], new)
    if len(lines) > MOST_LINES:
        raise Refuse("conditional_cap", str(MOST_LINES))
    if given and not _is_fresh(desk, seat):
        if game.id in desk.prompts and desk.was_confirmed(given[0]):
            raise Refuse("overtaken")
        desk.unconfirmed.update(dict.fromkeys(orders, "unproven"))
    elif not all(map(desk.may, orders)):
        desk.unconfirmed.update(dict.fromkeys(orders, "unclear" if desk.has_authority else "unproven"))
    else:
        desk.changed |= lines != seat.conditionals
        seat.conditionals = lines
        desk.tell(Happened(item="lines_kept"), game.id)


def _checked(game: Game, seat: Seat, order: Order) -> list[str]:
    texts = conditional_steps(order.written)
    if not all(map(rules_of(game).is_step, texts)):
        raise Refuse("usage", Verb.IF, order.written)
    try:
        return conditionals.checked(position_of(game), seat.number, texts)
    except conditionals.BrokenLine as broken:
        if broken.refusal is None:
            raise Refuse("conditional_past_end", broken.text, order.written) from None
        raise Refuse("conditional", str(broken.refusal), order.written) from None


def _is_fresh(desk: Desk, seat: Seat) -> bool:
    """The mail of the turn just played will do, since a player may have turned receipts off."""
    prompt = desk.prompts.get(seat.game_id)
    if prompt == seat.prompt - 1:
        return bool(moves.steps_answering(desk.context, seat, seat.prompt - 1))
    return prompt == seat.prompt
