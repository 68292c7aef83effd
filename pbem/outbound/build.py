"""Build notices: a player's news of one game becomes one notice, with its ticket and its view fixed."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from pydantic import TypeAdapter

from pbem import codes
from pbem.club import outbox, retries, waiting_talk
from pbem.club.context import Context
from pbem.club.play.queries import is_invited, seat_of
from pbem.club.players.accounts import get_player
from pbem.notices import Begun, Happened, Hinted, Item, Moved, Notice, Previewed, Reminder, Said, traits_of
from pbem.outbound.contents import complete_for_player
from pbem.store.database import StoreError
from pbem.store.locks import Lock, is_unclaimed
from pbem.store.tables import Membership, News, OutboxEntry, Player, Seat
from pbem.timezones import end_of_quiet
from pbem.worker import Worker, summary_of

_AWAKE_AFTER_WRITING = timedelta(minutes=30)
_WAIT_AFTER_BUG = timedelta(hours=1)
_MOST_CHAT = 4400  # In characters. With more, Gmail would clip the mail.
_CHAT_OVERHEAD = 100  # What each chat message counts for besides its text.
_ITEM: TypeAdapter[Item] = TypeAdapter(Item)


def build_due_notices(worker: Worker) -> None:
    """Turn all due news into notices, each in its own transaction. A bug delays only one notice's news."""
    while not worker.is_stopping:
        news_id = None
        try:
            with worker.transaction() as context:
                if (news := outbox.next_due_news(context)) is None:
                    return
                news_id = news.id
                _build_notice(context, _news_of_same_mail(context, news))
        except Exception as error:
            if news_id is None or isinstance(error, StoreError):
                raise
            _postpone_after_bug(worker, news_id, error)


def _postpone_after_bug(worker: Worker, news_id: int, error: Exception) -> None:
    with worker.transaction() as context:
        if first := context.session.get(News, news_id):
            for news in _news_of_same_mail(context, first):
                news.due_at = context.now + _WAIT_AFTER_BUG
        worker.report(
            context, f"A mail could not be prepared ({summary_of(error)}); it waits an hour.", error
        )


def _news_of_same_mail(context: Context, first: News) -> list[News]:
    """Return this news and the rest that goes into one mail with it."""
    if traits_of(first.item["item"]).goes_alone:
        return [first]
    same = context.find(News, player_id=first.player_id, game_id=first.game_id, address=first.address)
    return [news for news in same if not traits_of(news.item["item"]).goes_alone]


def _build_notice(context: Context, bundle: Sequence[News]) -> None:
    """Replace the news by an entry in the outbox, unless it must wait or is no longer worth a mail."""
    if not (bundle := waiting_talk.postpone(context, bundle)):
        return
    first = bundle[0]
    seat = seat_of(context, first.game_id, first.player_id) if first.player_id else None
    player = get_player(context, first.player_id) if first.player_id else None
    if player and (morning := _end_of_quiet_hours(context, player)):
        for news in bundle:
            news.due_at = morning
        return
    bundle = _postpone_excess_chat(context, bundle)
    items = [_ITEM.validate_python(news.item) for news in bundle]
    if player and first.game_id and not is_invited(context, first.game_id, player.id):
        items = _without_invitation(items)
    if _still_current(items, seat) and (player is None or _wants_mail(player, items, seat)):
        _add_to_outbox(context, bundle, items, player, seat)
    for news in bundle:
        context.session.delete(news)


def _without_invitation(items: list[Item]) -> list[Item]:
    """Drop an invitation that cannot be accepted any more, and the note that came with it."""
    names = {item.item for item in items}
    stale = ("invited", "said") if "invited" in names and "started" not in names else ("invited",)
    return [item for item in items if item.item not in stale]


