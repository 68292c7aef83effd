"""Read and change a player's settings."""

from pbem.club.context import Context
from pbem.club.players.accounts import rename, review_held_news
from pbem.languages import language_called
from pbem.spelling import switched_on
from pbem.store.tables import Player
from pbem.timezones import read_quiet, read_time_of_day
from pbem.zone_names import zones_called

_SWITCHES = ("receipts", "reminders", "brief", "autoclaim")
_USUAL_DIGEST = "08:00"
_FORMATS = {"text": "text", "plain": "text", "plain text": "text", "html": "html", "both": "html"}


def possible_values(key: str, written: str) -> list[str]:
    """Return all the values of the setting that `written` could stand for."""
    if key == "name":
        return [written] if written else []
    written = written.lower()
    is_on = switched_on(written)
    if key in _SWITCHES:
        return [] if is_on is None else ["on" if is_on else "off"]
    if key == "language":
        code = "off" if written in ("off", "auto", "default") else language_called(written)
        return [code] if code else []
    if key == "talk":
        return ["ask"] if written == "ask" else [] if is_on is None else ["on" if is_on else "off"]
    if key == "format":
        return [_FORMATS[written]] if written in _FORMATS else []
    if key in ("timezone", "quiet") and written in ("off", "no", "none", "auto"):
        return ["off"]
    if key == "digest":
        return _digest_values(written, is_on)
    if key == "timezone":
        return zones_called(written)
    return [quiet] if key == "quiet" and (quiet := read_quiet(written)) else []


def _digest_values(written: str, is_on: bool | None) -> list[str]:
    if hour := read_time_of_day(written):
        return [hour]
    if is_on or written == "daily":
        return [_USUAL_DIGEST]
    return ["off"] if is_on is False or written in ("none", "never") else []


def change(context: Context, player: Player, key: str, value: str) -> None:
    """Store a value that `possible_values` gave. Raise `PbemError` for a name that is not available."""
    if key == "name":
        rename(context, player, value)
    elif key == "format":
        player.text_only = value == "text"
    elif key == "talk":
        player.talk = value
    elif key in _SWITCHES:
        setattr(player, key, value == "on")
    else:
        setattr(player, key, None if value == "off" else value)
        review_held_news(context, player)


def values_of(player: Player) -> dict[str, str]:
    """Return the player's settings as they would write them."""
    return {
        "name": player.name,
        "language": player.language or "auto",
        "timezone": player.timezone or "auto",
        "quiet": player.quiet or "off",
        "digest": player.digest or "off",
        "format": "text" if player.text_only else "html",
        **{key: "on" if getattr(player, key) else "off" for key in _SWITCHES},
        "talk": player.talk,
    }
