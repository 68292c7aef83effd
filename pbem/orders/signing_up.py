"""A guest becomes a player: by `signup`, by accepting an invitation, or by a practice game."""

from pbem.club.players import accounts
from pbem.notices import Happened
from pbem.orders.request import Desk, Refuse
from pbem.parsing.verbs import Order


def signup(desk: Desk, order: Order) -> None:
    if not desk.player.is_guest:
        raise Refuse("signed_up_already")
    enrol(desk, order.text, desk.game_id)


def enrol(desk: Desk, name: str, game_id: int | None) -> None:
    """Mail that is forwarded to them comes back from another address, and will go on doing so."""
    context, guest, letter = desk.context, desk.player, desk.letter
    address = accounts.addresses_of(context, guest)[0].address
    accounts.enrol(context, guest, name or accounts.name_from(context, letter.sender_name, address))
    desk.tell(Happened(item="signed_up"), game_id)
    if letter.sender and accounts.add_alias(context, guest, letter.sender):
        desk.tell(Happened(item="alias_added", about=letter.sender), game_id)
    desk.changed = True
