"""Keep the requests for hints until the bot has thought, and tell the other players of them."""

from collections.abc import Sequence

from sqlmodel import col, select

from pbem.club.context import Context
from pbem.club.notify import tell_players
from pbem.club.play.game_log import log
from pbem.notices import ClubNews, Item
from pbem.store.tables import Game, HintRequest, LogEntry, Seat


def ask(context: Context, game: Game, seat: Seat) -> None:
    """Queue a request. The record and the other players learn of it once a turn, however often it is made."""
    asked = HintRequest(game_id=game.id, seat=seat.number, prompt=seat.prompt, due_at=context.now)
    asked.in_reply_to = context.in_reply_to
    context.session.merge(asked)
    earlier = context.find(LogEntry, game_id=game.id, kind="hint", seat=seat.number)
    if all(entry.detail["turn"] != game.turn for entry in earlier):
        log(context, game, "hint", seat, turn=game.turn)
        tell_players(context, game, ClubNews(item="hint_asked", seat=seat.number), but=seat)


def due_requests(context: Context) -> Sequence[HintRequest]:
    due = select(HintRequest).where(HintRequest.due_at <= context.now)
    return context.session.exec(due.order_by(col(HintRequest.due_at))).all()


def answer(context: Context, asked: HintRequest, news: Item) -> None:
    """Close a request, and tell its player the news unless they have played on in the meantime."""
    waiting = context.session.get(HintRequest, (asked.game_id, asked.seat))
    if waiting is None or waiting.prompt != asked.prompt:  # Another worker was quicker.
        return
    seat = context.session.get_one(Seat, (asked.game_id, asked.seat))
    if seat.player_id and seat.prompt == asked.prompt:
        context.tell(seat.player_id, news, seat.game_id).in_reply_to = waiting.in_reply_to
    context.delete(waiting)
