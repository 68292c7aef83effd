"""Pack what the club keeps about one player into a zip file, without tickets or anybody else's secrets."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime

from pbem import codes
from pbem.club import outbox
from pbem.club.competitions.queries import get_competition
from pbem.club.context import Context
from pbem.club.correspondence.table_talk import muted_by
from pbem.club.play.queries import get_game, lacks_rules, names_in, position_of, waiting_games
from pbem.club.play.views import record_of
from pbem.club.play.watchers import games_watched
from pbem.club.players import preferences
from pbem.club.players.accounts import addresses_of, get_player, is_blocked
from pbem.store.tables import Competitor, Letter, Message, OutboxEntry, Player, Rating, Saying, Seat
from pbem.store.tables.rows import Row

FILE_NAME = "my-data.zip"

_README = """\
This is what the club keeps about you. The files are JSON, and all times are UTC.

account.json   Your name, addresses, settings, ratings and events, and whom you have muted
games.json     Your games, each with your notes, your plans and your view of the board
records/       The record of each game. That of a running game has no secret step
talk.json      What you have said at the tables
letters.json   What you have written to the organiser
mail.json      A list of the mails between you and the club

Talk, letters and mails are deleted after some months, so older ones are missing.
The texts of the mails are left out, since they hold the codes that let somebody play in your name.
"""
_TICKET_IN_SUBJECT = re.compile(r"\[[^\]]*\]?")  # A client may have broken the ticket, or cut it short.


def archive_of(context: Context, player: Player) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", _README)
        for name, content in _files(context, player):
            text = json.dumps(content, indent=1, ensure_ascii=False, default=datetime.isoformat)
            archive.writestr(name, f"{text}\n")
    return packed.getvalue()


def _files(context: Context, player: Player) -> Iterator[tuple[str, object]]:
    seats = context.find(Seat, player_id=player.id)
    yield "account.json", _account(context, player)
    yield "games.json", [_game(context, seat) for seat in seats]
    for game in (get_game(context, seat.game_id) for seat in seats):
        if not lacks_rules(game):
            yield f"records/{game.rules}-{game.id}.json", record_of(context, game).model_dump()
    sayings, letters = (context.find(table, player_id=player.id) for table in (Saying, Letter))
    yield "talk.json", [_columns(each, "game_id said_at text") for each in sayings]
    yield "letters.json", [_columns(each, "game_id written_at text is_report") for each in letters]
    yield "mail.json", {"from_you": _mail_from(context, player), "to_you": _mail_to(context, player)}


def _account(context: Context, player: Player) -> dict[str, object]:
    return {
        **_columns(player, "name created_at heard_at stopped_at away_until mail_zone"),
        **_columns(player, "vacation_year vacation_seconds experience"),
        "settings": preferences.values_of(context, player),
        "addresses": [
            _columns(each, "address registered is_proven bouncing_since")
            | {"is_blocked": is_blocked(context, each.address)}
            for each in addresses_of(context, player)
        ],
        "ratings": [
            _columns(each, "rules mu sigma games wins") for each in context.find(Rating, player_id=player.id)
        ],
        "events": [
            {"name": get_competition(context, each.competition_id).name}
            | _columns(each, "entered_at withdrawn_at")
            for each in context.find(Competitor, player_id=player.id)
        ],
        "muted": sorted(get_player(context, each).name for each in muted_by(context, player.id)),
        "waiting_games": [game.id for game, _ in waiting_games(context, player)],
        "watched_games": [game.id for game in games_watched(context, player)],
    }


def _game(context: Context, seat: Seat) -> dict[str, object]:
    game = get_game(context, seat.game_id)
    view = None if lacks_rules(game) else position_of(game).view(seat.number).model_dump(mode="json")
    return {
        **_columns(game, "id rules status started_at ended_at winners"),
        "players": names_in(context, game),
        "seat": seat.number,
        **_columns(seat, "notes conditionals wishes late_turns rating_before rating_after"),
        "view": view,
    }


def _mail_from(context: Context, player: Player) -> list[dict[str, object]]:
    """List the mail from the player's own addresses. Others may have written with the player's ticket."""
    own = {each.address for each in addresses_of(context, player)}
    return [
        _columns(each, "arrived_at sender game_id status")
        | {"subject": codes.masked(_TICKET_IN_SUBJECT.sub("", each.subject)).strip()}
        for each in context.find(Message, player_id=player.id)
        if each.sender in own
    ]


def _mail_to(context: Context, player: Player) -> list[dict[str, object]]:
    return [
        _columns(each, "sent_at game_id status") | {"kind": outbox.notice_in(each).kind}
        for each in context.find(OutboxEntry, player_id=player.id)
    ]


def _columns(row: Row, names: str) -> dict[str, object]:
    """Return only the columns that are named, so that a new secret column never gets into the file."""
    return {name: getattr(row, name) for name in names.split()}
