"""Collect what a notice is to tell: fresh news, and that of earlier mail which has not left."""

from dataclasses import dataclass, field
from datetime import datetime

from pbem.club import outbox, retries
from pbem.club.context import Context
from pbem.club.play.queries import seat_of
from pbem.notices import Item, Notice, traits_of
from pbem.store.locks import Lock, is_unclaimed
from pbem.store.tables import OutboxEntry, Player

_MERGED = "its news went into a later mail"


@dataclass
class Draft:
    """The items of a notice that has no ticket and no board yet, and where they came from."""

    game_id: int | None
    items: list[Item]
    waiting_since: datetime
    address: str = ""
    """This is blank for a player, whose address is looked up."""
    in_reply_to: str | None = None
    message_ids: set[int] = field(default_factory=set)


def take_unsent(context: Context, player: Player, draft: Draft) -> None:
    """Move the game's unsent news into the draft, or it would arrive later and out of date."""
    seat = seat_of(context, draft.game_id, player.id)
    entries = [
        *outbox.unsent_combined(context, player.id),
        *(outbox.unsent_notices(context, seat) if seat else ()),
    ]
    for entry in sorted(entries, key=lambda each: each.id, reverse=True):
        parts = [part for part in outbox.notice_in(entry).told if _can_share(part, draft)]
        if parts and _may_change(context, entry):
            outbox.take_out(context, entry, parts, _MERGED)
            draft.items[:0] = [item for part in parts for item in part.items]
            draft.message_ids |= {*entry.message_ids}
            draft.waiting_since = min(draft.waiting_since, entry.waiting_since)


def unsent_digests(context: Context, player: Player) -> list[Notice]:
    """Return the player's digests that have not left, and whose parts a new one can take in."""
    entries = (each for each in outbox.unsent_combined(context, player.id) if _may_change(context, each))
    return [notice for notice in map(outbox.notice_in, entries) if notice.kind == "digest"]


def _may_change(context: Context, entry: OutboxEntry) -> bool:
    """Return False for a mail that another worker is sending, or that may have arrived after all."""
    return not retries.is_awaited(context, entry) and is_unclaimed(context.session, Lock.NOTICE, entry.id)


def _can_share(part: Notice, draft: Draft) -> bool:
    return part.game == draft.game_id and not traits_of(part.items[0].item).goes_alone
