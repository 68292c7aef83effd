"""Rate the players of each kind of game by openskill's Bradley-Terry model."""

from collections.abc import Sequence
from itertools import zip_longest

from openskill.models import BradleyTerryFull
from sqlalchemy.orm import selectinload
from sqlmodel import col, func, select

from pbem.club.context import Context
from pbem.club.play.queries import places_in
from pbem.games.position import Position
from pbem.notices import Happened, Ranked
from pbem.store.tables import Auto, Game, GameStatus, LogEntry, Membership, Player, Rating, Seat

_FIRST_MU, _FIRST_POINTS, _POINTS_A_MU = 25.0, 1500, 40
_PROVISIONAL_GAMES = 5
_IS_LISTED = (col(Player.membership) != Membership.DELETED) & col(Player.retired_at).is_(None)
# openskill's default model, Plackett-Luce, gives third place as much as a shared first.
_MODEL = BradleyTerryFull(mu=_FIRST_MU)


def points(mu: float) -> int:
    """Return a rating on the scale of chess. The uncertainty is left out, or a loss could raise it."""
    return round(_FIRST_POINTS + _POINTS_A_MU * (mu - _FIRST_MU))


def rate(context: Context, game: Game, position: Position) -> None:
    """Update the ratings after a game. A player who never moved is left out, unless all others resigned.

    One who left their seat to a substitute takes the last place, and the substitute is not rated.
    """
    if not game.is_rated or (outcome := position.outcome) is None:
        return
    if _is_left_to_bots(game, position):
        game.is_rated = False
        for seat in game.seat_rows:
            context.tell_seat(seat, Happened(item="abandoned"))
        return
    leavers = leavers_of(context, game)
    seats = [
        seat
        for seat in game.seat_rows
        if seat.number not in leavers
        and (seat.news_from is not None or (position.abandoned and seat.number in outcome.winners))
    ]
    if not seats or len(seats) + len(leavers) < 2:
        return
    players = [*(seat.player_id or 0 for seat in seats), *leavers.values()]
    ratings = [
        context.session.get(Rating, (game.rules, each)) or _first_rating(game, each) for each in players
    ]
    _update(game, seats, ratings, outcome.ranks)
    context.session.add_all(ratings)
    context.session.flush()


def take_back(context: Context, game: Game) -> bool:
    """Rate all other games of this kind again, in the order of their ends. Return False if it was unrated."""
    if not _rated_seats(game):
        return False
    for seat in game.seat_rows:
        seat.rating_before = seat.rating_after = None
    for rating in context.find(Rating, rules=game.rules):
        context.delete(rating)
    rated = (
        select(Game)
        .where(Game.status == GameStatus.FINISHED, Game.rules == game.rules, col(Game.is_rated))
        .options(selectinload(Game.seat_rows))  # type: ignore[arg-type]
        .order_by(col(Game.ended_at), col(Game.id))
    )
    ratings: dict[int, Rating] = {}
    replacements = select(LogEntry.game_id).where(LogEntry.kind == "replacement")
    with_substitutes = set(context.session.exec(replacements))
    for each in context.session.exec(rated).all():
        if seats := _rated_seats(each):
            leavers = leavers_of(context, each) if each.id in with_substitutes else {}
            players = [*(seat.player_id or 0 for seat in seats), *leavers.values()]
            theirs = [ratings.setdefault(player, _first_rating(each, player)) for player in players]
            _update(each, seats, theirs, places_in(each))
    context.session.add_all(ratings.values())
    return True


def leavers_of(context: Context, game: Game) -> dict[int, int]:
    """Return, by seat, the players who began a rated game and whose seat a substitute now holds."""
    first: dict[int, int] = {}
    for entry in context.find(LogEntry, game_id=game.id, kind="replacement"):
        first.setdefault(entry.seat or 0, entry.detail["player_id"])
    return {seat: player for seat, player in first.items() if game.seat_rows[seat].player_id != player}


def _is_left_to_bots(game: Game, position: Position) -> bool:
    """Return whether nobody was left at the table. A turn or two count only if the bots ended the game."""
    playing = (seat for seat in game.seat_rows if seat.number not in position.resigned)
    is_played_out = not (position.abandoned or position.draw_agreed)
    return all(seat.auto == Auto.KEPT or (is_played_out and seat.turns_missed) for seat in playing)


def _rated_seats(game: Game) -> list[Seat]:
    return [seat for seat in game.seat_rows if seat.rating_after is not None]


def _first_rating(game: Game, player_id: int) -> Rating:
    return Rating(rules=game.rules, player_id=player_id, mu=_MODEL.mu, sigma=_MODEL.sigma)


def _update(game: Game, seats: Sequence[Seat], ratings: Sequence[Rating], places: Sequence[int]) -> None:
    """Change the seats' ratings. Any further ones are those of players who left, and share the last place."""
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    ranks = [*(places[seat.number] for seat in seats), *[game.seats + 1] * (len(ratings) - len(seats))]
    rated = _MODEL.rate(teams, ranks=[float(each) for each in ranks])
    for seat, rating, (new,) in zip_longest(seats, ratings, rated):
        if seat:
            seat.rating_before, seat.rating_after = points(rating.mu), points(new.mu)
            rating.wins += seat.number in game.winners
        rating.mu, rating.sigma = new.mu, new.sigma
        rating.games += 1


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
