"""Delete a player. Their name and their steps stay in the records; their addresses and words go."""

import re
from collections.abc import Sequence

from sqlmodel import col, delete, or_, select

from pbem.club import outbox, rate_limits, tickets
from pbem.club.context import Context
from pbem.club.play import lobby, moves
from pbem.club.play.queries import running_games
from pbem.club.players.accounts import addresses_of, nameless_key
from pbem.notices import Happened, Said
from pbem.store.tables import (
    Address,
    Confirmation,
    Entrant,
    HintRequest,
    Membership,
    Message,
    MessageStatus,
    News,
    OutboxEntry,
    Player,
    RawMessage,
    Seat,
    Ticket,
    Watcher,
)

_ERASED = "(erased)"
_DEALT_WITH = (MessageStatus.DONE, MessageStatus.IGNORED)


def delete_player(context: Context, player: Player) -> None:
    """Resign the player's games, erase their data, and send a last mail unless they have stopped theirs."""
    addresses = [row.address for row in addresses_of(context, player)]
    wants_mail = player.stopped_at is None
    for game, seat in running_games(context, player):
        moves.resign(context, game, seat)
    others = _fellow_players(context, player)
    forget(context, player)
    _erase_incoming(context, player, addresses, others)
    _erase_outgoing(context, player, addresses, others)
    for address in addresses:
        rate_limits.forget(context, address)
    if wants_mail:
        context.tell_address(addresses[0], Happened(item="deleted"), is_reply=True)


def forget(context: Context, player: Player) -> None:
    """Delete the player's own rows, and take them out of the games that have not begun."""
    lobby.leave_all(context, player)
    for table in (News, OutboxEntry, Ticket, Confirmation, Watcher, Address):
        context.session.exec(delete(table).where(col(table.player_id) == player.id))
    for seat in context.find(Seat, player_id=player.id):
        seat.notes = []
        for asked in context.find(HintRequest, game_id=seat.game_id, seat=seat.number):
            context.delete(asked)
    for entrant in context.find(Entrant, player_id=player.id):
        entrant.by_address = entrant.by_address and ""
    player.membership, player.name_key, player.signature = Membership.DELETED, nameless_key(), None
    player.timezone = player.mail_zone = player.quiet = player.away_until = player.was_away_until = None


def _fellow_players(context: Context, player: Player) -> set[int]:
    """Return everybody who has shared a game with the player, and whose mail may therefore quote them."""
    found: set[int | None] = set()
    for table in (Seat, Entrant):
        theirs = select(table.game_id).where(table.player_id == player.id)
        found.update(
            context.session.exec(select(col(table.player_id)).where(col(table.game_id).in_(theirs))).all()
        )
    return {each for each in found if each is not None and each != player.id}


def _erase_incoming(context: Context, player: Player, addresses: Sequence[str], others: set[int]) -> None:
    """Erase the player's messages and those that may quote them. Fingerprints stay, to stop repeats."""
    since = player.created_at - tickets.LIFETIME  # A challenge may have named them that early.
    own = select(Message).where(or_(Message.player_id == player.id, col(Message.sender).in_(addresses)))
    quoting = select(Message).where(col(Message.player_id).in_(others), Message.arrived_at >= since)
    for message in context.session.exec(own).all():
        _empty(context, message)
        message.sender, message.reason, message.trace = None, _ERASED, ""
        if message.status != MessageStatus.DONE:
            message.status = MessageStatus.IGNORED
    for message in context.session.exec(quoting.where(col(Message.status).in_(_DEALT_WITH))).all():
        _empty(context, message)


def _empty(context: Context, message: Message) -> None:
    context.session.exec(delete(RawMessage).where(col(RawMessage.message_id) == message.id))
    message.subject = _ERASED


def _erase_outgoing(context: Context, player: Player, addresses: Sequence[str], others: set[int]) -> None:
    """Erase the player's chat and addresses from other people's news, notices and confirmations."""
    written = "|".join(map(re.escape, addresses))
    pattern = re.compile(rf"(?<![\w.+-])(?:{written})(?![\w-]|\.\w)", re.IGNORECASE)
    to_address = col(OutboxEntry.player_id).is_(None)
    context.session.exec(delete(News).where(col(News.player_id).is_(None), col(News.address).in_(addresses)))
    for news in context.session.exec(select(News).where(col(News.player_id).in_(others))).all():
        if news.item["item"] == "said" and news.item["player"] == player.id:
            context.delete(news)
        elif pattern.search(news.item.get("about", "")):
            news.item = news.item | {"about": ""}
    for entry in context.session.exec(
        select(OutboxEntry).where(or_(col(OutboxEntry.player_id).in_(others), to_address))
    ).all():
        notice = outbox.notice_in(entry)
        is_theirs = [isinstance(item, Said) and item.player == player.id for item in notice.items]
        if notice.address in addresses:
            context.delete(entry)
        elif any(is_theirs) or pattern.search(entry.notice):
            pairs = zip(notice.items, is_theirs, strict=True)
            items = tuple(item.changed(text=_ERASED) if erased else item for item, erased in pairs)
            entry.notice, entry.wording = (
                pattern.sub(_ERASED, notice.changed(items=items).model_dump_json()),
                "",
            )
    for question in context.session.exec(
        select(Confirmation).where(col(Confirmation.player_id).in_(others))
    ).all():
        if any(pattern.search(order["text"]) for order in question.orders):
            question.orders, question.answered = [], True
