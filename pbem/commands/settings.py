"""`set`."""

from collections.abc import Sequence

from pbem.commands import confirmations
from pbem.commands.desk import Desk
from pbem.notices import Setting
from pbem.orders.table import Order
from pbem.spelling import listed
from pbem.zones import read_quiet, zones_called

_ON, _OFF = ("on", "yes", "true"), ("off", "no", "false", "none")


def change_settings(desk: Desk, orders: Sequence[Order]) -> None:
    clear: dict[Order, Setting] = {}
    for order in dict.fromkeys(orders):
        key, _, written = order.text.partition(" ")
        values = _values(key, written)
        if len(values) == 1:
            clear[order] = Setting(key=key, value=values[0])
        elif values:
            desk.refuse("two_meanings", desk.game_id, order.written, detail=listed(values, "or"))
        else:
            desk.refuse("setting", desk.game_id, order.written, detail=key)
    if clear and not desk.has_authority:
        confirmations.ask(desk, list(clear), None)
        return
    player = desk.sender.player
    for setting in clear.values():
        value = {"on": True, "off": False if setting.key == "autoclaim" else None}.get(
            setting.value, setting.value
        )
        desk.changed |= getattr(player, setting.key) != value
        setattr(player, setting.key, value)
        desk.tell(setting, desk.game_id)


def _values(key: str, written: str) -> list[str]:
    """All that `written` could mean."""
    if key == "autoclaim":
        return ["on"] * (written in _ON) + ["off"] * (written in _OFF)
    if key in ("timezone", "quiet") and written in (*_OFF, "auto"):
        return ["off"]
    if key == "timezone":
        return zones_called(written)
    return [quiet] if key == "quiet" and (quiet := read_quiet(written)) else []
