"""Turn a finished game's record into pages that show it step by step, as a spectator's mails would."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from pbem.games import Event, Outcome
from pbem.games.position import Position
from pbem.games.records import Logged, Record, ended_by, replay
from pbem.notices import Asked, Board, Ending, Happened, Notice
from pbem.operate.publish.contents import RatingChanges
from pbem.operate.publish.pages import render_page
from pbem.operate.publish.pictures import SharedPictures
from pbem.render.environment import environment
from pbem.render.mails import page_context

FRAMES_ON_A_PAGE = 25  # However long a game is, a phone then has only so many boards to hold.
_TOLD_ENTRIES = ("resignation", "timeout", "agreement", "replacement", "reopening")


@dataclass(frozen=True)
class _Frame:
    """This is one screen of a replay: a board, and the events or the log entry that led to it."""

    board: Board
    events: tuple[Event, ...]
    entry: Logged | None


def first_page(game: int) -> str:
    return f"games/{game}/{_page_of(0)}"


def replay_files(game: int, record: Record, ratings: RatingChanges = ()) -> dict[str, bytes]:
    """Return the pictures and the pages of a replay by their paths."""
    frames = list(_frames(game, record, ratings))
    links = [f"{_page_of(number)}#step-{number}" for number in range(len(frames))]
    files: dict[str, bytes] = {}
    for first in range(0, len(frames), FRAMES_ON_A_PAGE):
        name, pictures = f"games/{game}/{_page_of(first)}", SharedPictures("../../")
        numbers = range(len(frames))[first : first + FRAMES_ON_A_PAGE]
        # A link within the page names no file, or it would load the page again if that was reached as "./".
        near = [f"#step-{number}" if number in numbers else link for number, link in enumerate(links)]
        contexts = {number: _context(frames[number], pictures, near[number]) for number in numbers}
        template = environment("html").get_template("publish/frame.html")
        shown = {number: Markup(template.render(context)) for number, context in contexts.items()}
        page = render_page(
            name, "replay.html", **contexts[first], frames=shown, links=near, pictures=pictures
        )
        files |= pictures.files | {name: page}
    return files


def _page_of(frame: int) -> str:
    page = frame // FRAMES_ON_A_PAGE + 1
    return "index.html" if page == 1 else f"{page}.html"


def _context(frame: _Frame, pictures: SharedPictures, here: str) -> dict[str, Any]:
    """Return what the game's templates get. A link that would begin a mail leads to the frame itself."""
    history = Asked(item="history")  # With this, a game words every event, however old.
    items = (history, Happened(item="finished")) if frame.board.ending else (history,)
    return page_context(
        Notice(code="", kind="info", address="", name=None, items=items, board=frame.board),
        picture=pictures.show,
        link=lambda *words: here,
        draft=lambda *steps: here,
        events=frame.events,
        entry=frame.entry,
    )


def _frames(game: int, record: Record, ratings: RatingChanges) -> Iterator[_Frame]:
    """Yield the start, and a frame for each step or log entry of which a spectator would notice anything."""
    last, turn = None, 1
    replayed = list(replay(record))
    for position, cause in replayed:
        entry = cause if isinstance(cause, Logged) else None
        if entry and (entry.kind not in _TOLD_ENTRIES or (entry.kind, entry.seat) == ("reopening", None)):
            continue
        events = () if isinstance(cause, Logged) else tuple(each for each in cause if each.shown_to(None))
        if last and not set(position.to_move) <= set(last.to_move):
            turn += 1
        is_final = position is replayed[-1][0]  # A game that was reopened has had an earlier ending.
        board = _board(game, record, position, ratings if is_final else ()).changed(turn=turn)
        if entry or events or last is None or (board.view, board.ending) != (last.view, last.ending):
            yield _Frame(board, events, entry)
        last = board


def _board(game: int, record: Record, position: Position, ratings: RatingChanges) -> Board:
    ending = None
    if how := ended_by(position):
        outcome = position.outcome or Outcome(winners=(), ranks=())
        ending = Ending(outcome=outcome, scores=position.scores, ended_by=how, seed="", ratings=ratings)
    return Board(
        game=game,
        rules=record.rules,
        rules_version=record.rules_version,
        players=tuple(record.players),
        seat=None,
        view=position.view(None).model_dump(mode="json"),
        turn=1,
        to_move=position.to_move,
        legal=(),
        resigned=position.resigned,
        timed_out=position.timed_out,
        pace_seconds=None,
        seed_hash=None,
        ending=ending,
        is_public=True,
    )
