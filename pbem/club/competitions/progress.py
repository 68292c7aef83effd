"""Read how far a competition has come. Every result is computed from its game."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

from sqlalchemy.orm import selectinload
from sqlmodel import col, select

from pbem.club.competitions import scoring
from pbem.club.competitions.scoring import FixtureResult, Standing
from pbem.club.context import Context
from pbem.club.play.queries import places_in
from pbem.store.tables import (
    Auto,
    Competition,
    CompetitionStatus,
    Competitor,
    Fixture,
    Format,
    Game,
    GameStatus,
    Player,
    Seat,
)
from pbem.store.tables.games import RUNNING

REACH = 3
"""A player on a ladder may challenge so many rungs up."""


@dataclass(frozen=True)
class Progress:
    """A competition with all its rows, as they were when it was loaded."""

    competition: Competition
    competitors: dict[int, Competitor]
    players: dict[int, Player]
    """The key is the competitor's id."""
    fixtures: list[Fixture]
    games: dict[int, Game]
    """The key is the fixture's id."""

    @classmethod
    def load(cls, context: Context, competition: Competition) -> Self:
        people = select(Competitor, Player).join(Player).where(Competitor.competition_id == competition.id)
        rows = sorted(context.session.exec(people).all(), key=lambda row: row[0].id)
        games = select(Fixture.id, Game).join(Game).where(col(Fixture.competition_id) == competition.id)
        with_seats = games.options(selectinload(Game.seat_rows))  # type: ignore[arg-type]
        return cls(
            competition,
            {competitor.id: competitor for competitor, _ in rows},
            {competitor.id: player for competitor, player in rows},
            context.find(Fixture, competition_id=competition.id),
            dict(context.session.exec(with_seats).all()),
        )

    @property
    def remaining(self) -> list[int]:
        return [each.id for each in self.competitors.values() if not each.withdrawn_at]

    @property
    def round(self) -> int:
        """Return the latest round that has been paired."""
        return max((each.round or 0 for each in self.fixtures), default=0)

    @property
    def is_played_out(self) -> bool:
        """Return whether no fixture waits and no game runs."""
        is_running = any(game.status in RUNNING for game in self.games.values())
        return not is_running and not any(each.is_waiting for each in self.fixtures)

    def games_of(self, competitor: int) -> list[tuple[Game, Seat]]:
        """Return the competitor's games with their seat, except where that went to somebody else."""
        theirs = (each for each in self.fixtures if competitor in each.competitors and each.id in self.games)
        return [(self.games[each.id], seat) for each in theirs if (seat := self._seat(each, competitor))]

    def games_left_by(self, competitor: int) -> list[Game]:
        """Return the competitor's games in which their seat went to somebody else."""
        theirs = (each for each in self.fixtures if competitor in each.competitors and each.id in self.games)
        return [self.games[each.id] for each in theirs if not self._seat(each, competitor)]

    def running_games(self, competitor: int) -> list[tuple[Game, Seat]]:
        """Return the games that the competitor still plays in."""
        return [
            (game, seat)
            for game, seat in self.games_of(competitor)
            if game.status in RUNNING and not seat.bot
        ]

    @cached_property
    def results(self) -> dict[int, FixtureResult]:
        """The results by their fixtures' ids. A game that runs or was cancelled has none."""
        return {each.id: result for each in self.fixtures if (result := self._result(each))}

    @cached_property
    def table(self) -> list[Standing]:
        withdrawn = self.competitors.keys() - self.remaining
        table = scoring.standings(list(self.competitors), list(self.results.values()), withdrawn)
        if self.competition.format != Format.LADDER:
            return table
        rows = {row.competitor: row for row in table}
        ladder = [
            each for each in scoring.rungs(list(self.competitors), self._wins()) if each not in withdrawn
        ]
        return [rows[each]._replace(rank=rung) for rung, each in enumerate(ladder, 1)]

    @property
    def champions(self) -> list[int]:
        if self.competition.status != CompetitionStatus.FINISHED:
            return []
        first = [row.competitor for row in self.table if row.rank == 1]
        return [each for each in first if not self.competitors[each].withdrawn_at]

    def within_reach(self, competitor: int) -> list[int]:
        """Return those whom the competitor may challenge on a ladder, from the top."""
        ladder = [row.competitor for row in self.table]
        return ladder[: ladder.index(competitor)][-REACH:]

    def _seat(self, fixture: Fixture, competitor: int) -> Seat | None:
        seat = self.games[fixture.id].seat_rows[fixture.competitors.index(competitor)]
        return seat if seat.player_id == self.competitors[competitor].player_id else None

    def _result(self, fixture: Fixture) -> FixtureResult | None:
        if (winners := fixture.walkover_for) is not None:
            return FixtureResult(
                {each: Fraction(each in winners) for each in fixture.competitors}, is_played=False
            )
        game = self.games.get(fixture.id)
        if game is None or game.status != GameStatus.FINISHED:
            return None
        places, forfeited = {}, []
        for each, place in zip(fixture.competitors, places_in(game), strict=True):
            if (seat := self._seat(fixture, each)) is None or seat.auto == Auto.KEPT:
                forfeited.append(each)
            places[each] = game.seats + 1 if each in forfeited else place
        return FixtureResult(scoring.points_by_place(places) | dict.fromkeys(forfeited, Fraction()))

    def _wins(self) -> list[tuple[int, int]]:
        """Return all that has moved a ladder, in the order of time, each as a winner and a loser."""
        wins = [tuple(each) for each in self.competition.overtakings]
        for fixture_id, (points, _) in self.results.items():
            loser, winner = sorted(points, key=points.__getitem__)
            if points[winner] > points[loser] and (ended_at := self.games[fixture_id].ended_at):
                wins.append((ended_at.timestamp(), winner, loser))
        return [(winner, loser) for _, winner, loser in sorted(wins, key=lambda each: each[0])]
