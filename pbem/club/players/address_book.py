"""Add, remove, replace and block addresses."""

from collections.abc import Sequence

from sqlmodel import col, delete, select

from pbem import codes
from pbem.club import outbox
from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.play import lobby
from pbem.club.play.queries import running_games, waiting_games
from pbem.club.players.accounts import addresses_of, get_player, player_at
from pbem.club.players.deletion import forget
from pbem.club.tickets import retire
from pbem.notices import Happened, Invited
from pbem.notices.correspondence import AddressLeft
from pbem.store.tables import (
    Address,
    Block,
    Confirmation,
    OutboxEntry,
    OutboxStatus,
    PageLink,
    Player,
    Ticket,
)


def add_proven(context: Context, player: Player, address: str) -> None:
    """Give the player an available address as proven. If it was a guest's, they take over its invitations."""
    if (guest := player_at(context, address)) and guest.is_guest:
        for game, entrant in waiting_games(context, guest):
            if all(game is not other for other, _ in waiting_games(context, player)):
                entrant.player_id = player.id
                context.tell(player.id, Invited(), game.id)
        forget(context, guest)
    row = context.session.get(Address, address) or Address(
        address=address, player_id=player.id, registered=False
    )
    row.player_id, row.is_proven = player.id, True
    context.add(row)


def successor(context: Context, player: Player) -> Address | None:
    """Return the address that would become the registered one if that were removed."""
    return next((row for row in addresses_of(context, player)[1:] if row.is_proven), None)


def remove(context: Context, player: Player, row: Address, heir: Address | None = None) -> None:
    """Remove an address. The caller makes sure that a registered one has an `heir` or a successor.

    No clock is reset, or a player could stall by changing addresses.
    """
    heir = (heir or successor(context, player)) if row.registered else None
    context.delete(row)
    if heir is None:
        return
    heir.registered, player.unsubscribe_code = True, codes.new_code()
    # A ticket is good only from the player's own addresses, but a link to a page is good from anywhere.
    theirs = select(Ticket.code).where(Ticket.player_id == player.id)
    context.session.exec(delete(PageLink).where(col(PageLink.ticket_code).in_(theirs)))
    for entry in _outbox_entries_of(context, player):
        if (
            entry.status == OutboxStatus.WAITING
            and (notice := outbox.notice_in(entry)).address == row.address
        ):
            entry.notice = notice.changed(address=heir.address).model_dump_json()
    for _, seat in running_games(context, player):
        if seat.awaits_player:
            context.tell_seat(seat, Happened(item="your_turn"))


def move(context: Context, player: Player, address: str, operator: str | None) -> None:
    """Put a proven address in the place of the registered one, at the player's own wish, and tell both."""
    old = addresses_of(context, player)[0]
    add_proven(context, player, address)
    if old.address != address:
        remove(context, player, old, context.session.get_one(Address, address))
        _tell_of_move(context, player, old.address, AddressLeft(name=player.name, operator=operator))


def replace_registered(context: Context, player: Player, address: str, operator: str | None = None) -> None:
    """Register `address`, and tell both. All tickets are retired, since a stranger may read the old one."""
    old = addresses_of(context, player)[0].address
    add_proven(context, player, address)
    for row in addresses_of(context, player):
        if row.address == address:
            row.registered, row.bouncing_since, row.unreached_since = True, None, None
        elif row.registered:
            context.delete(row)
    player.unsubscribe_code = codes.new_code()
    for entry in _outbox_entries_of(context, player):
        retire(context, [entry.code, *(each.ticket for each in outbox.notice_in(entry).games if each.ticket)])
        outbox.drop(entry, "the address was changed")
    for question in context.find(Confirmation, player_id=player.id):
        question.answered = True  # A move that waits for a yes may be the stranger's.
    for game, seat in running_games(context, player):
        if seat.awaits_player:
            clock.reset(context, game, seat)
            context.tell_seat(seat, Happened(item="your_turn"))
    if old != address:
        farewell = AddressLeft(name=player.name, operator=operator, by_operator=True)
        _tell_of_move(context, player, old, farewell)


def _tell_of_move(context: Context, player: Player, old: str, farewell: AddressLeft) -> None:
    """Tell the old address and the new one. The new one reads it in a turn mail, if one is on its way."""
    due = (game.id for game, seat in running_games(context, player) if seat.awaits_player)
    news = Happened(item="address_changed", about=addresses_of(context, player)[0].address)
    context.tell(player.id, news, next(due, None))
    if player.stopped_at is None:
        context.tell_address(old, farewell.changed(language=context.language_of(player)))


def block(context: Context, address: str) -> None:
    """Neither read nor write to this address any more. Its player leaves the games that have not begun."""
    if context.session.get(Block, address) is None:
        context.add(Block(address=address, blocked_at=context.now))
    if (row := context.session.get(Address, address)) and row.registered:
        lobby.leave_all(context, get_player(context, row.player_id))


def unblock(context: Context, address: str) -> bool:
    """Lift a block. Return False if the address was not blocked."""
    if row := context.session.get(Block, address):
        context.delete(row)
    return row is not None


def all_blocks(context: Context) -> Sequence[Block]:
    return context.session.exec(select(Block).order_by(Block.address)).all()


def _outbox_entries_of(context: Context, player: Player) -> Sequence[OutboxEntry]:
    return context.find(OutboxEntry, player_id=player.id)
