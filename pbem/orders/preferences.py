"""`set`."""

from pbem.club.players import preferences
from pbem.club.players.accounts import available_name
from pbem.notices import Asked, Setting
from pbem.orders.request import Desk
from pbem.parsing.verbs import Order
from pbem.spelling import listed


def change_setting(desk: Desk, order: Order) -> None:
    key, _, written = order.text.partition(" ")
    values = preferences.possible_values(key, written)
    if not key:
        desk.tell(Asked(item="account"))
    elif len(values) > 1:
        desk.refuse("two_meanings", desk.game_id, order.written, detail=listed(values, "or"))
    elif not values:
        desk.refuse("setting", desk.game_id, order.written, detail=key)
    else:
        value = available_name(desk.context, values[0], desk.player) if key == "name" else values[0]
        if desk.may(order):
            before = preferences.values_of(desk.player)
            preferences.change(desk.context, desk.player, key, value)
            desk.changed |= before != preferences.values_of(desk.player)
            desk.tell(Setting(key=key, value=value), desk.game_id)
