"""Deleting a player. Their name and their steps stay in the records; their addresses and words go."""

import re
from collections.abc import Sequence

from sqlmodel import col, delete, or_, select

from pbem.club import caps, lobby, outbox, tickets, turns
from pbem.club.club import Club
from pbem.club.games import running_games
from pbem.club.players import addresses_of, nameless_key
from pbem.notices import Happened, Said
from pbem.store.tables import (
    Address,
    Confirmation,
    Entrant,
    Membership,
    Message,
    MessageStatus,
    News,
    Outbox,
    Player,
    RawMessage,
    Seat,
    Ticket,
    Watcher,
)

_ERASED = "(erased)"
_DEALT_WITH = (MessageStatus.DONE, MessageStatus.IGNORED)


def delete_player(club: Club, player: Player, in_reply_to: str | None = None) -> None:
    addresses = [row.address for row in addresses_of(club, player)]
    wants_mail = player.stopped_at is None
    for game, seat in running_games(club, player):
        turns.give_up(club, game, seat)
    others = _company(club, player)
    forget(club, player)
    _erase_incoming(club, player, addresses, others)
    _erase_outgoing(club, player, addresses, others)
    for address in addresses:
        caps.forget(club, address)
    if wants_mail:
        club.tell_address(addresses[0], Happened(item="deleted"), in_reply_to)


def forget(club: Club, player: Player) -> None:
    """Their own rows, and their places in games that have not begun."""
    lobby.leave_all(club, player)
    for table in (News, Outbox, Ticket, Confirmation, Watcher, Address):
        club.session.change_all(delete(table).where(col(table.player_id) == player.id))
    for seat in club.session.find(Seat, player_id=player.id):
        seat.notes = []
    for entrant in club.session.find(Entrant, player_id=player.id):
        entrant.by_address = entrant.by_address and ""
    player.membership, player.name_key = Membership.DELETED, nameless_key()
    player.timezone = player.mail_zone = player.quiet = player.away_until = player.was_away_until = None


def _company(club: Club, player: Player) -> set[int]:
    """All who have shared a game with the player, and whose mail may so quote them."""
    found: set[int | None] = set()
    for table in (Seat, Entrant):
        theirs = select(table.game_id).where(table.player_id == player.id)
        found.update(club.session.all(select(col(table.player_id)).where(col(table.game_id).in_(theirs))))
    return {each for each in found if each is not None and each != player.id}


def _erase_incoming(club: Club, player: Player, addresses: Sequence[str], others: set[int]) -> None:
    """The hash of each mail stays, so that none is ever read twice."""
    since = player.created_at - tickets.LIFETIME  # the challenge that named them may have waited for a `yes`
    own = select(Message).where(or_(Message.player_id == player.id, col(Message.sender).in_(addresses)))
    quoting = select(Message).where(col(Message.player_id).in_(others), Message.arrived_at >= since)
    for message in club.session.all(own):
        _empty(club, message)
        message.sender, message.reason, message.trace = None, _ERASED, ""
        if message.status != MessageStatus.DONE:
            message.status = MessageStatus.IGNORED
    for message in club.session.all(quoting.where(col(Message.status).in_(_DEALT_WITH))):
        _empty(club, message)


def _empty(club: Club, message: Message) -> None:
    club.session.change_all(delete(RawMessage).where(col(RawMessage.message_id) == message.id))
    message.subject = _ERASED


def _erase_outgoing(club: Club, player: Player, addresses: Sequence[str], others: set[int]) -> None:
    written = "|".join(map(re.escape, addresses))
    pattern = re.compile(rf"(?<![\w.+-])(?:{written})(?![\w-]|\.\w)", re.IGNORECASE)
    to_address = col(Outbox.player_id).is_(None)
    club.session.change_all(
        delete(News).where(col(News.player_id).is_(None), col(News.address).in_(addresses))
    )
    for news in club.session.all(select(News).where(col(News.player_id).in_(others))):
        if news.item["item"] == "said" and news.item["player"] == player.id:
            club.session.delete(news)
        elif pattern.search(news.item.get("about", "")):
            news.item = news.item | {"about": ""}
    for entry in club.session.all(select(Outbox).where(or_(col(Outbox.player_id).in_(others), to_address))):
        notice = outbox.notice_in(entry)
        is_theirs = [isinstance(item, Said) and item.player == player.id for item in notice.items]
        if notice.address in addresses:
            club.session.delete(entry)
        elif any(is_theirs) or pattern.search(entry.notice):
            pairs = zip(notice.items, is_theirs, strict=True)
            items = tuple(item.changed(text=_ERASED) if erased else item for item, erased in pairs)
            entry.notice, entry.wording = (
                pattern.sub(_ERASED, notice.changed(items=items).model_dump_json()),
                "",
            )
    for question in club.session.all(select(Confirmation).where(col(Confirmation.player_id).in_(others))):
        if any(pattern.search(order["text"]) for order in question.orders):
            question.orders, question.answered = [], True
