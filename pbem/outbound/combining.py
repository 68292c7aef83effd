"""Put the notices of several games into one, and split that where Gmail would clip it."""

from collections.abc import Sequence
from typing import get_args

from pbem import codes
from pbem.club.clocks.due_moves import seats_to_move
from pbem.club.context import Context
from pbem.notices import Combined, Kind, Notice, Occasion
from pbem.outbound.complete import addressed_to
from pbem.render.combined import size_of_part
from pbem.store.tables import Player, Ticket

_MOST_BYTES = 84_000
"""Gmail clips near 102 KB. The rest is left for the mail's frame, the deadlines and the transfer encoding."""


def combine(
    context: Context, player: Player, occasion: Occasion, parts: Sequence[Notice], server_address: str
) -> list[Notice]:
    """Return the mails that hold the parts. Each has a ticket that stands for its own parts alone."""
    if len(parts) == 1 and occasion != "digest":
        return list(parts)
    waiting = [seat.game_id for seat in seats_to_move(context, player)]
    place = {game: at for at, game in enumerate(waiting)}
    ordered = sorted(
        parts, key=lambda part: (place.get(part.game or 0, len(place)), not part.game, part.game or 0)
    )
    unshown = tuple(game for game in waiting if all(part.game != game for part in parts))
    pages = _pages(context, _without_repeats(ordered), server_address)
    item = Combined(
        occasion=occasion, pages=len(pages), is_unasked=occasion == "digest" and not player.digest
    )
    return [
        _holding(context, player, item.changed(page=number), page).changed(
            also_waiting=unshown if occasion == "answer" else ()
        )
        for number, page in enumerate(pages, 1)
    ]


def _without_repeats(parts: Sequence[Notice]) -> list[Notice]:
    """Explain each kind of game, and each new topic of it, only in the first part that calls for it."""
    topics: dict[str, set[str]] = {}
    brief = []
    for part in parts:
        if board := part.board:
            is_first, told = board.rules not in topics, topics.setdefault(board.rules, set())
            fresh = tuple(topic for topic in board.new_topics if topic not in told)
            told.update(fresh)
            board = board.changed(is_newcomer=board.is_newcomer and is_first, new_topics=fresh)
        brief.append(part.changed(board=board, also_waiting=()))
    return brief


def _pages(context: Context, parts: Sequence[Notice], server_address: str) -> list[list[Notice]]:
    pages: list[list[Notice]] = []
    room = 0
    for part in parts:
        size = size_of_part(part, server_address, context.now)
        if size > room:
            pages.append([])
            room = _MOST_BYTES
        pages[-1].append(part)
        room -= size
    return pages


def _holding(context: Context, player: Player, item: Combined, parts: Sequence[Notice]) -> Notice:
    ticket = Ticket(
        code=codes.new_code(), player_id=player.id, parts=[part.code for part in parts], issued_at=context.now
    )
    context.session.add(ticket)
    kinds: list[Kind] = ["digest"] if item.occasion == "digest" else [part.kind for part in parts]
    notice = Notice(
        address="",
        name=None,
        kind=min(kinds, key=get_args(Kind).index),
        code=ticket.code,
        items=(item,),
        in_reply_to=next((part.in_reply_to for part in parts if part.in_reply_to), None),
        parts=tuple(part.changed(address="") for part in parts),
    )
    return addressed_to(context, notice, player)
