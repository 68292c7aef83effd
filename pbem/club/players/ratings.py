"""Rate the players of each kind of game by openskill's Bradley-Terry model."""

from openskill.models import BradleyTerryFull
from sqlmodel import col, func, select

from pbem.club.context import Context
from pbem.club.play.queries import seats_of
from pbem.games.position import Position
from pbem.notices import Ranked
from pbem.store.tables import Game, Membership, Player, Rating

_FIRST_MU, _FIRST_POINTS, _POINTS_A_MU = 25.0, 1500, 40
_PROVISIONAL_GAMES = 5
_IS_LISTED = col(Player.membership) != Membership.DELETED


def points(mu: float) -> int:
    """Return a rating on the scale of chess. The uncertainty is left out, or a loss could raise it."""
    return round(_FIRST_POINTS + _POINTS_A_MU * (mu - _FIRST_MU))


def rate(context: Context, game: Game, position: Position) -> None:
    """Update the ratings after a game. A player who never moved is left out, unless all others resigned."""
    if not game.is_rated or (outcome := position.outcome) is None:
        return
    seats = [
        seat
        for seat in seats_of(context, game)
        if seat.news_from is not None or (position.abandoned and seat.number in outcome.winners)
    ]
    if len(seats) < 2:
        return
    # openskill's default model, Plackett-Luce, gives third place as much as a shared first.
    model = BradleyTerryFull(mu=_FIRST_MU)
    ratings = [
        context.session.get(Rating, (game.rules, seat.player_id))
        or Rating(rules=game.rules, player_id=seat.player_id or 0, mu=model.mu, sigma=model.sigma)
        for seat in seats
    ]
    teams = [[model.rating(rating.mu, rating.sigma)] for rating in ratings]
    rated = model.rate(teams, ranks=[float(outcome.ranks[seat.number]) for seat in seats])
    for seat, rating, (new,) in zip(seats, ratings, rated, strict=True):
        seat.rating_before, seat.rating_after = points(rating.mu), points(new.mu)
        rating.mu, rating.sigma = new.mu, new.sigma
        rating.games += 1
        rating.wins += seat.number in outcome.winners
        context.add(rating)


def ranking(context: Context, rules: str, most: int | None = None) -> list[Ranked]:
    """Return the rated players, the best first. Equal ratings share a place."""
    rated = select(Rating, Player.name).join(Player).where(Rating.rules == rules, _IS_LISTED)
    rows: list[Ranked] = []
    for rating, name in context.session.exec(
        rated.order_by(col(Rating.mu).desc(), Player.name_key).limit(most)
    ).all():
        is_level = bool(rows) and rows[-1].rating == points(rating.mu)
        rows.append(_ranked(rating, name, rows[-1].place if is_level else len(rows) + 1))
    return rows


def place_of(context: Context, rules: str, player: Player) -> Ranked | None:
    """Return the player's row of the ranking, or None if they are not rated."""
    if (rating := context.session.get(Rating, (rules, player.id))) is None:
        return None
    next_point = _FIRST_MU + (points(rating.mu) + 0.5 - _FIRST_POINTS) / _POINTS_A_MU
    return _ranked(rating, player.name, 1 + count_rated(context, rules, above=next_point))


def count_rated(context: Context, rules: str, above: float | None = None) -> int:
    rated = select(func.count()).select_from(Rating).join(Player).where(Rating.rules == rules, _IS_LISTED)
    return context.session.exec(rated if above is None else rated.where(Rating.mu > above)).one()


def _ranked(rating: Rating, name: str, place: int) -> Ranked:
    return Ranked(
        place=place,
        name=name,
        rating=points(rating.mu),
        games=rating.games,
        wins=rating.wins,
        is_provisional=rating.games < _PROVISIONAL_GAMES,
    )
