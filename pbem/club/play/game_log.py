"""Log what happens in a game besides its steps."""

from pydantic import JsonValue

from pbem.club.context import Context
from pbem.games.records import LogKind
from pbem.store.tables import Game, LogEntry, Seat


def log(context: Context, game: Game, kind: LogKind, seat: Seat | None = None, **detail: JsonValue) -> None:
    number = seat.number if seat else None
    context.add(
        LogEntry(
            game_id=game.id, kind=kind, seat=number, after=game.steps, detail=detail, logged_at=context.now
        )
    )
