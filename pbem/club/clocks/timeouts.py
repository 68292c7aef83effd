"""Decide when a late player has had every chance, and what then becomes of their seat."""

from collections.abc import Callable
from datetime import datetime

from sqlmodel import col, select

from pbem.club.clocks import clock, reminders
from pbem.club.clocks.outages import installation
from pbem.club.context import Context
from pbem.club.outbox import has_unsent_mail
from pbem.club.play import moves
from pbem.club.play.game_log import log
from pbem.club.play.queries import position_of
from pbem.club.players.accounts import addresses_of, get_player
from pbem.notices import ClubNews
from pbem.store.tables import Auto, Game, Message, MessageStatus, Seat, Vacancy

MOST_MISSED = 3


def late_games(context: Context, collected_at: datetime) -> list[int]:
    """Return the games in which a seat's time had run out when a complete collect began."""
    due = select(Seat.game_id).where(col(Seat.timeout_at) <= collected_at).order_by(col(Seat.timeout_at))
    return list(dict.fromkeys(context.session.exec(due)))


def time_out_if_safe(
    context: Context, game: Game, collected_at: datetime, play_held_move: Callable[[Context, Seat], bool]
) -> None:
    """Time out each late seat, most overdue first, unless a fault may have delayed its move or our mail.

    A seat is spared if `play_held_move` plays a move of its that only waited for a yes.
    """
    for seat in sorted(game.seat_rows, key=lambda seat: seat.timeout_at or collected_at):
        if not (_is_due(seat, collected_at) and seat.deadline and seat.deadline < collected_at):
            continue
        if message := _quarantined_message(context, seat):
            clock.suspend(context, seat, message.id, message.arrived_at)
        elif _deserves_another_warning(context, seat, collected_at):
            reminders.warn_again(context, game, seat)
        elif not has_unsent_mail(context, seat, before=collected_at) and not play_held_move(context, seat):
            _time_out(context, game, seat, collected_at)


def take_seat_back(context: Context, game: Game, seat: Seat) -> bool:
    """Give the seat back from the caretaker bot to its player. Return False if no bot kept it."""
    if seat.auto != Auto.KEPT or not position_of(game).to_move:
        return False
    seat.auto, seat.to_move = None, False  # A turn that is due then gets a clock.
    if (offer := context.session.get(Vacancy, (game.id, seat.number))) and offer.player_id is None:
        context.delete(offer)
    log(context, game, "return", seat)
    moves.advance(context, game, position_of(game))
    return True


def _is_due(seat: Seat, collected_at: datetime) -> bool:
    return seat.timeout_at is not None and seat.timeout_at <= collected_at


def _quarantined_message(context: Context, seat: Seat) -> Message | None:
    """Return a message that the player sent in this turn and that is quarantined, if there is one."""
    theirs = [row.address for row in addresses_of(context, get_player(context, seat.player_id or 0))]
    stuck = select(Message).where(
        Message.status == MessageStatus.QUARANTINED, col(Message.sender).in_(theirs)
    )
    return context.session.exec(stuck.where(col(Message.arrived_at) >= seat.wound_at).limit(1)).first()


def _deserves_another_warning(context: Context, seat: Seat, collected_at: datetime) -> bool:
    """Return whether the move may be in some server's queue, or our answer to a wrong move in ours."""
    disturbed_at = installation(context).disturbed_at
    was_disturbed = disturbed_at is not None and seat.warned_at is not None and disturbed_at > seat.warned_at
    return not seat.warned_again and (was_disturbed or has_unsent_mail(context, seat, before=collected_at))


def _time_out(context: Context, game: Game, seat: Seat, collected_at: datetime) -> None:
    seat.reserve_seconds = 0
    playing = [each for each in game.seat_rows if each.number not in game.resigned]
    if game.timeout == "caretaker":
        seat.turns_missed += 1
        seat.auto = Auto.KEPT if seat.turns_missed >= MOST_MISSED else Auto.TURN
        seat.prompt += 1
        log(context, game, "caretaker", seat)
        context.tell_seat(seat, ClubNews(item="kept" if seat.auto == Auto.KEPT else "caretaker"))
        moves.advance(context, game, position_of(game))
    elif all(_is_due(each, collected_at) for each in playing):  # Nobody should win by being later.
        moves.cancel(context, game, "timeout")
    else:
        moves.resign(context, game, seat, on_time=True)
