"""Let the operator step into a running game. Each act is logged in the record and told to the players."""

from datetime import timedelta

from pbem.club import rate_limits
from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.notify import tell_players
from pbem.club.play import lobby, moves
from pbem.club.play.create import holder_named
from pbem.club.play.game_log import log
from pbem.club.play.queries import (
    name_of,
    names_in,
    position_of,
    require_rules,
    rules_of,
    seat_of,
    touch,
)
from pbem.club.players.accounts import get_player
from pbem.club.substitutes.handover import hand_over
from pbem.errors import PbemError
from pbem.notices import ClubNews, Happened, Reminder
from pbem.store.tables import Game, GameStatus, Seat
from pbem.store.tables.games import RUNNING


def check_status(game: Game, *wanted: GameStatus) -> None:
    """Raise `PbemError` unless the game has one of these statuses, by default active or paused."""
    if game.status not in (wanted or RUNNING):
        way_out = f"; see pbem game resume {game.id}" if game.status == GameStatus.PAUSED else ""
        raise PbemError(f"Game {game.id} is {game.status}{way_out}.")


def pause(context: Context, game: Game, reason: str | None) -> None:
    """Freeze the game for the operator's reason, or with None because its rules are missing."""
    check_status(game, GameStatus.ACTIVE)
    game.status, game.idle_at = GameStatus.PAUSED, None
    for seat in game.seat_rows:
        clock.freeze(game, seat, context.now)
        seat.bot_due_at = None
    log(context, game, "pause")
    news = ClubNews(item="rules_missing") if reason is None else ClubNews(item="paused", reason=reason)
    tell_players(context, game, news)


def resume(context: Context, game: Game) -> None:
    check_status(game, GameStatus.PAUSED)
    require_rules(game)
    game.status, game.rules_missed_at = GameStatus.ACTIVE, None
    touch(context, game)
    log(context, game, "resume")
    tell_players(context, game, ClubNews(item="resumed"))
    moves.advance(context, game, position_of(game))
    for seat in game.seat_rows:
        if seat.awaits_player:
            clock.require_new_warning(game, seat)  # A move may have been refused during the pause.
            context.tell_seat(seat, Happened(item="your_turn"))


def extend(
    context: Context, game: Game, seats: list[Seat], more: timedelta, giver: Seat | None = None
) -> None:
    """Give the seats more time. `giver` is the player who grants it, or None for the operator."""
    names = names_in(context, game)
    seconds = round(more.total_seconds())
    touch(context, game)
    notes = rate_limits.news_for_opponents(giver.player_id or 0, f"extend {game.id}") if giver else None
    is_news = notes is None or rate_limits.spend(context, notes, context.now) is not None
    for seat in seats:
        clock.extend(context, game, seat, more)
        log(context, game, "extension", seat, seconds=seconds, by=giver.number if giver else "operator")
        about = names[giver.number] if giver else ""
        news = ClubNews(item="extended", about=about, seat=seat.number, seconds=seconds)
        if giver and not is_news:
            context.tell_seat(giver, news)
        else:
            tell_players(context, game, news)


def cancel(context: Context, game: Game, reason: str) -> None:
    if game.status == GameStatus.WAITING:
        lobby.call_off(context, game, "cancelled")
        return
    check_status(game)
    tell_players(context, game, ClubNews(item="cancelled", reason=reason))
    moves.cancel(context, game, "operator")


def remind(context: Context, game: Game) -> list[Seat]:
    """Send an extra reminder to each player who is to move, and return their seats. It is no warning."""
    check_status(game, GameStatus.ACTIVE)
    due = (seat for seat in game.seat_rows if seat.awaits_player)
    waited_for = [seat for seat in due if not get_player(context, seat.player_id or 0).stopped_at]
    for seat in waited_for:
        log(context, game, "reminder", seat)
        context.tell_seat(seat, Reminder(prompt=seat.turn_prompt, last=False, by_operator=True))
    return waited_for


def replace(context: Context, game: Game, seat: Seat, name: str) -> None:
    """Give the seat, with its hand and a fresh clock, to the player or bot called `name`."""
    check_status(game)
    before, leaving = name_of(context, seat), seat.player_id
    if seat.number in game.resigned:
        raise PbemError(f"{before} is out of game {game.id}, and a seat that was given up stays so.")
    holder = holder_named(context, rules_of(game), name)
    if holder.player_id is not None and seat_of(context, game.id, holder.player_id):
        raise PbemError(f"{name} plays in game {game.id} already.")
    game.is_rated = False
    hand_over(context, game, seat, holder)
    if leaving is not None:
        title = f"{rules_of(game).title} #{game.id}"
        context.tell(leaving, ClubNews(item="unseated", about=title, other=name_of(context, seat)))
    tell_players(context, game, ClubNews(item="replaced", about=before, seat=seat.number))
