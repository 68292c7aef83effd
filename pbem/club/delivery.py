"""What sending a notice, or failing to, does to clocks and addresses."""

from datetime import timedelta

from sqlmodel import col, select

from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.notify import tell_opponents
from pbem.club.outbox import notice_in
from pbem.club.play import lobby
from pbem.club.play.queries import IDLE_WARNING, get_game
from pbem.club.players.accounts import get_player, is_blocked
from pbem.club.tickets import current_seats, find_ticket
from pbem.notices import Confirm, Happened, Notice, Reminder, Timing
from pbem.parsing.verbs import Verb
from pbem.store.tables import Address, OutboxEntry, OutboxStatus, Seat

_LONGEST_WAIT = timedelta(hours=1)
_EVEN_IF_STOPPED = {Verb.START, f"{Verb.DELETE} me"}
"""The orders whose confirmation goes to a player who wants no mail."""
_GIVE_UP_AFTER = timedelta(days=5)


def timing_for(context: Context, entry: OutboxEntry, notice: Notice) -> Timing:
    seat = _seat(context, entry)
    return clock.timing_if_sent_now(context, seat, as_warning=_is_warning(notice, seat)) if seat else Timing()


def reason_to_drop(context: Context, entry: OutboxEntry, notice: Notice) -> str | None:
    if is_blocked(context, notice.address):
        return "the address is blocked"
    ticket = find_ticket(context, entry.code)
    if ticket is None:
        return None
    is_mere_reminder = all(item.item == "reminder" for item in notice.items)
    if is_mere_reminder and not any(seat.to_move for seat in current_seats(context, ticket)):
        return "the move is no longer due"
    goes_anyway = any(
        item.item == "mail_stopped" or (isinstance(item, Confirm) and _EVEN_IF_STOPPED & set(item.orders))
        for item in notice.items
    )
    if get_player(context, ticket.player_id).stopped_at and not goes_anyway:
        return "the player has stopped their mail"
    return None


def hand_over(
    context: Context, entry: OutboxEntry, notice: Notice, told: Timing, dropped_for: str = ""
) -> None:
    """It has left, or never will through no fault of ours. Either way it starts a clock, or warns."""
    entry.status = OutboxStatus.DROPPED if dropped_for else OutboxStatus.SENT
    entry.reason, entry.sent_at = dropped_for, context.now
    entry.attempts += 1
    entry.started_clock = False
    if told.deadline and (seat := _seat(context, entry)):
        entry.started_clock = clock.start(context, seat, told.deadline)
        if _is_warning(notice, seat):
            clock.record_warning(context, seat, told)
    if entry.game_id and _warns_of_cancelling(notice):
        game = get_game(context, entry.game_id)
        game.idle_at = context.now + IDLE_WARNING if game.is_idle and game.idle_at else game.idle_at
    if notice.items[0].item == "deleted":  # the last place that had the address
        context.delete(entry)


def defer(context: Context, entry: OutboxEntry, reason: str) -> None:
    entry.due_at = context.now + min(timedelta(minutes=2 ** min(entry.attempts, 10)), _LONGEST_WAIT)
    entry.attempts += 1
    entry.reason = reason


def is_hopeless(context: Context, entry: OutboxEntry, notice: Notice) -> bool:
    """Refused for five days. If that could cost time, other mail must have left meanwhile."""
    if context.now - entry.waiting_since < _GIVE_UP_AFTER:
        return False
    seat = _seat(context, entry)
    sent_since = select(OutboxEntry.id).where(
        OutboxEntry.status == OutboxStatus.SENT, col(OutboxEntry.sent_at) > entry.waiting_since
    )
    costs_time = _warns_of_cancelling(notice) or (seat and clock.is_set(seat))
    return not costs_time or context.session.exec(sent_since.limit(1)).first() is not None


def requeue(context: Context, entry: OutboxEntry) -> bool:
    """It came back through a fault of ours, so it never counted as handed over.

    That holds for five days of a turn, or a player could stop their clock for ever by forging bounces.
    """
    if entry.status != OutboxStatus.SENT:
        return False
    seat, since = _seat(context, entry), entry.waiting_since
    if seat and clock.is_set(seat):
        since = seat.bounced_at = seat.bounced_at or context.now
    if context.now - since >= _GIVE_UP_AFTER:
        return False
    if entry.sent_at and seat:
        game = get_game(context, seat.game_id)
        if _is_warning(notice_in(entry), seat):
            clock.forget_warning(game, seat)
        if entry.started_clock:
            clock.freeze(game, seat, entry.sent_at)
    entry.status = OutboxStatus.WAITING
    entry.due_at = context.now + min(max(context.now - since, _LONGEST_WAIT), timedelta(days=1))
    return True


def mark_bouncing(context: Context, address: str) -> bool:
    """Tell the player's tables, once. False if it is no player's, or was known to bounce."""
    row = context.session.get(Address, address)
    if row is None or row.bouncing_since or not row.registered:
        return False
    row.bouncing_since = context.now
    player = get_player(context, row.player_id)
    if player.is_guest:
        lobby.note_bouncing(context, player)
    tell_opponents(context, player, Happened(item="bouncing", about=player.name))
    return player.is_member


def _is_warning(notice: Notice, seat: Seat) -> bool:
    reminders = (item for item in notice.items if isinstance(item, Reminder))
    return any(each.last and each.prompt == seat.turn_prompt for each in reminders)


def _warns_of_cancelling(notice: Notice) -> bool:
    return any(item.item == "idle" for item in notice.items)


def _seat(context: Context, entry: OutboxEntry) -> Seat | None:
    return next(iter(current_seats(context, find_ticket(context, entry.code))), None)
