"""Sealing: a player's news of one game becomes one notice, with its ticket and its view fixed."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from pydantic import TypeAdapter

from pbem import codes
from pbem.club import outbox
from pbem.club.context import Context
from pbem.club.play.queries import is_invited, seat_of
from pbem.club.players.accounts import get_player
from pbem.notices import Happened, Item, Moved, Notice, Previewed, Reminder, Said
from pbem.outbound.contents import addressed
from pbem.store.locks import Lock, is_unclaimed
from pbem.store.tables import Membership, News, OutboxEntry, Player, Seat, Urgency
from pbem.timezones import end_of_quiet

_AWAKE = timedelta(minutes=30)
_MOST_TALK, _LEAST_SAYING = 4400, 100
_ITEM: TypeAdapter[Item] = TypeAdapter(Item)
# So that a `yes` can mean only one thing, and a position that is only supposed is never taken for news.
_GO_ALONE = ("confirm", "previewed", "failure")


def bundle_of(context: Context, first: News) -> Sequence[News]:
    """All that belongs in the same mail; nothing if it has been sealed or put off since it was due."""
    same = context.find(News, player_id=first.player_id, game_id=first.game_id, address=first.address)
    if not any(news.id == first.id and news.due_at <= context.now for news in same):
        return []
    bundle = [news for news in same if news.item["item"] not in _GO_ALONE]
    return bundle if first.id in (news.id for news in bundle) else [n for n in same if n.id == first.id]


def seal(context: Context, bundle: Sequence[News]) -> None:
    first = bundle[0]
    seat = seat_of(context, first.game_id, first.player_id) if first.player_id else None
    player = get_player(context, first.player_id) if first.player_id else None
    if player and (morning := _end_of_quiet(context, player)):
        for news in bundle:
            news.due_at = morning
        return
    bundle = _as_much_talk_as_fits(context, bundle)
    fresh = [_ITEM.validate_python(news.item) for news in bundle]
    for news in bundle:
        context.delete(news)
    if player and first.game_id and not is_invited(context, first.game_id, player.id):
        fresh = [item for item in fresh if item.item != "invited"]
    if not _current(fresh, seat):
        return
    if player and (player.membership == Membership.DELETED or _is_unwanted_receipt(player, fresh, seat)):
        return
    # A mail of this game that is still stuck would otherwise arrive after this one, and out of date.
    stuck = _stuck(context, seat) if seat and fresh[0].item not in _GO_ALONE else []
    for entry in stuck:
        outbox.drop(entry, "its news went into a later mail")
    items = [*(item for entry in stuck for item in outbox.notice_in(entry).items), *fresh]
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
    if player:
        notice = addressed(context, notice, player, first.game_id, seat)
    message_ids = {news.message_id for news in bundle if news.message_id}
    entry = OutboxEntry(
        code=notice.code,
        player_id=first.player_id,
        game_id=first.game_id,
        notice=notice.model_dump_json(),
        urgency=_urgency(notice),
        message_ids=sorted(message_ids.union(*(entry.message_ids for entry in stuck))),
        sealed_at=context.now,
        waiting_since=min((each.waiting_since for each in stuck), default=context.now),
        due_at=context.now,
    )
    context.add(entry)


def _urgency(notice: Notice) -> Urgency:
    """A mail that shows its reader their move is a turn mail, whatever else it says."""
    if notice.board and notice.board.legal and any(item.item == "your_turn" for item in notice.items):
        return Urgency.TURN
    if notice.items[0].item == "failure":
        return Urgency.FAILURE
    if notice.kind in ("receipt", "info"):
        return Urgency.COURTESY
    return Urgency.TURN if notice.kind == "turn" else Urgency.ANSWER


def _end_of_quiet(context: Context, player: Player) -> datetime | None:
    """None if the player wants mail now. One who has just written is awake, and waits for the answer."""
    if not player.quiet or (player.heard_at and timedelta(0) <= context.now - player.heard_at < _AWAKE):
        return None
    return end_of_quiet(player.quiet, player.zone, context.now)


def _stuck(context: Context, seat: Seat) -> list[OutboxEntry]:
    entries = outbox.unsent_notices(context, seat)
    merging = [entry for entry in entries if outbox.notice_in(entry).items[0].item not in _GO_ALONE]
    return [entry for entry in merging if is_unclaimed(context.session, Lock.NOTICE, entry.id)]


def _current(items: list[Item], seat: Seat | None) -> list[Item]:
    """Without repeats, and with only the last reminder, if its move is still due."""
    due = seat.turn_prompt if seat and seat.awaits_player else None
    reminders = sorted(
        (i for i in items if isinstance(i, Reminder) and i.prompt == due), key=lambda i: i.last
    )
    if items and isinstance(items[0], Previewed) and not (seat and seat.prompt == items[0].prompt):
        return []  # a later mail has played on, and has its own answer
    others = [
        item
        for at, item in enumerate(items)
        if not isinstance(item, Reminder) and (isinstance(item, Said) or item not in items[:at])
    ]
    return [*others, *reminders[-1:]]


def _is_unwanted_receipt(player: Player, items: Sequence[Item], seat: Seat | None) -> bool:
    if player.receipts or seat is None or not any(isinstance(item, Moved) for item in items):
        return False
    is_own = [
        (isinstance(item, Moved) and item.ends_turn and not (item.by_operator or item.by_condition))
        or (isinstance(item, Said) and item.player == player.id)
        or item.item == "your_turn"
        for item in items
    ]
    return all(is_own) and not seat.to_move


def _as_much_talk_as_fits(context: Context, bundle: Sequence[News]) -> list[News]:
    """The rest waits for the next tick, or the mail would be clipped."""
    kept, room = [], _MOST_TALK
    for news in bundle:
        room -= len(news.item["text"]) + _LEAST_SAYING if news.item["item"] == "said" else 0
        if room < 0 and news.item["item"] == "said":
            news.due_at = context.now + timedelta(minutes=1)
        else:
            kept.append(news)
    return kept
