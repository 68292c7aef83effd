"""Pass on the talk that came without `say`, or offer to, as its writer has chosen."""

from dataclasses import replace

from pbem.club import outbox
from pbem.club.play.queries import get_game, position_of
from pbem.notices import Refused, Said, Unsaid
from pbem.notices.correspondence import LetterOffer
from pbem.orders.confirmations import orders_of
from pbem.orders.dispatch import dispatch
from pbem.orders.handlers.talk import gives_secret_away, is_too_late_to_talk, listeners_of
from pbem.orders.registry import ORDERS, Needs
from pbem.orders.request import Request
from pbem.orders.result import Question, Reply, Result
from pbem.orders.select_game import select_games
from pbem.parsing.chat import as_text
from pbem.parsing.grammar import Remark
from pbem.parsing.prose.asides import account_for
from pbem.parsing.prose.move_reader import MoveReader
from pbem.parsing.verbs import ABOUT_NEW_GAMES, CHANGES_POSITION, MOST_TALK, Order, Verb
from pbem.store.tables import Seat

_PRIVATE = (Verb.PREVIEW, Verb.NOTE, Verb.IF, Verb.ORGANISER, Verb.MUTE)


def with_chat_settled(request: Request, result: Result, *, only_offers: bool = False) -> Result:
    """Return the result of a request's orders, with its chat passed on or named in the answer."""
    text = as_text(" ".join(request.chat))[:MOST_TALK]
    if not (text and request.proof.is_player and request.player.is_member) or request.player.talk == "off":
        return result
    if request.orders_with(Verb.REPORT):  # The chat has gone with it, and must never reach the table.
        return result
    questions = [each for each in result.replies if isinstance(each, Question)]
    asked = {order.verb for each in questions for order in orders_of(each.confirmation)}
    if questions and (asked & CHANGES_POSITION or not result.changed):  # The chat waits with the question.
        return result
    for question in questions:
        question.confirmation.chat = []
    if (seat := _seat_at_table(request)) is None:
        return _with_chat_named(request, result, text)
    if not listeners_of(request, seat) or is_too_late_to_talk(request, seat):
        return result
    others = [each for each in result.replies if not _found_no_order(each)]
    say = Order(Verb.SAY, text, seat.game_id)
    wants_it_said = request.player.talk == "on" and not only_offers
    if wants_it_said and _may_go_unasked(request, replace(result, replies=others), seat, say):
        return replace(result, replies=others) + dispatch(replace(request, orders=[say]))
    replies = result.replies if seat.to_move else others  # A player who is to move may have meant a move.
    return replace(result, replies=[*replies, Reply(Unsaid(text=text), seat.game_id)])


def _seat_at_table(request: Request) -> Seat | None:
    """Return the player's seat in the one game that the chat is surely for."""
    orders = select_games(request)[0]
    if request.orders_with(*ABOUT_NEW_GAMES) or (request.orders and not orders):
        return None
    games = {each.game for each in orders if ORDERS[each.verb].needs is not Needs.NOTHING} or {
        request.game_id
    }
    return request.seat_in(games.pop()) if len(games) == 1 else None


def _with_chat_named(request: Request, result: Result, text: str) -> Result:
    """Tell the writer that chat went nowhere, if it stood beside orders that reached other people."""
    verbs = {order.verb for order in request.orders}
    is_for_others = any(ORDERS[verb].needs is not Needs.NOTHING or verb in ABOUT_NEW_GAMES for verb in verbs)
    if not (is_for_others and result.changed):
        return result
    games = [*(each.game_id for each in result.replies), *(each.game for each in select_games(request)[0])]
    return result + Result([Reply(Unsaid(text=text, has_table=False), next(iter(games), None))])


def _found_no_order(reply: Reply | Question) -> bool:
    item = reply.item if isinstance(reply, Reply) else None
    return isinstance(item, Refused) and item.cause == "no_order" and not item.detail


def _may_go_unasked(request: Request, result: Result, seat: Seat, say: Order) -> bool:
    """Return whether the chat stands alone or beside a move that was played, and gives nothing away."""
    if request.orders:
        is_played = bool(request.orders_with(*CHANGES_POSITION)) and result.changed and not result.has_refusal
        if not is_played or request.orders_with(*_PRIVATE):
            return False
    elif result.replies or _answers_own_talk(request) or (seat.to_move and _may_be_a_move(request, seat)):
        return False
    return request.games_mentioned <= {seat.game_id} and not gives_secret_away(request, seat, [say])


def _may_be_a_move(request: Request, seat: Seat) -> bool:
    reader = MoveReader(position_of(get_game(request.context, seat.game_id)), seat.number, list)
    return any(map(reader.names_anything, account_for([Remark(line) for line in request.chat], 0)))


def _answers_own_talk(request: Request) -> bool:
    """Return whether the answered mail only echoed the player's words, as in an auto-responder's loop."""
    entry = outbox.find_entry(request.context, request.ticket.code) if request.ticket else None
    items = [item for item in outbox.notice_in(entry).items if item.item != "talk_waits"] if entry else []
    return bool(items) and all(
        isinstance(item, Unsaid | Refused | LetterOffer)
        or (isinstance(item, Said) and item.player == request.player.id)
        for item in items
    )
