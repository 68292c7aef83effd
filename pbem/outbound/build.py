"""Build notices: a player's news of one game becomes one notice, with its ticket and its view fixed."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from pydantic import TypeAdapter

from pbem import codes
from pbem.club import outbox
from pbem.club.clocks.due_moves import seats_to_move
from pbem.club.context import Context
from pbem.club.correspondence import waiting_talk
from pbem.club.play.queries import find_game, is_invited, seat_of
from pbem.club.players import language_offers
from pbem.club.players.accounts import get_player
from pbem.i18n import ENGLISH
from pbem.notices import (
    Begun,
    Failure,
    Happened,
    Hinted,
    Item,
    Moved,
    Notice,
    Previewed,
    Reminder,
    Said,
    traits_of,
)
from pbem.notices.correspondence import AddressLeft
from pbem.outbound.combining import combine
from pbem.outbound.complete import complete_for_player
from pbem.outbound.drafts import Draft, take_unsent, unsent_digests
from pbem.outbound.grouping import (
    Bundle,
    Group,
    bundle_of,
    group_for,
    hold_for_digest,
    waits_for_bot,
    without_held_news,
)
from pbem.store.database import StoreError
from pbem.store.tables import Game, Mailing, Membership, News, OutboxEntry, Player, Seat
from pbem.times.zones import end_of_quiet
from pbem.worker import Worker, summary_of

_AWAKE_AFTER_WRITING = timedelta(minutes=30)
_WAIT_AFTER_BUG = timedelta(hours=1)
_MOST_CHAT = 4400  # In characters. With more, Gmail would clip the mail.
_CHAT_OVERHEAD = 100  # What each chat message counts for besides its text.
_ENDINGS = ("finished", "abandoned")
_ITEM: TypeAdapter[Item] = TypeAdapter(Item)


def build_due_notices(worker: Worker) -> None:
    """Turn all due news into notices, each mail in its own transaction. A bug delays only one game's news."""
    passed_over: set[int] = set()
    while not worker.is_stopping:
        news_id = None
        try:
            with worker.transaction() as context:
                if (news := outbox.next_due_news(context, passed_over)) is None:
                    return
                news_id = news.id
                passed_over |= _build_mail(context, bundle_of(context, news), worker.settings.address)
        except Exception as error:
            if news_id is None or isinstance(error, StoreError):
                raise
            _postpone_after_bug(worker, news_id, error)


def _postpone_after_bug(worker: Worker, news_id: int, error: Exception) -> None:
    """Put the bundle off, and keep it out of combined mails, in which it might hold up other games."""
    with worker.transaction() as context:
        if first := context.session.get(News, news_id):
            for news in bundle_of(context, first):
                news.due_at, news.mailing = context.now + _WAIT_AFTER_BUG, Mailing.APART
        worker.report(
            context, f"A mail could not be prepared ({summary_of(error)}); it waits an hour.", error
        )


def _build_mail(context: Context, bundle: Bundle, server_address: str) -> set[int]:
    """Build the bundle's mail, or put the bundle off. Return the ids of news that waits for a bot's move."""
    if not (bundle := waiting_talk.postpone(context, bundle)):
        return set()
    player = get_player(context, bundle[0].player_id) if bundle[0].player_id else None
    if player and hold_for_digest(context, player, bundle):
        return set()
    bundle = without_held_news(context, player, bundle) if player else bundle
    if player and (morning := _end_of_quiet_hours(context, player)):
        for news in bundle:
            news.due_at = morning
    elif player and (group := group_for(context, player, bundle)):
        if waits_for_bot(context, group):
            return {news.id for each in group.bundles for news in each}
        _build_combined(context, player, group, server_address)
    elif draft := _draft(context, player, bundle):
        _add_to_outbox(context, player, _complete(context, player, draft), [draft])
    return set()


def _build_combined(context: Context, player: Player, group: Group, server_address: str) -> None:
    bundles = (waiting_talk.postpone(context, bundle) for bundle in group.bundles)
    drafts = [draft for bundle in bundles if bundle and (draft := _draft(context, player, bundle))]
    if drafts and group.occasion == "digest":
        drafts += _rest_of_digest(context, player, drafts)
    parts = [_complete(context, player, draft) for draft in drafts]
    for notice in combine(context, player, group.occasion, parts, server_address):
        _add_to_outbox(context, player, notice, drafts)


def _rest_of_digest(context: Context, player: Player, fresh: Sequence[Draft]) -> list[Draft]:
    """Return what a digest holds besides its news: all of an unsent digest, and every game that waits."""
    unsent = [part.game for notice in unsent_digests(context, player) for part in notice.parts]
    waiting = [seat.game_id for seat in seats_to_move(context, player)]
    # A game that has other news is about to get a mail of its own.
    told = {each.game_id for each in fresh} | {n.game_id for n in context.find(News, player_id=player.id)}
    drafts = []
    for game_id in dict.fromkeys(each for each in (*waiting, *unsent) if each not in told):
        draft = Draft(game_id, [Happened(item="your_turn")] if game_id in waiting else [], context.now)
        take_unsent(context, player, draft)
        if items := _still_current(
            draft.items, find_game(context, game_id), seat_of(context, game_id, player.id)
        ):
            drafts.append(replace(draft, items=items))
    return drafts


