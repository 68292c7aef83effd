"""Read from the database what the pages may show. Nothing else of the club reaches them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import selectinload
from sqlmodel import col, select

from pbem.club.context import Context
from pbem.club.play.queries import lacks_rules, rules_of
from pbem.club.players.ratings import ranking
from pbem.games.missing import rules_or_stand_in
from pbem.games.registry import rules_names
from pbem.i18n import _
from pbem.notices import Ranked
from pbem.operate.publish.competitions import CompetitionPage, competition_pages
from pbem.store.tables import Game, GameStatus, Membership, Seat

RatingChanges = tuple[tuple[int, int, int], ...]


@dataclass(frozen=True)
class FinishedGame:
    """This is a finished public game. Its replay is written again whenever any of this changes."""

    game: int
    rules: str
    title: str
    players: list[str]
    winners: list[int]
    ended_at: datetime
    steps: int
    ratings: RatingChanges
    """Each entry is a rated seat, its old rating and its new one."""
    has_replay: bool


@dataclass(frozen=True)
class Contents:
    ratings: dict[str, list[Ranked]]
    """Each kind of game that has rated players is here by its title."""
    results: Sequence[FinishedGame]
    """The latest is first."""
    competitions: Sequence[CompetitionPage]


def contents_of(context: Context) -> Contents:
    ratings = {rules_or_stand_in(name).title: ranking(context, name) for name in rules_names()}
    rated = {title: rows for title, rows in ratings.items() if rows}
    return Contents(rated, _results(context), competition_pages(context))


def public_name(seat: Seat) -> str:
    """Return the name of a seat's holder. A deleted player's stays in the club's records, but not here."""
    if seat.player is None:
        return str(seat.bot)
    if seat.player.membership == Membership.DELETED:
        return _("Anonymous %(number)s") % {"number": seat.number + 1}
    return seat.player.name


def _results(context: Context) -> list[FinishedGame]:
    # The operator can give two games the same seed. The replay of one would then show the other's draws.
    unended = select(Game.rules, Game.seed).where(col(Game.ended_at).is_(None))
    secret = {(rules, seed) for rules, seed in context.session.exec(unended)}
    finished = (
        select(Game)
        .where(Game.status == GameStatus.FINISHED, col(Game.is_public))
        .options(selectinload(Game.seat_rows).joinedload(Seat.player))  # type: ignore[arg-type]
        .order_by(col(Game.ended_at).desc(), col(Game.id).desc())
    )
    return [
        FinishedGame(
            game=game.id,
            rules=game.rules,
            title=rules_of(game).title,
            players=[public_name(seat) for seat in game.seat_rows],
            winners=game.winners,
            ended_at=game.ended_at or game.created_at,
            steps=game.steps,
            ratings=game.rating_changes,
            has_replay=not lacks_rules(game) and (game.rules, game.seed) not in secret,
        )
        for game in context.session.exec(finished)
    ]
