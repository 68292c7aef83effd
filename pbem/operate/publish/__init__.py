"""Write a club's static pages: its ratings, its events, and each finished public game's result and replay."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pbem.club.play.queries import get_game
from pbem.club.play.views import record_of
from pbem.i18n import current_language, speaking
from pbem.operate.publish import stamps
from pbem.operate.publish.contents import Contents, FinishedGame, contents_of
from pbem.operate.publish.folder import Folder, open_folder
from pbem.operate.publish.pages import render_page
from pbem.operate.publish.replays import first_page, replay_files
from pbem.worker import Worker

_LATEST_RESULTS = 20


@dataclass(frozen=True)
class Published:
    replays: int
    written: int
    removed: int
    failures: Sequence[str]
    """Each is a sentence on a game that is listed without its replay."""


def publish_pages(worker: Worker, path: Path) -> Published:
    """Bring the pages in a folder up to date. A replay that fails keeps no other page from being written."""
    with open_folder(path) as folder, speaking(worker.settings.default_language):
        folder.check_free("index.html")
        with worker.transaction(read_only=True) as context:
            contents = contents_of(context)
        links, failures = {}, []
        for result in contents.results:
            if result.has_replay:
                try:
                    _publish_replay(worker, folder, result)
                    links[result.game] = first_page(result.game)
                except Exception as error:  # A plug-in's rules and templates can raise anything.
                    failures.append(f"Game {result.game} has no replay: {error}")
        for name, (template, facts) in _club_pages(contents).items():
            folder.write(
                {name: render_page(name, template, replays=links, club=worker.settings.club, **facts)}
            )
        folder.remove_the_rest()
    return Published(len(links), folder.written, folder.removed, failures)


def _club_pages(contents: Contents) -> dict[str, tuple[str, dict[str, Any]]]:
    """Return every page but the replays by its path, with its template and what that is given."""
    years = defaultdict(list)
    for result in contents.results:
        years[result.ended_at.year].append(result)
    pages: dict[str, tuple[str, dict[str, Any]]] = {
        f"results-{year}.html": ("results.html", {"year": year, "results": results})
        for year, results in years.items()
    }
    for event in contents.competitions:
        results = [each for each in contents.results if each.game in event.games]
        pages[event.path] = ("event.html", {"event": event, "results": results})
    latest = contents.results[:_LATEST_RESULTS]
    return pages | {"index.html": ("index.html", {"contents": contents, "results": latest, "years": years})}


def _publish_replay(worker: Worker, folder: Folder, result: FinishedGame) -> None:
    """Keep the game's replay if it is up to date, and otherwise write it."""
    if folder.keep(stamps.files_if_current(folder, result)):
        return
    with worker.transaction(read_only=True) as context:
        record = record_of(context, get_game(context, result.game))
    record = record.model_copy(update={"players": result.players})
    with speaking(current_language(), result.rules):
        files = replay_files(result.game, record, result.ratings)
    folder.write(files | stamps.stamp(result, list(files)))
