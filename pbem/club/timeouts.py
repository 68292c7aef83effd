"""When a late player has had every chance, and what then becomes of their seat."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import col, select

from pbem.club import clocks, reminders, turns
from pbem.club.club import Club
from pbem.club.games import game_numbered, position_of, seats_of
from pbem.club.logbook import log
from pbem.club.messages import any_waiting_for
from pbem.club.outbox import has_unsent_mail
from pbem.club.players import addresses_of, player_numbered
from pbem.club.uptime import installation
from pbem.notices import Announced
from pbem.store.tables import Auto, Game, Message, MessageStatus, Seat

MOST_MISSED = 3


def late_seats(club: Club, collected_at: datetime) -> Sequence[tuple[int, int]]:
    """`collected_at` is when a complete collect began: whatever arrived in time has been read."""
    due = select(Seat.game_id, Seat.number).where(col(Seat.timeout_at) <= collected_at)
    return club.session.tuples(due.where(col(Seat.deadline) < collected_at).order_by(col(Seat.timeout_at)))


def deal_with(club: Club, key: tuple[int, int], collected_at: datetime) -> None:
    seat = club.session.get_one(Seat, key)
    game = game_numbered(club, seat.game_id)
    if not _is_due(seat, collected_at):  # another seat's timeout has settled it
        return
    if any_waiting_for(club, game.id):  # another worker has just collected it
        return
    if message := _unread_mail(club, seat):
        clocks.hold(club, seat, message.id, message.arrived_at)
    elif _deserves_another_warning(club, seat, collected_at):
        reminders.warn_again(club, game, seat)
    elif not has_unsent_mail(club, seat, before=collected_at):
        _time_out(club, game, seat, collected_at)


def take_seat_back(club: Club, game: Game, seat: Seat) -> bool:
    """From the caretaker that has kept it. False if none has."""
    if seat.auto != Auto.KEPT or not position_of(game).to_move:
        return False
    seat.auto, seat.to_move = None, False  # so that a turn which is due gets a clock
    log(club, game, "return", seat)
    turns.advance(club, game, position_of(game))
    return True


def _is_due(seat: Seat, collected_at: datetime) -> bool:
    return seat.timeout_at is not None and seat.timeout_at <= collected_at


def _unread_mail(club: Club, seat: Seat) -> Message | None:
    """One that broke the reader so badly that even its ticket could not be found."""
    theirs = [row.address for row in addresses_of(club, player_numbered(club, seat.player_id or 0))]
    stuck = select(Message).where(
        Message.status == MessageStatus.QUARANTINED, col(Message.sender).in_(theirs)
    )
    return club.session.first(stuck.where(col(Message.arrived_at) >= seat.wound_at))


def _deserves_another_warning(club: Club, seat: Seat, collected_at: datetime) -> bool:
    """Their move may still be in some server's queue, or our answer to a wrong one in ours."""
    disturbed_at = installation(club).disturbed_at
    was_disturbed = disturbed_at is not None and seat.warned_at is not None and disturbed_at > seat.warned_at
    return not seat.warned_again and (was_disturbed or has_unsent_mail(club, seat, before=collected_at))


def _time_out(club: Club, game: Game, seat: Seat, collected_at: datetime) -> None:
    seat.reserve_seconds = 0
    playing = [each for each in seats_of(club, game) if each.number not in game.resigned]
    if game.timeout == "caretaker":
        seat.turns_missed += 1
        seat.auto = Auto.KEPT if seat.turns_missed >= MOST_MISSED else Auto.TURN
        seat.prompt += 1
        log(club, game, "caretaker", seat)
        club.tell_seat(seat, Announced(item="kept" if seat.auto == Auto.KEPT else "caretaker"))
        turns.advance(club, game, position_of(game))
    elif all(_is_due(each, collected_at) for each in playing):  # nobody should win by being later
        turns.cancel(club, game, "timeout")
    else:
        turns.give_up(club, game, seat, on_time=True)
