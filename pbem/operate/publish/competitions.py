"""Read what the page of each competition shows."""

from dataclasses import dataclass

from pbem.club.competitions import queries, reports
from pbem.club.competitions.progress import Progress
from pbem.club.context import Context
from pbem.i18n import _
from pbem.notices.competitions import Heading, Placed
from pbem.store.tables import CompetitionStatus, Membership


@dataclass(frozen=True)
class CompetitionPage:
    path: str
    heading: Heading
    rows: list[Placed]
    cross_table: list[list[list[float]]]
    champions: list[str]
    games: set[int]


def competition_pages(context: Context) -> list[CompetitionPage]:
    """Return a page for each competition that is not cancelled, the latest first."""
    shown = (each for each in queries.all_competitions(context) if each.status != CompetitionStatus.CANCELLED)
    return [_page(Progress.load(context, each)) for each in shown][::-1]


def _page(progress: Progress) -> CompetitionPage:
    anonymous = _("Anonymous %(number)s")
    names = {
        each: anonymous % {"number": number} if player.membership == Membership.DELETED else player.name
        for number, (each, player) in enumerate(progress.players.items(), 1)
    }
    rows = zip(reports.rows_of(progress), progress.table, strict=True)
    return CompetitionPage(
        path=f"events/{progress.competition.name_key}.html",
        heading=reports.heading_of(progress.competition),
        rows=[row.changed(player=names[standing.competitor]) for row, standing in rows],
        cross_table=reports.cross_table(progress),
        champions=[names[each] for each in progress.champions],
        games={game.id for game in progress.games.values()},
    )
