"""Find stored games and their seats."""

from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import bindparam
from sqlalchemy.orm import joinedload
from sqlmodel import col, select

from pbem.club.context import Context
from pbem.club.players.accounts import get_player
from pbem.club.substitutes.vacancies import offered_to
from pbem.errors import PbemError
from pbem.games.missing import MissingRules, StoredState, is_missing, rules_or_stand_in
from pbem.games.options import read_options
from pbem.games.position import Position
from pbem.games.registry import RulesUnavailable
from pbem.games.rules import AnyRules
from pbem.games.turns import PICK
from pbem.store.tables import Entrant, Game, GameStatus, Player, Seat, Step
from pbem.store.tables.games import RUNNING

IDLE_LIMIT = timedelta(days=90)
IDLE_WARNING = timedelta(days=7)

_WITH_PLAYERS = [joinedload(Game.seat_rows).joinedload(Seat.player)]  # type: ignore[arg-type]
_STEPS = (
    select(Step)
    .where(Step.game_id == bindparam("game_id"), Step.number >= bindparam("first"))
    .order_by(col(Step.number))
)


def find_game(context: Context, game_id: int | None) -> Game | None:
    """Return a game, loaded in one query with its seats and their players."""
    return context.session.get(Game, game_id, options=_WITH_PLAYERS) if game_id else None


def get_game(context: Context, game_id: int) -> Game:
    if game := find_game(context, game_id):
        return game
    raise PbemError(f"There is no game {game_id}; see pbem game list.")


def all_games(
    context: Context,
    status: str | None = None,
    *,
    rules: str | None = None,
    competition_id: int | None = None,
    players: Sequence[Player] = (),
) -> Sequence[Game]:
    """Return the games that fit all that is given. In a game that has not begun, the invited count too."""
    wanted = {"status": status, "rules": rules, "competition_id": competition_id}
    games = select(Game).filter_by(**{key: value for key, value in wanted.items() if value})
    for player in players:
        seated = select(Seat.game_id).where(Seat.player_id == player.id)
        entered = select(Entrant.game_id).where(Entrant.player_id == player.id)
        is_entrant = col(Game.started_at).is_(None) & col(Game.id).in_(entered)
        games = games.where(col(Game.id).in_(seated) | is_entrant)
    return context.session.exec(games.order_by(col(Game.id))).all()


def ids_of_players_of(context: Context, rules: str) -> set[int | None]:
    """Return the ids of all who have had a seat in a game of this kind."""
    return set(context.session.exec(select(Seat.player_id).join(Game).where(Game.rules == rules).distinct()))


def rules_of(game: Game) -> AnyRules:
    return rules_or_stand_in(game.rules, game.rules_version)


def lacks_rules(game: Game) -> bool:
    """Return whether the game's plug-in is missing, so that `rules_of` gives only a stand-in."""
    return is_missing(game.rules, game.rules_version)


def require_rules(game: Game) -> None:
    if lacks_rules(game):
        raise RulesUnavailable(game.rules)


def position_of(game: Game) -> Position:
    rules = rules_of(game)
    return Position(
        rules,
        game.seed,
        game.seats,
        _unread_state(game) if isinstance(rules, MissingRules) else _state_in(rules, game.state),
        game.steps,
        tuple(game.resigned),
        tuple(game.timed_out),
        game.cancelled_by,
        game.draw_agreed,
    )


def places_in(game: Game) -> tuple[int, ...]:
    """Return each seat's place in a finished game. One of two says it without the cost of its state."""
    if game.seats > 2 and (outcome := position_of(game).outcome):
        return outcome.ranks
    return tuple(1 if seat in game.winners else 2 for seat in range(game.seats))


def position_after(game: Game, steps: Sequence[Step]) -> Position:
    """Replay the game's first steps from its seed."""
    rules = rules_of(game)
    position = Position.start(rules, read_options(rules, game.options).own, game.seats, game.seed)
    for step in steps:
        for event in (each for each in step.events if each["kind"] == PICK):
            position = position.pick(step.seat, event["facts"]["text"]) or position
        position, _ = position.play(step.seat, step.step)
    return position


