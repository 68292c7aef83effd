"""The order in which a mail's orders are carried out, and who sees to each."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from pbem.club.play import moves
from pbem.club.play.queries import get_game, may_know
from pbem.errors import PbemError
from pbem.notices import Asked, Happened, Invited
from pbem.orders import (
    account,
    challenges,
    conditionals,
    confirmations,
    joining,
    more_time,
    offers,
    talk,
    watching,
)
from pbem.orders.moves import Move, change_position
from pbem.orders.preferences import change_setting
from pbem.orders.questions import answer_question
from pbem.orders.request import Desk, Refuse
from pbem.orders.select_game import with_games
from pbem.orders.signing_up import signup
from pbem.parsing.grammar import Reading
from pbem.parsing.verbs import (
    ASIDES,
    CHANGES_POSITION,
    MANNERS,
    NEEDS_GAME,
    QUESTIONS,
    RESPONSES,
    SWITCHES_MAIL,
    TAKES_NUMBER,
    Order,
    Verb,
)

Handler = Callable[[Desk, Order], None]


def _respond(desk: Desk, order: Order) -> None:
    if order.game is None:
        desk.refuse("no_offer", None, order.written)
        desk.tell(Asked(item="games"))
    elif asked := challenges.rematch_awaiting(desk, order.game):  # its own mail says what would be accepted
        desk.tell(Invited(), asked.id)
    elif get_game(desk.context, order.game).started_at:
        offers.answer_offer(desk, order)
    else:
        (joining.join if order.verb is Verb.ACCEPT else joining.leave)(desk, order)


# A newcomer becomes a player first, and a setting may apply to the steps.
_BEFORE_STEPS: dict[Verb, Handler] = {
    Verb.SIGNUP: signup,
    Verb.ACCEPT: _respond,
    Verb.DECLINE: _respond,
    Verb.JOIN: joining.join,
    Verb.SET: change_setting,
}
_AFTER_STEPS: dict[Verb, Handler] = {
    **dict.fromkeys(QUESTIONS, answer_question),
    Verb.SAY: talk.say,
    Verb.NOTE: talk.note,
    Verb.OFFER: offers.make_offer,
    Verb.UNDO: offers.make_offer,
    Verb.EXTEND: more_time.extend,
    Verb.VACATION: more_time.take_vacation,
    Verb.CHALLENGE: challenges.challenge,
    Verb.REMATCH: challenges.rematch,
    Verb.OPEN: challenges.open_game,
    Verb.LEAVE: joining.leave,
    Verb.WATCH: watching.watch,
    Verb.UNWATCH: watching.unwatch,
    Verb.ADDRESS: account.change_address,
}
_FOR_GUESTS = {
    *RESPONSES,
    *SWITCHES_MAIL,
    Verb.SIGNUP,
    Verb.JOIN,
    Verb.LEAVE,
    Verb.CHALLENGE,
    Verb.HELP,
    Verb.RULES,
    Verb.DELETE,
}


def carry_out(desk: Desk, unplaced: list[Order], reading: Reading) -> None:
    orders = with_games(desk, _without_early_talk(desk, unplaced), reading.games_mentioned) or []
    if clashing := _clashing(desk, orders):
        desk.refuse("goes_alone", clashing[0].game, *(order.written for order in clashing))
        return
    manners = [order.verb for order in orders if order.verb in MANNERS]
    if manners and not any(order.verb in CHANGES_POSITION for order in orders):
        desk.refuse("needs_steps", desk.game_id, *manners)
    for verb, handler in _BEFORE_STEPS.items():
        _carry_out_each(desk, handler, [order for order in orders if order.verb is verb])
    settled: list[Order] = []
    for game_id in dict.fromkeys(order.game for order in orders if order.verb in CHANGES_POSITION | ASIDES):
        settled += _play_in(desk, game_id, orders, reading)
    for order in dict.fromkeys(orders):
        if order.verb in _AFTER_STEPS and order not in settled:
            _carry_out_each(desk, _AFTER_STEPS[order.verb], [order])
    # A footer's "Unsubscribe", or "Stop! You are too good".
    switches = [
        replace(order, is_sure=reading.stands_alone or order.verb is Verb.START)
        for order in orders
        if order.verb in SWITCHES_MAIL
    ]
    _carry_out_each(desk, account.switch_mail, switches[-1:])
    _carry_out_each(desk, account.delete_me, [order for order in orders if order.verb is Verb.DELETE][:1])
    confirmations.ask_about_the_rest(desk)


def move_in(game_id: int | None, orders: list[Order], reading: Reading) -> Move:
    changes = [order for order in orders if order.verb in CHANGES_POSITION]
    held = {order.game for order in orders if order.verb is Verb.HOLD}
    # A `hold` that stands with no game's steps in particular is for all of them.
    holds = game_id in held or (bool(held) and held.isdisjoint(order.game for order in changes))
    previews = any(order.verb is Verb.PREVIEW for order in orders)
    asides = [order for order in dict.fromkeys(orders) if order.verb in ASIDES and order.game == game_id]
    return Move([order for order in changes if order.game == game_id], holds, previews, reading.talk, asides)


def _without_early_talk(desk: Desk, orders: list[Order]) -> list[Order]:
    """Talk next to a challenge is most likely for those challenged, and must not go to another table."""
    verbs = {order.verb for order in orders}
    if verbs.isdisjoint((Verb.CHALLENGE, Verb.OPEN, Verb.JOIN)):
        return orders
    early = [order for order in orders if order.verb is Verb.SAY and order.game is None]
    if early:
        desk.refuse("early_talk", None, *(order.written for order in early))
    return [order for order in orders if order not in early]


def _clashing(desk: Desk, orders: list[Order]) -> list[Order]:
    """Orders for one game, each of which would settle by itself what happens next in it."""
    for game_id in dict.fromkeys(order.game for order in orders):
        first = {order.verb: order for order in reversed(orders) if order.game == game_id}
        goes_alone = Verb.UNDO in first or (Verb.ACCEPT in first and desk.offer_id)
        rivals = [
            order for verb, order in first.items() if verb in (*CHANGES_POSITION, Verb.UNDO, Verb.ACCEPT)
        ]
        if first.keys() >= RESPONSES:
            return [first[Verb.ACCEPT], first[Verb.DECLINE]]
        if goes_alone and len(rivals) > 1:
            return rivals[::-1]
    return []


def _play_in(desk: Desk, game_id: int | None, orders: list[Order], reading: Reading) -> Sequence[Order]:
    """The steps and conditional moves for one game. Gives the asides that are not to be carried out."""
    move, seat = move_in(game_id, orders, reading), desk.seat_in(game_id)
    if seat is None:
        desk.refuse(
            "guest" if desk.player.is_guest else "not_seated",
            game_id,
            *move.words or [move.asides[0].written],
        )
        return move.asides
    if talk.gives_a_secret_away(desk, seat, move.asides):
        desk.refuse("secret_talk", game_id)
        return move.asides
    outcome = change_position(desk, seat, move) if move.orders else "played"
    if outcome == "proposed":
        return move.asides
    # A boast about a move that was not played would give the plan away.
    is_held_back = outcome == "unplayed" and seat.to_move and bool(move.asides)
    if is_held_back:
        desk.tell(Happened(item="held_back"), game_id)
    elif lines := [order for order in move.asides if order.verb is Verb.IF]:
        with _refusing(desk, lines[0]):
            conditionals.keep_lines(desk, lines)
    moves.play_conditionals(desk.context, get_game(desk.context, seat.game_id))
    return move.asides if is_held_back else ()


def _carry_out_each(desk: Desk, handler: Handler, orders: list[Order]) -> None:
    for order in dict.fromkeys(orders):
        with _refusing(desk, order):
            if desk.player.is_guest and order.verb not in _FOR_GUESTS:
                raise Refuse("guest")
            handler(desk, order)


@contextmanager
def _refusing(desk: Desk, order: Order) -> Iterator[None]:
    told, changed = len(desk.answers), desk.changed
    try:
        with desk.context.session.begin_nested():
            yield
    except (Refuse, PbemError) as error:
        refusal = error if isinstance(error, Refuse) else Refuse("unusable", str(error))
        desk.changed = changed
        del desk.answers[told:]
        is_of_game = order.verb in NEEDS_GAME | RESPONSES | TAKES_NUMBER
        game_id = order.game if is_of_game and may_know(desk.context, order.game, desk.player.id) else None
        desk.refuse(
            refusal.cause, game_id, refusal.words or order.as_written_for(game_id), detail=refusal.detail
        )
