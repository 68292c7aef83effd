"""Handle the order `if ... then ...`, which answers the opponent's moves in advance."""

from itertools import combinations

from pbem.club.play.queries import position_of, rules_of
from pbem.club.refusal import OrderRefused
from pbem.games import conditionals
from pbem.i18n import N_
from pbem.notices import Happened
from pbem.orders.registry import Authority, Change, Needs, OrderSpec, Plan
from pbem.orders.request import Request
from pbem.orders.result import Reply
from pbem.parsing.phrases import conditional_steps
from pbem.parsing.verbs import CLEAR, Order, Verb
from pbem.parsing.vocabulary import Phrase, Syntax
from pbem.store.tables import Game, Seat

_MOST_LINES = 30


@OrderSpec(
    Verb.IF,
    "turn",
    ("if b1 then c2", "if b1 then c2 if c1 then b4", "if clear"),
    N_("%(order)s answers your opponent's next move in advance, in secret."),
    N_(
        "It is for games of two in which a turn is one step. Send it with your move or after it. Each line "
        "is checked at once and listed back to you. Write other answers on lines of their own; a later one "
        "replaces an earlier answer to the same move. A move that matches no line drops them all."
    ),
    Syntax(stands_alone=False, phrases=(Phrase(r"if (?:clear|off|none)", CLEAR),)),
    Needs.GAME,
    merges=True,
    goes_with_move=True,
)
def keep_conditionals(request: Request, order: Order) -> Plan:
    """Keep all the lines that the request has for one game, or none."""
    (game, seat), orders = request.game_and_seat(order), request.orders_for(order.game, Verb.IF)
    given = [each for each in orders if each.text != CLEAR]
    if game.ended_at or seat.bot:
        raise OrderRefused("game_over")
    if not rules_of(game).allows_conditionals or game.seats != 2:
        raise OrderRefused("no_conditionals")
    if given and seat.to_move:
        raise OrderRefused("conditional_too_late")
    new = [_checked_line(game, seat, each) for each in given]
    if any(conditionals.clash(*pair) for pair in combinations(new, 2)):
        raise OrderRefused("conditional_clash")
    lines = conditionals.merged(seat.conditionals if given == orders else [], new)
    if len(lines) > _MOST_LINES:
        raise OrderRefused("conditional_cap", str(_MOST_LINES))
    is_confirmed = given and game.id in request.proof.prompts and request.proof.confirms(given[0])
    if is_confirmed and not request.answers_latest_prompt(seat):
        raise OrderRefused("overtaken")

    def apply() -> list[Reply]:
        seat.conditionals = lines
        return [Reply(Happened(item="lines_kept"), game.id)]

    # A new line plays steps later, so it needs a ticket as fresh as a step does.
    authority = Authority.LATEST_TICKET if given else Authority.TICKET
    return Change(apply, authority, orders, is_repeat=lines == seat.conditionals)


def _checked_line(game: Game, seat: Seat, order: Order) -> list[str]:
    texts, words = conditional_steps(order.written), [order.written]
    if not all(map(rules_of(game).is_step, texts)):
        raise OrderRefused("usage", Verb.IF, words=words)
    try:
        return conditionals.checked(position_of(game), seat.number, texts)
    except conditionals.BrokenLine as broken:
        if broken.refusal is None:
            raise OrderRefused("conditional_past_end", broken.text, words=words) from None
        raise OrderRefused("conditional", broken.refusal.wording, words=words) from None
