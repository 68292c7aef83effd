"""Read what the organiser has written for the members, and find who is to get it."""

import re
from pathlib import Path
from typing import NamedTuple

from pbem import codes
from pbem.club.competitions.queries import competition_named, remaining
from pbem.club.context import Context
from pbem.club.players.accounts import addresses_of, all_players, is_blocked
from pbem.club.tickets import find_ticket
from pbem.errors import PbemError
from pbem.invisible import without_steering
from pbem.notices.correspondence import Announcement
from pbem.settings import Settings, decode_file
from pbem.store.tables import Player

_MOST_CHARACTERS, _MOST_LINES = 12_000, 400
_LONGEST_SUBJECT = 150
# An editor has broken a line if it is long and the next goes on in lower case.
_EDITORS_BREAK = re.compile(r"(?<=[^\n]{60})\n(?=[a-zà-ÿ])(?!https?:)")


class Audience(NamedTuple):
    readers: list[Player]
    stopped: list[Player]
    blocked: list[Player]


def read_text(raw: bytes, name: object) -> str:
    """Return the words in a text file, or raise `PbemError` if they would not make a mail."""
    decoded = decode_file(raw, name)
    if "\0" in decoded or decoded.startswith(("{\\rtf", "%PDF-")):
        raise PbemError(f"{name} is not plain text; save it as plain text, in UTF-8.")
    lines = [without_steering(line).expandtabs(4).rstrip() for line in decoded.splitlines()]
    text = _EDITORS_BREAK.sub(" ", re.sub(r"\n{3,}", "\n\n", "\n".join(lines))).strip("\n")
    if not text:
        raise PbemError(f"{name} is empty; write your words in it.")
    if len(text) > _MOST_CHARACTERS or text.count("\n") >= _MOST_LINES:
        raise PbemError(
            f"{name} is too long for a mail; keep to {_MOST_CHARACTERS:,} characters and {_MOST_LINES} lines."
        )
    return text


def welcome_text(settings: Settings) -> str:
    """Return the operator's own words for the welcome mail, which are blank if there are none."""
    if not settings.welcome:
        return ""
    path = settings.home / Path(settings.welcome).expanduser()
    try:
        return read_text(path.read_bytes(), path)
    except OSError as error:
        raise PbemError(
            f"The setting welcome names {path}, which cannot be read: {error.strerror}."
        ) from None


def compose(context: Context, text: str, subject: str, event: str | None) -> Announcement:
    subject = codes.masked(" ".join(without_steering(subject).split()))
    if len(subject) > _LONGEST_SUBJECT:
        raise PbemError(f"The subject is too long; keep to {_LONGEST_SUBJECT} characters.")
    for code in codes.tickets_in_body(text):
        if find_ticket(context, code):
            raise PbemError(f"The text has a player's ticket, {code}, which nobody else may see; remove it.")
    name = "" if event is None else competition_named(context, event).name
    return Announcement(subject=subject, text=text, event=name)


def audience_of(context: Context, announcement: Announcement) -> Audience:
    """Sort the club's members, or the event's players, by whether we may write to them."""
    players = all_players(context)
    if announcement.event:
        entered = {
            each.player_id for each in remaining(context, competition_named(context, announcement.event))
        }
        players = [each for each in players if each.id in entered]
    audience = Audience([], [], [])
    for player in players:
        if is_blocked(context, addresses_of(context, player)[0].address):
            audience.blocked.append(player)
        else:
            (audience.stopped if player.stopped_at else audience.readers).append(player)
    return audience