def _add_to_outbox(
    context: Context, bundle: Sequence[News], fresh: list[Item], player: Player | None, seat: Seat | None
) -> None:
    first = bundle[0]
    # An unsent mail of this game would otherwise arrive after this one, and out of date.
    unsent = _mergeable_entries(context, seat) if seat and not traits_of(fresh[0].item).goes_alone else []
    for entry in unsent:
        outbox.drop(entry, "its news went into a later mail")
    items = [*(item for entry in unsent for item in outbox.notice_in(entry).items), *fresh]
    if any(news.is_last_answer for news in bundle):
        items.append(Happened(item="last_answer"))
    notice = Notice(
        kind="info",
        code=codes.new_code(),
        address=first.address or "",
        name=None,
        items=tuple(_still_current(items, seat)),
        in_reply_to=next((news.in_reply_to for news in reversed(bundle) if news.in_reply_to), None),
    )
    if player:
        notice = complete_for_player(context, notice, player, first.game_id, seat)
    message_ids = {news.message_id for news in bundle if news.message_id}
    entry = OutboxEntry(
        code=notice.code,
        player_id=first.player_id,
        game_id=first.game_id,
        notice=notice.model_dump_json(),
        urgency=notice.urgency,
        message_ids=sorted(message_ids.union(*(entry.message_ids for entry in unsent))),
        sealed_at=context.now,
        waiting_since=min((each.waiting_since for each in unsent), default=context.now),
        due_at=context.now,
    )
    context.session.add(entry)


def _end_of_quiet_hours(context: Context, player: Player) -> datetime | None:
    """Return when the player wants mail again, or None if now. One who has just written awaits the answer."""
    is_awake = player.heard_at and timedelta(0) <= context.now - player.heard_at < _AWAKE_AFTER_WRITING
    return end_of_quiet(player.quiet, player.zone, context.now) if player.quiet and not is_awake else None


def _mergeable_entries(context: Context, seat: Seat) -> list[OutboxEntry]:
    """Return the seat's unsent notices that can share a mail, and that no other worker is sending."""
    entries = outbox.unsent_notices(context, seat)
    sharing = [each for each in entries if not traits_of(outbox.notice_in(each).items[0].item).goes_alone]
    sharing = [each for each in sharing if not retries.is_awaited(context, each)]
    return [each for each in sharing if is_unclaimed(context.session, Lock.NOTICE, each.id)]


def _still_current(items: list[Item], seat: Seat | None) -> list[Item]:
    """Return the items without repeats and stale previews, and with one reminder if its move is still due."""
    if items and isinstance(items[0], Previewed) and not (seat and seat.prompt == items[0].prompt):
        return []  # A later message has played on, and has its own answer.
    # Links that were made for an earlier position must not go out with the ticket of this one.
    items = [i for i in items if not isinstance(i, Begun | Hinted) or (seat and seat.prompt == i.prompt)]
    due = seat.turn_prompt if seat and seat.awaits_player else None
    reminders = [item for item in items if isinstance(item, Reminder) and item.prompt == due]
    reminders.sort(key=lambda reminder: reminder.last)
    others = [
        item
        for at, item in enumerate(items)
        if not isinstance(item, Reminder) and (isinstance(item, Said) or item not in items[:at])
    ]
    return [*others, *reminders[-1:]]


def _wants_mail(player: Player, items: Sequence[Item], seat: Seat | None) -> bool:
    """Return False for a deleted player, and for a mere receipt to one who has turned receipts off."""
    if player.membership == Membership.DELETED:
        return False
    if player.receipts or seat is None or seat.to_move or not any(isinstance(item, Moved) for item in items):
        return True
    return not all(
        (isinstance(item, Moved) and item.ends_turn and not (item.by_operator or item.by_condition))
        or (isinstance(item, Said) and item.player == player.id)
        or item.item == "your_turn"
        for item in items
    )


def _postpone_excess_chat(context: Context, bundle: Sequence[News]) -> list[News]:
    """Put off by a minute the chat that does not fit into one mail, and return the rest of the news."""
    kept, room = [], _MOST_CHAT
    for news in bundle:
        is_chat = news.item["item"] in ("said", "unsaid")
        room -= len(news.item["text"]) + _CHAT_OVERHEAD if is_chat else 0
        if room < 0 and is_chat:
            news.due_at = context.now + timedelta(minutes=1)
        else:
            kept.append(news)
    return kept
