"""Read and change a player's settings."""

from pbem.club.context import Context
from pbem.club.players import language_offers
from pbem.club.players.accounts import rename, review_held_news
from pbem.language_names import language_called
from pbem.spelling import switched_on
from pbem.store.tables import Player
from pbem.times.zone_names import zones_called
from pbem.times.zones import read_digest, read_quiet

_SWITCHES = ("receipts", "reminders", "brief", "autoclaim")
_WITH_DEFAULTS = ("timezone", "receipts", "digest")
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
        return [digest] if (digest := read_digest(written)) else []
    if key == "timezone":
        return zones_called(written)
    return [quiet] if key == "quiet" and (quiet := read_quiet(written)) else []


def change(context: Context, player: Player, key: str, value: str) -> None:
    """Store a value that `possible_values` gave. Raise `PbemError` for a name that is not available."""
    if key in _WITH_DEFAULTS:
        player.chosen = sorted({key, *(player.chosen or ())})
    if key == "name":
        rename(context, player, value)
    elif key == "format":
        player.text_only = value == "text"
    elif key == "language":
        player.language = None if value == "off" else value
        language_offers.take(context, player)  # They have found the way by themselves.
    elif key == "talk":
        player.talk = value
    elif key in _SWITCHES:
        setattr(player, key, value == "on")
    else:
        setattr(player, key, None if value == "off" else value)
        review_held_news(context, player)


def is_set(context: Context, player: Player, key: str, value: str) -> bool:
    """Return whether `change` would alter nothing. Choosing the club's default does alter something."""
    if key in _WITH_DEFAULTS and not player.has_chosen(key):
        return False
    before = values_of(context, player)[key]
    return before == value or (before, value) == ("auto", "off")


def values_of(context: Context, player: Player) -> dict[str, str]:
    """Return the player's settings as they would write them."""
    club_zone = None if player.has_chosen("timezone") else context.default_timezone
    return {
        "name": player.name,
        "language": player.language or "auto",
        "timezone": player.timezone or club_zone or "auto",
        "quiet": player.quiet or "off",
        "digest": context.digest_of(player) or "off",
        "format": "text" if player.text_only else "html",
        **{key: "on" if getattr(player, key) else "off" for key in _SWITCHES},
        "receipts": "on" if context.wants_receipts(player) else "off",
        "talk": player.talk,
    }
