"""Delete a player. Their name and their steps stay in the records; their addresses and words go."""

import re
from collections.abc import Sequence
from typing import Any

from sqlmodel import col, delete, or_, select

from pbem.club import account_pauses, outbox, rate_limits, tickets
from pbem.club.competitions.organise import withdraw_from_all
from pbem.club.context import Context
from pbem.club.play import lobby, moves
from pbem.club.play.queries import running_games
from pbem.club.players.accounts import addresses_of, nameless_key
from pbem.notices import Happened, Item, Notice, Said
from pbem.notices.correspondence import PassedOn
from pbem.store.tables import (
    Address,
    Confirmation,
    Entrant,
    HintRequest,
    Letter,
    Membership,
    Message,
    MessageStatus,
    Mute,
    News,
    OutboxEntry,
    Player,
    RawMessage,
    Saying,
    Seat,
    Ticket,
    Vacancy,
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
    withdraw_from_all(context, player, "own")
    others = _fellow_players(context, player)
    forget(context, player)
    _erase_incoming(context, player, addresses, others)
    _erase_outgoing(context, player, addresses, others)
    _erase_from_words_of(context, others, addresses)
    for address in addresses:
        rate_limits.forget(context, address)
    if wants_mail:
        context.tell_address(addresses[0], Happened(item="deleted"), is_reply=True)


def forget(context: Context, player: Player) -> None:
    """Delete the player's own rows, and take them out of the games that have not begun."""
    lobby.leave_all(context, player)
    for table in (News, OutboxEntry, Ticket, Confirmation, Watcher, Vacancy, Saying, Letter, Mute, Address):
        context.session.exec(delete(table).where(col(table.player_id) == player.id))
    context.session.exec(delete(Mute).where(col(Mute.muted_id) == player.id))
    for seat in context.find(Seat, player_id=player.id):
        seat.notes, seat.conditionals = [], []
        for asked in context.find(HintRequest, game_id=seat.game_id, seat=seat.number):
            context.delete(asked)
    for entrant in context.find(Entrant, player_id=player.id):
        entrant.by_address = entrant.by_address and ""
    player.chosen = player.digest = player.language = player.language_offers = None
    player.membership, player.name_key, player.signature = Membership.DELETED, nameless_key(), None
    player.timezone = player.mail_zone = player.quiet = player.away_until = player.was_away_until = None


def _fellow_players(context: Context, player: Player) -> set[int]:
    """Return everybody who has shared a game with the player, and whose mail may therefore quote them.

    A seat that was given to another keeps no trace of its first player, but the mail of its game does.
    """
    games: set[int | None] = set()
    for table in (Seat, Entrant, OutboxEntry, Message):
        theirs = select(col(table.game_id)).where(col(table.player_id) == player.id)
        games.update(context.session.exec(theirs.distinct()).all())
    found: set[int | None] = set()
    for table in (Seat, Entrant, OutboxEntry):
        of_games = select(col(table.player_id)).where(col(table.game_id).in_(games - {None}))
        found.update(context.session.exec(of_games.distinct()).all())
    return {each for each in found if each is not None and each != player.id}


def _pattern_for(addresses: Sequence[str]) -> re.Pattern[str]:
    written = "|".join(map(re.escape, addresses))
    return re.compile(rf"(?<![\w.+-])(?:{written})(?![\w-]|\.\w)", re.IGNORECASE)


def _erase_incoming(context: Context, player: Player, addresses: Sequence[str], others: set[int]) -> None:
    """Erase the player's messages and those that may quote them. Fingerprints stay, to stop repeats."""
    since = player.created_at - tickets.LIFETIME  # A challenge may have named them that early.
    own = select(Message).where(or_(Message.player_id == player.id, col(Message.sender).in_(addresses)))
    quoting = select(Message).where(col(Message.player_id).in_(others), Message.arrived_at >= since)
    for message in context.session.exec(own).all():
        empty_message(context, message)
        message.sender, message.reason, message.trace = None, _ERASED, ""
        if message.status != MessageStatus.DONE:
            message.status = MessageStatus.IGNORED
    for message in context.session.exec(quoting).all():
        _empty_once_dealt_with(context, message)
    # A message of nobody's, such as a bounce of a report to the operator, may name them too.
    pattern, is_nobodys = _pattern_for(addresses), col(Message.player_id).is_(None)
    unowned = select(Message, RawMessage.raw).join(RawMessage).where(is_nobodys, Message.arrived_at >= since)
    for message, raw in context.session.exec(unowned).all():
        if pattern.search(raw.decode("latin-1")):
            _empty_once_dealt_with(context, message)


def _empty_once_dealt_with(context: Context, message: Message) -> None:
    if message.status in _DEALT_WITH:
        empty_message(context, message)
    else:
        message.quotes_deleted = True


def empty_message(context: Context, message: Message) -> None:
    """Erase a message's bytes and its subject."""
    context.session.exec(delete(RawMessage).where(col(RawMessage.message_id) == message.id))
    message.subject = _ERASED


def _erase_outgoing(context: Context, player: Player, addresses: Sequence[str], others: set[int]) -> None:
    """Erase the player's chat and addresses from other people's news and notices."""
    pattern = _pattern_for(addresses)
    to_address = col(OutboxEntry.player_id).is_(None)
    context.session.exec(delete(News).where(col(News.player_id).is_(None), col(News.address).in_(addresses)))
    for news in context.session.exec(select(News).where(col(News.player_id).in_(others))).all():
        is_their_talk = news.item["item"] == "said" and news.item["player"] == player.id
        if is_their_talk or news.item.get("sender") in addresses:
            context.delete(news)
        elif pattern.search(news.item.get("about", "")):
            news.item = news.item | {"about": ""}
        else:
            news.item = _erased_from(news.item, pattern)
    _erase_from_operators_news(context, player, pattern)
    if pause := account_pauses.find(context, account_pauses.OUTBOX):
        pause.reason = pattern.sub(_ERASED, pause.reason)
    for entry in context.session.exec(
        select(OutboxEntry).where(or_(col(OutboxEntry.player_id).in_(others), to_address))
    ).all():
        notice = outbox.notice_in(entry)
        erased = _without_talk_of(notice, player)
        is_their_letter = any(
            isinstance(item, PassedOn) and item.player == player.id for item in notice.items
        )
        if notice.address in addresses or is_their_letter:
            context.delete(entry)
        elif erased != notice or pattern.search(entry.notice):
            entry.notice, entry.wording = pattern.sub(_ERASED, erased.model_dump_json()), ""


def _erase_from_words_of(context: Context, others: set[int], addresses: Sequence[str]) -> None:
    """Erase the addresses from what other players have said, and from their orders that wait for a yes."""
    pattern = _pattern_for(addresses)
    for saying in context.session.exec(select(Saying).where(col(Saying.player_id).in_(others))).all():
        saying.text = pattern.sub(_ERASED, saying.text)
    for question in context.session.exec(
        select(Confirmation).where(col(Confirmation.player_id).in_(others))
    ).all():
        if question.sender in addresses or any(pattern.search(order["text"]) for order in question.orders):
            question.orders, question.sender, question.answered = [], None, True
        question.chat, question.doubt = _erased_from([question.chat, question.doubt], pattern)


def _erased_from(stored: Any, pattern: re.Pattern[str]) -> Any:
    """Return a JSON value without the addresses in any of its strings."""
    if isinstance(stored, dict):
        return {key: _erased_from(value, pattern) for key, value in stored.items()}
    if isinstance(stored, list):
        return [_erased_from(value, pattern) for value in stored]
    return pattern.sub(_ERASED, stored) if isinstance(stored, str) else stored


def _erase_from_operators_news(context: Context, player: Player, pattern: re.Pattern[str]) -> None:
    for news in context.find(News, player_id=None):
        if news.item["item"] == "failure":
            news.item = _erased_from(news.item, pattern)
        elif news.item["item"] == "passed_on" and news.item["player"] == player.id:
            context.delete(news)
        elif news.item["item"] == "passed_on":
            report = _item_without_talk_of(PassedOn.model_validate(news.item), player)
            news.item = report.model_dump(mode="json")


def _without_talk_of(notice: Notice, player: Player) -> Notice:
    items = (_item_without_talk_of(item, player) for item in notice.items)
    parts = tuple(_without_talk_of(part, player) for part in notice.parts)
    return notice.changed(items=tuple(items), parts=parts)


def _item_without_talk_of(item: Item, player: Player) -> Item:
    if isinstance(item, PassedOn) and item.talk:
        talk = (each.changed(text=_ERASED) if each.player == player.id else each for each in item.talk)
        return item.changed(talk=tuple(talk))
    return item.changed(text=_ERASED) if isinstance(item, Said) and item.player == player.id else item