def _draft(context: Context, player: Player | None, bundle: Bundle) -> Draft | None:
    """Replace the news by a draft of its notice. Return None if it is no longer worth a mail."""
    first = bundle[0]
    game = find_game(context, first.game_id)
    seat = seat_of(context, first.game_id, player.id) if player else None
    bundle = _postpone_excess_chat(context, bundle)
    items = [_ITEM.validate_python(news.item) for news in bundle]
    for news in bundle:
        context.session.delete(news)
    if player and first.game_id and not is_invited(context, first.game_id, player.id):
        items = _without_invitation(items)
    if not _still_current(items, game, seat) or (player and not _wants_mail(context, player, items, seat)):
        return None
    draft = Draft(first.game_id, items, context.now, first.address or "")
    draft.in_reply_to = next((news.in_reply_to for news in reversed(bundle) if news.in_reply_to), None)
    draft.message_ids = {news.message_id for news in bundle if news.message_id}
    if player and not traits_of(items[0].item).goes_alone:
        take_unsent(context, player, draft)
    if any(news.is_last_answer for news in bundle):
        draft.items.append(Happened(item="last_answer"))
    return replace(draft, items=_still_current(draft.items, game, seat))


def _without_invitation(items: list[Item]) -> list[Item]:
    """Drop an invitation that cannot be accepted any more, and the note that came with it."""
    names = {item.item for item in items}
    stale = ("invited", "said") if "invited" in names and "started" not in names else ("invited",)
    return [item for item in items if item.item not in stale]


def _complete(context: Context, player: Player | None, draft: Draft) -> Notice:
    notice = Notice(
        kind="info",
        code=codes.new_code(),
        address=draft.address,
        name=None,
        items=tuple(draft.items),
        in_reply_to=draft.in_reply_to,
        language=_language_of(context, player, draft.items[0]),
    )
    if player is None:
        return notice
    seat = seat_of(context, draft.game_id, player.id)
    return complete_for_player(context, notice, player, draft.game_id, seat)


def _language_of(context: Context, player: Player | None, first: Item) -> str:
    if isinstance(first, AddressLeft) and first.language:  # The old address is no longer its player's.
        return first.language
    return ENGLISH if isinstance(first, Failure) else context.language_of(player)


def _add_to_outbox(context: Context, player: Player | None, notice: Notice, drafts: Sequence[Draft]) -> None:
    if player and notice.kind != "confirmation":  # A question must have one answer.
        notice = notice.changed(offered_language=language_offers.take(context, player))
    entry = OutboxEntry(
        code=notice.code,
        player_id=player.id if player else None,
        game_id=None if notice.parts else drafts[0].game_id,
        notice=notice.model_dump_json(),
        urgency=notice.urgency,
        message_ids=sorted({number for draft in drafts for number in draft.message_ids}),
        sealed_at=context.now,
        waiting_since=min(draft.waiting_since for draft in drafts),
        due_at=context.now,
    )
    context.session.add(entry)


def _end_of_quiet_hours(context: Context, player: Player) -> datetime | None:
    """Return when the player wants mail again, or None if now. One who has just written awaits the answer."""
    is_awake = player.heard_at and timedelta(0) <= context.now - player.heard_at < _AWAKE_AFTER_WRITING
    return (
        end_of_quiet(player.quiet, context.zone_of(player), context.now)
        if player.quiet and not is_awake
        else None
    )


def _still_current(items: list[Item], game: Game | None, seat: Seat | None) -> list[Item]:
    """Return the items without repeats and stale previews, and with one reminder if its move is still due."""
    if items and isinstance(items[0], Previewed) and not (seat and seat.prompt == items[0].prompt):
        return []  # A later message has played on, and has its own answer.
    if game and game.ended_at is None:  # It may have been reopened since.
        overruled = _ENDINGS if seat and seat.bot else (*_ENDINGS, "timed_out", "resigned")
        items = [item for item in items if item.item not in overruled]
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


def _wants_mail(context: Context, player: Player, items: Sequence[Item], seat: Seat | None) -> bool:
    """Return False for a deleted player, and for a mere receipt to one who has turned receipts off."""
    if player.membership == Membership.DELETED:
        return False
    if (
        context.wants_receipts(player)
        or seat is None
        or seat.to_move
        or not any(isinstance(item, Moved) for item in items)
    ):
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
            news.due_at, news.mailing = context.now + timedelta(minutes=1), Mailing.APART
        else:
            kept.append(news)
    return kept