def _unread_state(game: Game) -> StoredState:
    return StoredState(
        json_text=game.state,
        seats=game.seats,
        to_move=tuple(seat.number for seat in game.seat_rows if seat.to_move),
        winners=tuple(game.winners) if game.status == GameStatus.FINISHED else None,
    )


@lru_cache(maxsize=8)
def _state_in(rules: AnyRules, stored: str) -> Any:
    """Parse a stored state. One move asks for it a dozen times, and states are immutable."""
    return rules.state_type.model_validate_json(stored)


def touch(context: Context, game: Game) -> None:
    """Record that somebody still wants the game, which puts off its cancellation for inactivity."""
    if game.status == GameStatus.ACTIVE:
        game.idle_at, game.is_idle = context.now + IDLE_LIMIT - IDLE_WARNING, False


def steps_of(context: Context, game: Game, first: int = 0) -> Sequence[Step]:
    return context.session.exec(_STEPS, params={"game_id": game.id, "first": first}).all()


def seat_of(context: Context, game_id: int | None, player_id: int) -> Seat | None:
    """Return the player's seat in a game. It looks among the game's few seats, not the player's many."""
    seats = game.seat_rows if (game := find_game(context, game_id)) else ()
    return next((seat for seat in seats if seat.player_id == player_id), None)


def seat_held_by(context: Context, game: Game, player: Player) -> Seat:
    if seat := seat_of(context, game.id, player.id):
        return seat
    raise PbemError(f"{player.name} does not play in game {game.id}.")


def entrants_of(context: Context, game: Game) -> Sequence[Entrant]:
    return context.find(Entrant, game_id=game.id)


def entrant_of(context: Context, game: Game, player_id: int) -> Entrant | None:
    return next((each for each in entrants_of(context, game) if each.player_id == player_id), None)


def is_invited(context: Context, game_id: int, player_id: int) -> bool:
    """Return whether the player has an invitation to the game that they can still accept."""
    game = get_game(context, game_id)
    entrant = entrant_of(context, game, player_id) if game.status == GameStatus.WAITING else None
    return entrant is not None and not entrant.has_joined


def may_know(context: Context, game_id: int | None, player_id: int) -> bool:
    """Return whether the player has a part in the game, or may watch, join or take over in it."""
    game = find_game(context, game_id)
    if game is None:
        return False
    if game.started_at is None:
        return game.is_open or entrant_of(context, game, player_id) is not None
    return bool(
        game.is_public or seat_of(context, game.id, player_id) or offered_to(context, game, player_id)
    )


def name_of(context: Context, holder: Seat | Entrant) -> str:
    return str(holder.bot) if holder.player_id is None else get_player(context, holder.player_id).name


def names_in(context: Context, game: Game) -> list[str]:
    return [name_of(context, seat) for seat in game.seat_rows]


def running_games(context: Context, player: Player) -> Sequence[tuple[Game, Seat]]:
    """Return the games that the player still plays in, each with their seat, the oldest first."""
    mine = select(Game, Seat).join(Seat).where(Seat.player_id == player.id, col(Seat.bot).is_(None))
    mine = mine.where(col(Game.status).in_(RUNNING))
    return context.session.exec(mine.order_by(col(Game.id))).all()


def ended_games(context: Context, player: Player, most: int) -> Sequence[Game]:
    """Return the player's ended games, the latest first."""
    mine = select(Game).join(Seat).where(Seat.player_id == player.id, col(Game.ended_at).is_not(None))
    return context.session.exec(mine.order_by(col(Game.ended_at).desc()).limit(most)).all()


def waiting_games(context: Context, player: Player) -> Sequence[tuple[Game, Entrant]]:
    """Return the games that the player has joined or is invited to, and that have not begun."""
    mine = select(Game, Entrant).join(Entrant).where(Entrant.player_id == player.id)
    return context.session.exec(mine.where(Game.status == GameStatus.WAITING).order_by(col(Game.id))).all()
