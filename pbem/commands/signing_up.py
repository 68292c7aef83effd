"""A guest becomes a player: by `signup`, by accepting an invitation, or by a practice game."""

from pbem.club import players
from pbem.commands.desk import Desk, Refuse
from pbem.notices import Happened
from pbem.orders.table import Order


def signup(desk: Desk, order: Order) -> None:
    if not desk.player.is_guest:
        raise Refuse("signed_up_already")
    enrol(desk, order.text, desk.game_id)


def enrol(desk: Desk, name: str, game_id: int | None) -> None:
    """Mail that is forwarded to them comes back from another address, and will go on doing so."""
    club, guest, letter = desk.club, desk.player, desk.letter
    address = players.addresses_of(club, guest)[0].address
    players.enrol(club, guest, name or players.name_from(club, letter.sender_name, address))
    desk.tell(Happened(item="signed_up"), game_id)
    if letter.sender and players.add_alias(club, guest, letter.sender):
        desk.tell(Happened(item="alias_added", about=letter.sender), game_id)
    desk.changed = True
