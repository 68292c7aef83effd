"""Let players climb a ladder, and let the idle sink."""

from datetime import datetime, timedelta

from pbem.club.competitions import reports, scoring
from pbem.club.competitions.fixtures import is_available, start_fixture
from pbem.club.competitions.progress import Progress
from pbem.club.context import Context
from pbem.errors import PbemError
from pbem.i18n import N_
from pbem.store.tables import Fixture
from pbem.wording import one_of

IDLE_PERIOD = timedelta(days=30)


def check_challenge(progress: Progress, climber: int, defender: int) -> None:
    """Raise `PbemError` unless the climber may challenge the defender now."""
    name, at_once = progress.players[defender].name, progress.competition.at_once
    if not (within_reach := progress.within_reach(climber)):
        raise PbemError(
            N_("You are at the top of %(event)s, so it is for the others to climb."),
            event=progress.competition.name,
        )
    if defender not in within_reach:
        names = one_of(progress.players[each].name for each in within_reach)
        raise PbemError(N_("From your rung you can challenge only %(names)s."), names=names)
    mine, theirs = ({game.id for game, _ in progress.running_games(each)} for each in (climber, defender))
    if mine & theirs:
        raise PbemError(N_("You are playing %(name)s on this ladder already."), name=name)
    if not is_available(progress.players[climber]):
        raise PbemError(N_("You cannot challenge %(name)s while you are away."), name=name)
    if not is_available(progress.players[defender]):
        raise PbemError(N_("For now %(name)s is away, and cannot be challenged."), name=name)
    if len(mine) >= at_once:
        raise PbemError(
            N_("Finish one of your games on this ladder before you challenge %(name)s."), name=name
        )
    if len(theirs) >= at_once:
        raise PbemError(N_("For now %(name)s has all the games that this ladder allows at once."), name=name)


def challenge(context: Context, progress: Progress, climber: int, defender: int) -> None:
    """Start the game. The defender cannot decline it, and has the first seat in return."""
    fixture = Fixture(competition_id=progress.competition.id, round=None, competitors=[defender, climber])
    start_fixture(context, progress, context.add(fixture))


def sink_idle(context: Context, progress: Progress) -> None:
    """Once in each period, move down a rung those who have had no game in it, and tell them."""
    competition = progress.competition
    if (since := competition.reviewed_at) is None or context.now < since + IDLE_PERIOD:
        return
    ladder = [row.competitor for row in progress.table]
    passing = scoring.overtakings(ladder, [each for each in ladder if _is_idle(progress, each, since)])
    competition.reviewed_at = context.now
    competition.overtakings = [
        *competition.overtakings,
        *([context.now.timestamp(), *each] for each in passing),
    ]
    after = Progress.load(context, competition)
    for _, sunk in passing:
        reports.tell(context, after, sunk, "sunk")


def _is_idle(progress: Progress, competitor: int, since: datetime) -> bool:
    """Return whether the competitor has had no game since then, without being new or on vacation."""
    player = progress.players[competitor]
    was_away = player.away_until or (player.was_away_until and player.was_away_until > since)
    has_played = any(not game.ended_at or game.ended_at >= since for game, _ in progress.games_of(competitor))
    return not (was_away or has_played or progress.competitors[competitor].entered_at > since)
