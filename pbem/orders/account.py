"""`stop`, `start`, `address` and `delete me`."""

from pbem.addresses import read_address
from pbem.club import rate_limits
from pbem.club.play import lobby
from pbem.club.play.queries import running_games
from pbem.club.players import address_book, deletion
from pbem.club.players.accounts import addresses_of, is_blocked, proven_owner
from pbem.notices import Happened
from pbem.orders import confirmations
from pbem.orders.request import Desk, Refuse
from pbem.parsing.verbs import Order, Verb

_MOST_ADDRESSES = 10


def switch_mail(desk: Desk, order: Order) -> None:
    player, stops = desk.player, order.verb is Verb.STOP
    if stops == (player.stopped_at is not None):
        # Already so. One who has stopped has had their last mail.
        if not stops:
            desk.tell(Happened(item="mail_started"), desk.game_id)
    elif not desk.may(order):
        return
    elif stops:
        lobby.stop_mail(desk.context, player)
        desk.changed = True
        desk.tell(Happened(item="mail_stopped"), desk.game_id)
    else:
        player.stopped_at, desk.changed = None, True
        desk.tell(Happened(item="mail_started"), desk.game_id)
        for game, seat in running_games(desk.context, player):
            if seat.to_move:
                desk.tell(Happened(item="your_turn"), game.id)


def change_address(desk: Desk, order: Order) -> None:
    way, _, written = order.text.partition(" ")
    (_add_address if way == "add" else _remove_address)(desk, order, read_address(written))


def delete_me(desk: Desk, order: Order) -> None:
    if desk.may(order, is_grave=True):
        deletion.delete_player(desk.context, desk.player, desk.in_reply_to)
        desk.changed = True
        desk.unconfirmed.clear()


def _add_address(desk: Desk, order: Order, address: str) -> None:
    """The ticket proves the old mailbox, and a `yes` from the new one proves that."""
    context, rows = desk.context, addresses_of(desk.context, desk.player)
    owner = proven_owner(context, address)
    if any(row.address == address and row.is_proven for row in rows):
        raise Refuse("address_yours")
    is_others = owner and owner is not desk.player and (owner.is_member or owner.stopped_at)
    if is_others or address == desk.settings.address or is_blocked(context, address):
        raise Refuse("address_taken")
    if len(rows) >= _MOST_ADDRESSES:
        raise Refuse("address_cap", str(_MOST_ADDRESSES))
    if desk.may(order):
        desk.spend(rate_limits.new_addresses(desk.player.id), "daily_cap", "addresses")
        desk.spend(rate_limits.unsolicited_mail(address), "address_taken")
        confirmations.ask_new_address(desk, address)
        desk.tell(Happened(item="address_asked", about=address))


def _remove_address(desk: Desk, order: Order, address: str) -> None:
    row = next((row for row in addresses_of(desk.context, desk.player) if row.address == address), None)
    if row is None:
        raise Refuse("address_not_yours")
    if row.registered and address_book.successor(desk.context, desk.player) is None:
        raise Refuse("address_needed")
    if desk.may(order, is_grave=True):
        address_book.remove(desk.context, desk.player, row)
        desk.tell(Happened(item="address_removed", about=address))
        desk.changed = True
