"""Describe competitions for mails, the command line and published pages."""

from collections import defaultdict

from sqlmodel import func, select

from pbem.club.competitions import queries
from pbem.club.competitions.progress import Progress
from pbem.club.competitions.scoring import Standing
from pbem.club.context import Context
from pbem.games.missing import rules_or_stand_in
from pbem.notices.competitions import (
    CompetitionList,
    CompetitionNews,
    Heading,
    InCompetition,
    Leaving,
    Milestone,
    Placed,
    Table,
)
from pbem.store.tables import Competition, CompetitionStatus, Fixture, Format, Game

MOST_ROWS = 100
_TOP_ROWS = 3
_MOST_LISTED = 30


def heading_of(competition: Competition) -> Heading:
    title = rules_or_stand_in(competition.rules).title
    return Heading(name=competition.name, title=title, format=competition.format, status=competition.status)


def rows_of(progress: Progress) -> list[Placed]:
    return [_placed(progress, row) for row in progress.table]


def _placed(progress: Progress, row: Standing) -> Placed:
    return Placed(
        player=progress.players[row.competitor].name,
        rank=row.rank,
        points=round(float(row.points), 2),
        played=row.played,
        opponents_points=round(float(row.opponents_points), 2),
        withdrawn=progress.competitors[row.competitor].withdrawn_at is not None,
    )


def cross_table(progress: Progress) -> list[list[list[float]]]:
    """Return what each has scored in each meeting with each other, with both in the order of the table."""
    scored = defaultdict(list)
    for points, _ in progress.results.values():
        for one in points:
            for other in points.keys() - {one}:
                scored[one, other].append(round(float(points[one]), 2))
    return [[scored[one.competitor, other.competitor] for other in progress.table] for one in progress.table]


def table_for(progress: Progress, player_id: int, most: int = MOST_ROWS) -> Table:
    """Return the top of the table, and the reader's own row wherever they stand."""
    mine = next((row for row in progress.table if progress.players[row.competitor].id == player_id), None)
    shown = [row for at, row in enumerate(progress.table) if at < most or row is mine]
    is_climbing = (progress.competition.format, progress.competition.status) == (
        Format.LADDER,
        CompetitionStatus.RUNNING,
    )
    within_reach = progress.within_reach(mine.competitor) if mine and is_climbing else []
    return Table(
        heading=heading_of(progress.competition),
        rows=tuple(_placed(progress, row) for row in shown),
        players=len(progress.table),
        own_row=shown.index(mine) if mine else None,
        champions=tuple(progress.players[each].name for each in progress.champions),
        within_reach=tuple(progress.players[each].name for each in within_reach),
    )


def part_played_by(context: Context, game: Game, reader_id: int) -> InCompetition | None:
    """Return what a mail says of its game's competition. Once the game is over, that includes the table."""
    if game.competition_id is None:
        return None
    competition = queries.get_competition(context, game.competition_id)
    (fixture,) = context.find(Fixture, game_id=game.id)
    last = select(func.max(Fixture.round)).where(Fixture.competition_id == competition.id)
    return InCompetition(
        heading=heading_of(competition),
        round=fixture.round,
        rounds=context.session.exec(last).one()
        if competition.format == Format.ROUND_ROBIN
        else competition.rounds,
        table=table_for(Progress.load(context, competition), reader_id, _TOP_ROWS) if game.ended_at else None,
    )


def list_for(context: Context, player_id: int) -> CompetitionList:
    """List the competitions that are under way, and then the player's latest others."""
    theirs = queries.competitions_of(context, player_id)
    listed = list(dict.fromkeys([*queries.under_way(context), *reversed(theirs)]))[:_MOST_LISTED]
    mine = [each for each in listed if queries.competitor_of(context, each, player_id)]
    return CompetitionList(
        headings=tuple(map(heading_of, listed)),
        entered=tuple(each.name for each in mine if each.status in queries.UNDER_WAY),
        open=tuple(each.name for each in listed if queries.takes_entries(each) and each not in mine),
    )


def news_for(progress: Progress, player_id: int, what: Milestone) -> CompetitionNews:
    table = table_for(progress, player_id)
    return CompetitionNews(what=what, heading=table.heading, table=table, round=progress.round)


def withdrawal(competition: Competition, why: Leaving) -> CompetitionNews:
    return CompetitionNews(what="withdrawn", heading=heading_of(competition), why=why)


def tell(context: Context, progress: Progress, competitor: int, what: Milestone) -> None:
    player_id = progress.players[competitor].id
    context.tell(player_id, news_for(progress, player_id, what))


def tell_all(context: Context, progress: Progress, what: Milestone) -> None:
    for competitor in progress.remaining:
        tell(context, progress, competitor, what)
