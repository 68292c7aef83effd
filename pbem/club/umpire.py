"""The operator's acts on a running game. Each is logged in the record and told to the players."""

from datetime import timedelta

from sqlmodel import col, delete

from pbem.club import caps, clocks, lobby, offers, outbox, tickets, turns, watchers
from pbem.club.club import Club
from pbem.club.games import names_in, position_of, rules_of, seat_of, seats_of, touch
from pbem.club.logbook import log
from pbem.club.players import player_numbered
from pbem.club.starting import holder_named
from pbem.club.telling import tell_table
from pbem.errors import PbemError
from pbem.notices import Announced, Happened, Reminder
from pbem.store.tables import Game, GameStatus, News, Outbox, Seat


def check_status(game: Game, *wanted: GameStatus) -> None:
    if game.status not in (wanted or (GameStatus.ACTIVE, GameStatus.PAUSED)):
        way_out = f"; see pbem game resume {game.id}" if game.status == GameStatus.PAUSED else ""
        raise PbemError(f"Game {game.id} is {game.status}{way_out}.")


def pause(club: Club, game: Game, reason: str) -> None:
    check_status(game, GameStatus.ACTIVE)
    game.status, game.idle_at = GameStatus.PAUSED, None
    for seat in seats_of(club, game):
        clocks.freeze(game, seat, club.now)
        seat.bot_due_at = None
    log(club, game, "pause")
    tell_table(club, game, Announced(item="paused", reason=reason))


def resume(club: Club, game: Game) -> None:
    check_status(game, GameStatus.PAUSED)
    game.status = GameStatus.ACTIVE
    touch(club, game)
    log(club, game, "resume")
    tell_table(club, game, Announced(item="resumed"))
    turns.advance(club, game, position_of(game))
    for seat in seats_of(club, game):
        if seat.awaits_player:
            clocks.need_warning(game, seat)  # the pause may have turned a move away
            club.tell_seat(seat, Happened(item="your_turn"))


def extend(club: Club, game: Game, seats: list[Seat], more: timedelta, giver: Seat | None = None) -> None:
    """By a player, too, if there is a `giver`."""
    names = names_in(club, game)
    seconds = round(more.total_seconds())
    touch(club, game)
    notes = caps.for_time_notes(giver.player_id or 0, f"extend {game.id}") if giver else None
    is_news = notes is None or caps.spend(club, notes, club.now) is not None
    for seat in seats:
        clocks.extend(club, game, seat, more)
        log(club, game, "extension", seat, seconds=seconds, by=giver.number if giver else "operator")
        about = names[giver.number] if giver else ""
        news = Announced(item="extended", about=about, seat=seat.number, seconds=seconds)
        if giver and not is_news:
            club.tell_seat(giver, news)
        else:
            tell_table(club, game, news)


def cancel(club: Club, game: Game, reason: str) -> None:
    if game.status == GameStatus.WAITING:
        lobby.call_off(club, game, "cancelled")
        return
    check_status(game)
    tell_table(club, game, Announced(item="cancelled", reason=reason))
    turns.cancel(club, game, "operator")


def remind(club: Club, game: Game) -> list[Seat]:
    """Beside the usual reminders, and no warning that a timeout could rest on."""
    check_status(game, GameStatus.ACTIVE)
    due = (seat for seat in seats_of(club, game) if seat.awaits_player)
    waited_for = [seat for seat in due if not player_numbered(club, seat.player_id or 0).stopped_at]
    for seat in waited_for:
        log(club, game, "reminder", seat)
        club.tell_seat(seat, Reminder(prompt=seat.turn_prompt, last=False, by_operator=True))
    return waited_for


def replace(club: Club, game: Game, seat: Seat, name: str) -> None:
    """`name`, a player or a bot, takes the seat over with its hand, and with a fresh clock."""
    check_status(game)
    before, leaving = names_in(club, game)[seat.number], seat.player_id
    if seat.number in game.resigned:
        raise PbemError(f"{before} is out of game {game.id}, and a seat that was given up stays so.")
    player_id, bot = holder_named(club, rules_of(game), name)
    if player_id is not None and seat_of(club, game.id, player_id):
        raise PbemError(f"{name} plays in game {game.id} already.")
    offers.overtake(club, game)
    seat.player_id, seat.bot, seat.auto, seat.turns_missed, seat.news_from = player_id, bot, None, 0, None
    seat.to_move = False  # so that a turn which is due gets a clock
    seat.notes, seat.conditionals, game.is_rated = [], [], False
    if player_id is not None:
        watchers.remove(club, game.id, player_id)
    seat.prompt += 1
    after = names_in(club, game)[seat.number]
    if leaving is not None:
        _forget_mail(club, game, leaving)
        club.tell(
            leaving, Announced(item="unseated", about=f"{rules_of(game).title} #{game.id}", other=after)
        )
    log(club, game, "replacement", seat, before=before, now=after)
    touch(club, game)
    tell_table(club, game, Announced(item="replaced", about=before, seat=seat.number))
    turns.advance(club, game, position_of(game))


def _forget_mail(club: Club, game: Game, player_id: int) -> None:
    club.session.change_all(
        delete(News).where(col(News.player_id) == player_id, col(News.game_id) == game.id)
    )
    for entry in club.session.find(Outbox, player_id=player_id, game_id=game.id):
        tickets.retire(club, [entry.code])
        outbox.drop(entry, "the player was replaced")
