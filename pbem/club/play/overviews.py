"""List games and players, as far as one player may know them."""

from collections.abc import Iterable

from sqlmodel import col, select

from pbem.club.context import Context
from pbem.club.play import lobby, watchers
from pbem.club.play.create import reserve_seconds
from pbem.club.play.queries import entrants_of, name_of, rules_of, running_games, waiting_games
from pbem.club.players import preferences, ratings
from pbem.club.players.accounts import addresses_of, get_player
from pbem.club.substitutes.vacancies import games_in_lobby
from pbem.games.options import COMMON
from pbem.notices import Account, Listed, Overview, Standings, Waiting
from pbem.store.tables import Game, GameStatus, Player, Seat

MOST_LISTED = 30


def describe_waiting(context: Context, game: Game, reader_id: int | None) -> Waiting:
    """Describe a game that has not begun. A `reader_id` of None stands for the operator."""
    entrants = entrants_of(context, game)
    mine = next((each for each in entrants if reader_id and each.player_id == reader_id), None)
    invited = [each for each in entrants if not each.has_joined and each is not mine]
    is_challenged = mine is not None and not mine.has_joined and game.rematch_of is None
    host = addresses_of(context, get_player(context, entrants[0].player_id or 0)) if is_challenged else []
    decliner = lobby.decliner_of(context, game)
    return Waiting(
        game=game.id,
        rules=game.rules,
        seats=game.seats,
        joined=tuple(name_of(context, each) for each in entrants if each.has_joined),
        invited=tuple(lobby.known_as(context, game, each, reader_id) for each in invited),
        reader="outside" if mine is None else "joined" if mine.has_joined else "invited",
        is_open=game.is_open,
        is_rematch=game.rematch_of is not None,
        expires_at=game.expires_at,
        pace_seconds=game.pace_seconds,
        reserve_seconds=reserve_seconds(game),
        timeout=game.timeout,
        is_rated=game.is_rated,
        is_public=game.is_public,
        options=tuple(
            f"{key}={_as_typed(value)}" for key, value in game.options.items() if key not in COMMON
        ),
        host_address=host[0].address if host and game.expires_at else "",
        reopens_until=decliner.may_accept_until if decliner else None,
    )


def _as_typed(value: object) -> str:
    """Return an option's value as a player would write it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def games_listed(context: Context, player: Player) -> list[Listed]:
    """Return the player's running games. Those in which they are to move come first, by deadline."""
    listed = (_listed(context, game, mine) for game, mine in running_games(context, player))
    return sorted(
        listed, key=lambda each: (not each.my_turn, not each.deadline, each.deadline or context.now)
    )


def other_games(context: Context, player: Player) -> Overview:
    """Return the games that the player is waiting to begin, or watches."""
    waiting = [game for game, _ in waiting_games(context, player)]
    return _overview(context, player, waiting[:MOST_LISTED], watchers.games_watched(context, player))


def lobby_for(context: Context, player: Player) -> Overview:
    """Return the newest open games, public games that are running, and games that seek a substitute."""
    games = select(Game).order_by(col(Game.id).desc()).limit(MOST_LISTED)
    waiting = context.session.exec(games.where(Game.status == GameStatus.WAITING, col(Game.is_open))).all()
    running = context.session.exec(games.where(Game.status == GameStatus.ACTIVE, col(Game.is_public))).all()
    vacant = (_listed(context, game, None) for game in games_in_lobby(context, player)[:MOST_LISTED])
    return _overview(context, player, waiting, running).changed(vacant=tuple(vacant))


def standings_for(context: Context, player: Player, rules: str) -> Standings:
    """Return the top of the ranking, and the player's own row wherever they stand."""
    rows = ratings.ranking(context, rules, MOST_LISTED)
    if all(row.name != player.name for row in rows) and (own := ratings.place_of(context, rules, player)):
        rows.append(own)
    return Standings(rules=rules, rows=tuple(rows), players=ratings.count_rated(context, rules))


def account_of(context: Context, player: Player) -> Account:
    return Account(
        addresses=tuple(row.address for row in addresses_of(context, player)),
        settings=tuple(
            (preferences.values_of(context, player) | {"language": context.language_of(player)}).items()
        ),
    )


def _overview(context: Context, player: Player, waiting: Iterable[Game], running: Iterable[Game]) -> Overview:
    return Overview(
        waiting=tuple(describe_waiting(context, game, player.id) for game in waiting),
        running=tuple(_listed(context, game, None) for game in running),
    )


def _listed(context: Context, game: Game, mine: Seat | None) -> Listed:
    others = [seat for seat in game.seat_rows if seat is not mine]
    return Listed(
        game=game.id,
        title=rules_of(game).title,
        opponents=tuple(name_of(context, seat) for seat in others),
        waiting_for=tuple(name_of(context, seat) for seat in others if seat.to_move),
        my_turn=mine is not None and mine.to_move and game.status == GameStatus.ACTIVE,
        is_paused=game.status == GameStatus.PAUSED,
        deadline=mine.deadline if mine else None,
    )
