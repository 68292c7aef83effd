"""Find the seats that are on offer, and say who may take one."""

from sqlmodel import col, delete, select

from pbem.club.context import Context
from pbem.club.players.names import key_of
from pbem.store.tables import Auto, Game, GameStatus, LogEntry, Player, Seat, Vacancy


def vacancies_in(context: Context, game: Game) -> list[Vacancy]:
    """Return the offers of this game's seats that can still be taken."""
    found = [] if game.ended_at else context.find(Vacancy, game_id=game.id)
    return [each for each in found if _is_open(context, each, game.seat_rows[each.seat])]


def offered_to(context: Context, game: Game, player_id: int | None) -> Vacancy | None:
    """Return the seat that is offered to this player or, for None, the first that is in the lobby."""
    return next((each for each in vacancies_in(context, game) if each.player_id == player_id), None)


def games_in_lobby(context: Context, player: Player) -> list[Game]:
    """Return the games with a seat in the lobby that the player may take, the newest first."""
    ids = context.session.exec(select(Vacancy.game_id).where(col(Vacancy.player_id).is_(None))).all()
    games = (context.session.get_one(Game, each) for each in sorted(set(ids), reverse=True))
    return [
        game
        for game in games
        if game.status == GameStatus.ACTIVE
        and (vacancy := offered_to(context, game, None))
        and not knows_another_hand(context, game, vacancy.seat, player)
    ]


def knows_another_hand(context: Context, game: Game, seat: int, player: Player) -> bool:
    """Return whether the player holds a seat of the game, or may have seen more of it than this one."""
    if any(each.player_id == player.id for each in game.seat_rows):
        return True
    entries = context.find(LogEntry, game_id=game.id)
    held = {each.seat for each in entries if each.kind == "replacement" and _was_left_by(each, player)}
    # Before a game was reopened, its result showed all hands to its players, or in a public game to anybody.
    was_revealed = any(each.kind == "reopening" and each.detail.get("revealed") for each in entries)
    return bool(held - {seat} or (was_revealed and (held or game.is_public)))


def close(context: Context, game: Game, seat: Seat | None = None) -> None:
    """End the offer of this seat, or of all the game's seats."""
    offers = delete(Vacancy).where(col(Vacancy.game_id) == game.id)
    context.session.exec(offers.where(col(Vacancy.seat) == seat.number) if seat else offers)


def _is_open(context: Context, vacancy: Vacancy, seat: Seat) -> bool:
    if vacancy.expires_at is None:
        return seat.auto == Auto.KEPT
    return not seat.bot and vacancy.expires_at > context.arrival


def _was_left_by(entry: LogEntry, player: Player) -> bool:
    if "player_id" in entry.detail:
        return bool(entry.detail["player_id"] == player.id)
    return key_of(entry.detail["before"]) == player.name_key  # The first release logged only the name.
