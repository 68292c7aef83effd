"""Run a competition: withdraw those who have vanished, pair rounds, start games and name the champions."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlmodel import col, select

from pbem.club import outbox
from pbem.club.competitions import ladder, organise, pairing, reports
from pbem.club.competitions.corrections import was_lost_on_time
from pbem.club.competitions.fixtures import is_available, start_fixture
from pbem.club.competitions.progress import Progress
from pbem.club.context import Context
from pbem.games.missing import is_missing
from pbem.games.registry import load_rules
from pbem.notices.competitions import Leaving
from pbem.store.tables import Competition, CompetitionStatus, Fixture, Format, LogEntry

LOSSES_ON_TIME = 2
LONGEST_STOP = timedelta(days=14)
_BETWEEN_LOOKS = timedelta(hours=1)
"""The end of a game or a vacation makes a competition due at once. Room in the quota is noticed so late."""


def due_competitions(context: Context) -> Sequence[int]:
    return context.session.exec(select(Competition.id).where(col(Competition.due_at) <= context.now)).all()


def run(context: Context, competition: Competition, daily_limit: int | None) -> None:
    """Do all that is due. A fixture and its game are stored together, so that no game starts twice."""
    if competition.due_at is None or competition.due_at > context.now:  # Another worker has been here.
        return
    if competition.status == CompetitionStatus.RUNNING and not is_missing(competition.rules):
        _play_on(context, competition, daily_limit)
    if competition.status == CompetitionStatus.FINISHED:
        _announce_champions(context, Progress.load(context, competition))
    is_running = competition.status == CompetitionStatus.RUNNING
    competition.due_at = context.now + _BETWEEN_LOOKS if is_running else None


def _play_on(context: Context, competition: Competition, daily_limit: int | None) -> None:
    progress = Progress.load(context, competition)
    for each in progress.remaining:
        if why := _reason_to_withdraw(context, progress, each):
            organise.withdraw(context, progress.competitors[each], why)
    if competition.format == Format.LADDER:
        ladder.sink_idle(context, progress)
        return
    fewest = organise.fewest_seats(load_rules(competition.rules))
    _replay_cancelled(context, progress)
    _settle_walkovers(progress, fewest)
    if progress.is_played_out:
        has_rounds_left = competition.format == Format.SWISS and progress.round < (competition.rounds or 0)
        if not has_rounds_left or len(progress.remaining) < fewest:
            competition.status = CompetitionStatus.FINISHED
            return
        _pair_round(context, progress, fewest)
    _start_games(context, progress, daily_limit)


def _reason_to_withdraw(context: Context, progress: Progress, competitor: int) -> Leaving | None:
    player = progress.players[competitor]
    if not player.is_member:
        return "operator"
    if player.stopped_at:
        since = max(player.stopped_at, progress.competition.started_at or context.now)
        if context.now - since >= LONGEST_STOP:
            return "stopped"
    # A game that the opponent gave up says nothing of this player, so it does not break the run.
    telling = [
        (game.ended_at, was_lost_on_time(game, seat))
        for game, seat in progress.games_of(competitor)
        if game.ended_at
        and not game.cancelled_by
        and (seat.number in game.resigned or not game.resigned or seat.auto)
    ]
    telling += ((when, True) for when in _seats_lost_by_vanishing(context, progress, competitor))
    forgiven_until = progress.competitors[competitor].reinstated_at
    lateness = [late for when, late in sorted(telling) if not forgiven_until or when > forgiven_until]
    return "vanished" if sum(lateness[-LOSSES_ON_TIME:]) == LOSSES_ON_TIME else None


def _seats_lost_by_vanishing(context: Context, progress: Progress, competitor: int) -> list[datetime]:
    """Return when seats that a bot kept for the competitor went to others. Each counts as a loss on time."""
    player_id = progress.players[competitor].id
    return [
        entry.logged_at
        for game in progress.games_left_by(competitor)
        for entry in context.find(LogEntry, game_id=game.id, kind="replacement")
        if entry.detail.get("was_kept") and entry.detail["player_id"] == player_id
    ]


def _replay_cancelled(context: Context, progress: Progress) -> None:
    """Give a fixture whose game the operator has cancelled one more game."""
    tries = Counter((each.round, competitor) for each in progress.fixtures for competitor in each.competitors)
    for fixture in list(progress.fixtures):
        game = progress.games.get(fixture.id)
        is_first_try = all(tries[fixture.round, each] == 1 for each in fixture.competitors)
        if game and game.cancelled_by == "operator" and is_first_try:
            _add_fixture(context, progress, fixture.round, fixture.competitors)


def _settle_walkovers(progress: Progress, fewest: int) -> None:
    """Take the withdrawn out of waiting fixtures. Those who are left play, or win if they are too few."""
    remaining = set(progress.remaining)
    for fixture in (each for each in progress.fixtures if each.is_waiting):
        left = [each for each in fixture.competitors if each in remaining]
        if len(left) < fewest:
            fixture.walkover_for = left
        elif left != fixture.competitors:
            fixture.competitors = left


def _pair_round(context: Context, progress: Progress, fewest: int) -> None:
    remaining, number = set(progress.remaining), progress.round + 1
    points = {row.competitor: row.points for row in progress.table if row.competitor in remaining}
    earlier = [
        tuple(each.competitors if each.walkover_for is None else each.walkover_for)
        for each in progress.fixtures
        if each.id in progress.results
    ]
    for seating in pairing.swiss_round(points, earlier, progress.competition.seats, fewest):
        fixture = _add_fixture(context, progress, number, seating)
        if len(seating) == 1:
            fixture.walkover_for = list(seating)
            reports.tell(context, Progress.load(context, progress.competition), seating[0], "bye")


def _add_fixture(context: Context, progress: Progress, number: int | None, seating: Sequence[int]) -> Fixture:
    fixture = Fixture(competition_id=progress.competition.id, round=number, competitors=list(seating))
    progress.fixtures.append(context.add(fixture))
    return fixture


def _start_games(context: Context, progress: Progress, daily_limit: int | None) -> None:
    """Start, in the order of rounds, each fixture whose players are free, while the quota has room."""
    at_once = progress.competition.at_once
    free = {
        each: at_once - len(progress.running_games(each))
        for each in progress.remaining
        if is_available(progress.players[each])
    }
    room = math.inf if daily_limit is None else outbox.room_for_new_games(context, daily_limit)
    waiting = (each for each in progress.fixtures if each.is_waiting)
    for fixture in sorted(waiting, key=lambda each: each.round or 0):
        if room > 0 and all(free.get(each, 0) > 0 for each in fixture.competitors):
            start_fixture(context, progress, fixture)
            room -= len(fixture.competitors)
            free |= {each: free[each] - 1 for each in fixture.competitors}


def _announce_champions(context: Context, progress: Progress) -> None:
    """Send the closing mail, and send it again if a corrected result has changed the champions."""
    if progress.is_played_out and progress.competition.announced != progress.champions:
        is_first = progress.competition.announced is None
        progress.competition.announced = progress.champions
        reports.tell_all(context, progress, "finished" if is_first else "corrected")
