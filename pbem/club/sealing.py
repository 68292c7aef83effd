"""Sealing: a player's news of one game becomes one notice, with its ticket and its view fixed."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from pydantic import TypeAdapter
from sqlmodel import col, select

from pbem import codes
from pbem.club.boards import board_for, games_listed
from pbem.club.club import Club
from pbem.club.deliveries import notice_in
from pbem.club.games import game_numbered, seat_of
from pbem.club.players import addresses_of, player_numbered
from pbem.notices import Board, Confirm, Happened, Item, Kind, Notice, Previewed, Refused, Reminder
from pbem.store.tables import News, Outbox, OutboxStatus, Seat, Ticket
from pbem.zones import end_of_quiet

_AWAKE = timedelta(minutes=30)
_ITEM: TypeAdapter[Item] = TypeAdapter(Item)
# So that a `yes` can mean only one thing, and a position that is only supposed is never taken for news.
_GO_ALONE = ("confirm", "previewed", "failure")


def next_bundle(club: Club) -> Sequence[News]:
    """The oldest news that is due, with all that belongs in the same mail."""
    due = select(News).where(News.due_at <= club.now)
    first = club.session.exec(due.order_by(col(News.due_at), col(News.id)).limit(1)).first()
    if first is None:
        return []
    theirs = select(News).where(News.player_id == first.player_id).order_by(col(News.id))
    same = club.session.exec(theirs.where(News.game_id == first.game_id, News.address == first.address)).all()
    bundle = [news for news in same if news.item["item"] not in _GO_ALONE]
    return bundle if first in bundle else [first]


def seal(club: Club, bundle: Sequence[News]) -> None:
    first = bundle[0]
    seat = seat_of(club, first.game_id, first.player_id) if first.player_id else None
    if first.player_id and (morning := _end_of_quiet(club, first.player_id)):
        for news in bundle:
            news.due_at = morning
        return
    fresh = [_ITEM.validate_python(news.item) for news in bundle]
    for news in bundle:
        club.session.delete(news)
    if not _current(fresh, seat):
        return
    # A mail of this game that is still stuck would otherwise arrive after this one, and out of date.
    stuck = _unsent(club, seat) if seat and fresh[0].item not in _GO_ALONE else []
    for entry in stuck:
        entry.status, entry.reason = OutboxStatus.DROPPED, "its news went into a later mail"
    items = [*(item for entry in stuck for item in notice_in(entry).items), *fresh]
    if any(news.is_last_answer for news in bundle):
        items.append(Happened(item="last_answer"))
    notice = Notice(
        kind="info",
        code=codes.new_code(),
        address=first.address or "",
        name=None,
        items=tuple(_current(items, seat)),
        in_reply_to=next((news.in_reply_to for news in reversed(bundle) if news.in_reply_to), None),
    )
    if first.player_id:
        notice = _for_player(club, notice, first.player_id, seat)
    entry = Outbox(
        code=notice.code,
        player_id=first.player_id,
        game_id=first.game_id,
        notice=notice.model_dump_json(),
        waiting_since=min((each.waiting_since for each in stuck), default=club.now),
        due_at=club.now,
    )
    club.add(entry)


def _end_of_quiet(club: Club, player_id: int) -> datetime | None:
    """None if the player wants mail now. One who has just written is awake, and waits for the answer."""
    player = player_numbered(club, player_id)
    if not player.quiet or (player.heard_at and timedelta(0) <= club.now - player.heard_at < _AWAKE):
        return None
    return end_of_quiet(player.quiet, player.zone, club.now)


def _unsent(club: Club, seat: Seat) -> list[Outbox]:
    theirs = select(Outbox).where(Outbox.player_id == seat.player_id, Outbox.game_id == seat.game_id)
    entries = club.session.exec(theirs.where(Outbox.status == OutboxStatus.WAITING))
    return [entry for entry in entries if notice_in(entry).items[0].item not in _GO_ALONE]


def _current(items: list[Item], seat: Seat | None) -> list[Item]:
    """Without repeats, and with only the last reminder, if its move is still due."""
    due = seat.turn_prompt if seat and seat.to_move and not (seat.bot or seat.bot_due_at) else None
    reminders = sorted(
        (i for i in items if isinstance(i, Reminder) and i.prompt == due), key=lambda i: i.last
    )
    if items and isinstance(items[0], Previewed) and not (seat and seat.prompt == items[0].prompt):
        return []  # a later mail has played on, and has its own answer
    others = [
        item for at, item in enumerate(items) if not isinstance(item, Reminder) and item not in items[:at]
    ]
    return [*others, *reminders[-1:]]


def _for_player(club: Club, notice: Notice, player_id: int, seat: Seat | None) -> Notice:
    player = player_numbered(club, player_id)
    topics = {item.item for item in notice.items}
    board = None
    if seat:
        game = game_numbered(club, seat.game_id)
        board = board_for(club, game, seat, with_history="history" in topics)
        seat.steps_shown = game.steps
        if isinstance(preview := notice.items[0], Previewed):
            board = board.model_copy(update={"view": preview.view, "legal": (), "news": ()})
    ticket = Ticket(
        code=notice.code,
        player_id=player.id,
        game_id=seat.game_id if seat else None,
        prompt=seat.prompt if seat else None,
        confirmation_id=next((item.confirmation for item in notice.items if isinstance(item, Confirm)), None),
        issued_at=club.now,
    )
    club.add(ticket)
    return notice.model_copy(
        update={
            "kind": _kind(notice.items, board),
            "address": addresses_of(club, player)[0].address,
            "name": player.name,
            "board": board,
            "zone": player.zone,
            "games": tuple(games_listed(club, player)) if topics & {"games", "reminder"} else (),
            "unsubscribe_code": player.unsubscribe_code,
        }
    )


def _kind(items: Sequence[Item], board: Board | None) -> Kind:
    has = {item.item for item in items}
    to_move = bool(board and board.legal)
    # "Thanks!" is a fault only where a move was wanted.
    refused = any(isinstance(item, Refused) and (to_move or item.cause != "no_order") for item in items)
    fits: dict[Kind, object] = {
        "confirmation": "confirm" in has,
        "result": "finished" in has,
        "refusal": refused,
        "reminder": "reminder" in has,
        "turn": to_move and has & {"your_turn", "moved", "auto"},
        "receipt": has & {"moved", "auto", "resigned"},
    }
    return next((kind for kind, fit in fits.items() if fit), "info")
