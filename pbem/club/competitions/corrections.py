"""Bring a competition up to date when the operator has corrected one of its games."""

from pbem.club.competitions import reports
from pbem.club.competitions.progress import Progress
from pbem.club.competitions.queries import competitor_of, get_competition
from pbem.club.context import Context
from pbem.errors import PbemError
from pbem.notices.competitions import CompetitionNews
from pbem.store.tables import Auto, CompetitionStatus, Competitor, Fixture, Format, Game, LogEntry, Seat


def was_lost_on_time(game: Game, seat: Seat) -> bool:
    return seat.number in game.timed_out or seat.auto == Auto.KEPT


def review(context: Context, game: Game) -> None:
    """Have the tick look at the game's competition. A finished one runs again if a game is now unplayed."""
    if game.competition_id is None:
        return
    competition = get_competition(context, game.competition_id)
    competition.due_at = context.now
    is_finished = competition.status == CompetitionStatus.FINISHED
    if is_finished and not Progress.load(context, competition).is_played_out:
        competition.status = CompetitionStatus.RUNNING


def play_again(context: Context, game: Game) -> None:
    """Give the players of a tournament's game a new one in the same round."""
    competition = get_competition(context, game.competition_id) if game.competition_id else None
    if not competition or competition.format == Format.LADDER:
        raise PbemError(f"Game {game.id} is of no tournament; to play it again, see pbem game new.")
    if competition.status == CompetitionStatus.CANCELLED:
        raise PbemError(f"The event {competition.name} is cancelled, so it starts no more games.")
    (fixture,) = context.find(Fixture, game_id=game.id)
    context.add(Fixture(competition_id=competition.id, round=fixture.round, competitors=fixture.competitors))


def withdrawn_for(context: Context, game: Game, seat: Seat) -> Competitor | None:
    """Return the seat's competitor if they were withdrawn for their losses on time, and can come back."""
    for fixture in context.find(Fixture, game_id=game.id):
        competitor = context.session.get_one(Competitor, fixture.competitors[seat.number])
        competition = get_competition(context, competitor.competition_id)
        if (
            competitor.has_vanished
            and competition.status != CompetitionStatus.CANCELLED
            and not competitor_of(context, competition, competitor.player_id)
        ):
            player = Progress.load(context, competition).players[competitor.id]
            return competitor if player.is_member and not player.retired_at else None
    return None


def games_given_up(context: Context, competitor: Competitor) -> list[tuple[Game, Seat]]:
    """Return the games that were resigned for the competitor when they were withdrawn."""
    progress = Progress.load(context, get_competition(context, competitor.competition_id))
    return [
        (game, seat)
        for game, seat in progress.games_of(competitor.id)
        if any(
            entry.logged_at == competitor.withdrawn_at
            for entry in context.find(LogEntry, game_id=game.id, kind="resignation", seat=seat.number)
        )
    ]


def reinstate(context: Context, competitor: Competitor) -> None:
    """Take a competitor back, and tell them. The games that others won without playing are to be played."""
    competitor.withdrawn_at, competitor.has_vanished, competitor.reinstated_at = None, False, context.now
    progress = Progress.load(context, get_competition(context, competitor.competition_id))
    for fixture in progress.fixtures:
        if competitor.id in fixture.competitors and len(fixture.competitors) > 1:
            fixture.walkover_for = None  # The tick gives it again if somebody else has withdrawn.
    heading = reports.heading_of(progress.competition)
    context.tell(competitor.player_id, CompetitionNews(what="reinstated", heading=heading))
