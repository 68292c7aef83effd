"""What sending a notice, or failing to, does to clocks and addresses."""

from datetime import timedelta

from sqlmodel import col, select

from pbem.club import clocks, lobby
from pbem.club.club import Club
from pbem.club.games import IDLE_WARNING, game_numbered
from pbem.club.outbox import notice_in
from pbem.club.players import is_blocked, player_numbered
from pbem.club.telling import tell_opponents
from pbem.club.tickets import current_seat, find_ticket
from pbem.notices import Confirm, Happened, Notice, Reminder, Timing
from pbem.orders.table import Verb
from pbem.store.tables import Address, Outbox, OutboxStatus, Seat

_LONGEST_WAIT = timedelta(hours=1)
_EVEN_IF_STOPPED = {Verb.START, f"{Verb.DELETE} me"}
"""The orders whose confirmation goes to a player who wants no mail."""
_GIVE_UP_AFTER = timedelta(days=5)


def timing_for(club: Club, entry: Outbox, notice: Notice) -> Timing:
    seat = _seat(club, entry)
    return clocks.timing_if_told(club, seat, as_warning=_is_warning(notice, seat)) if seat else Timing()


def reason_to_drop(club: Club, entry: Outbox, notice: Notice) -> str | None:
    if is_blocked(club, notice.address):
        return "the address is blocked"
    ticket = find_ticket(club, entry.code)
    if ticket is None:
        return None
    is_mere_reminder = all(item.item == "reminder" for item in notice.items)
    if is_mere_reminder and not ((seat := current_seat(club, ticket)) and seat.to_move):
        return "the move is no longer due"
    goes_anyway = any(
        item.item == "mail_stopped" or (isinstance(item, Confirm) and _EVEN_IF_STOPPED & set(item.orders))
        for item in notice.items
    )
    if player_numbered(club, ticket.player_id).stopped_at and not goes_anyway:
        return "the player has stopped their mail"
    return None


def hand_over(club: Club, entry: Outbox, notice: Notice, told: Timing, dropped_for: str = "") -> None:
    """It has left, or never will through no fault of ours. Either way it starts a clock, or warns."""
    entry.status = OutboxStatus.DROPPED if dropped_for else OutboxStatus.SENT
    entry.reason, entry.sent_at = dropped_for, club.now
    entry.attempts += 1
    entry.started_clock = False
    if told.deadline and (seat := _seat(club, entry)):
        entry.started_clock = clocks.start(club, seat, told.deadline)
        if _is_warning(notice, seat):
            clocks.note_warning(club, seat, told)
    if entry.game_id and _warns_of_cancelling(notice):
        game = game_numbered(club, entry.game_id)
        game.idle_at = club.now + IDLE_WARNING if game.is_idle and game.idle_at else game.idle_at
    if notice.items[0].item == "deleted":  # the last place that had the address
        club.session.delete(entry)


def defer(club: Club, entry: Outbox, reason: str) -> None:
    entry.due_at = club.now + min(timedelta(minutes=2 ** min(entry.attempts, 10)), _LONGEST_WAIT)
    entry.attempts += 1
    entry.reason = reason


def is_hopeless(club: Club, entry: Outbox, notice: Notice) -> bool:
    """Refused for five days. If that could cost time, other mail must have left meanwhile."""
    if club.now - entry.waiting_since < _GIVE_UP_AFTER:
        return False
    seat = _seat(club, entry)
    sent_since = select(Outbox.id).where(
        Outbox.status == OutboxStatus.SENT, col(Outbox.sent_at) > entry.waiting_since
    )
    costs_time = _warns_of_cancelling(notice) or (seat and clocks.is_wound(seat))
    return not costs_time or club.session.first(sent_since) is not None


def requeue(club: Club, entry: Outbox) -> bool:
    """It came back through a fault of ours, so it never counted as handed over.

    That holds for five days of a turn, or a player could stop their clock for ever by forging bounces.
    """
    if entry.status != OutboxStatus.SENT:
        return False
    seat, since = _seat(club, entry), entry.waiting_since
    if seat and clocks.is_wound(seat):
        since = seat.bounced_at = seat.bounced_at or club.now
    if club.now - since >= _GIVE_UP_AFTER:
        return False
    if entry.sent_at and seat:
        game = game_numbered(club, seat.game_id)
        if _is_warning(notice_in(entry), seat):
            clocks.forget_warning(game, seat)
        if entry.started_clock:
            clocks.freeze(game, seat, entry.sent_at)
    entry.status = OutboxStatus.WAITING
    entry.due_at = club.now + min(max(club.now - since, _LONGEST_WAIT), timedelta(days=1))
    return True


def mark_bouncing(club: Club, address: str) -> bool:
    """Tell the player's tables, once. False if it is no player's, or was known to bounce."""
    row = club.session.get(Address, address)
    if row is None or row.bouncing_since or not row.registered:
        return False
    row.bouncing_since = club.now
    player = player_numbered(club, row.player_id)
    if player.is_guest:
        lobby.note_bouncing(club, player)
    tell_opponents(club, player, Happened(item="bouncing", about=player.name))
    return player.is_member


def _is_warning(notice: Notice, seat: Seat) -> bool:
    reminders = (item for item in notice.items if isinstance(item, Reminder))
    return any(each.last and each.prompt == seat.turn_prompt for each in reminders)


def _warns_of_cancelling(notice: Notice) -> bool:
    return any(item.item == "idle" for item in notice.items)


def _seat(club: Club, entry: Outbox) -> Seat | None:
    return current_seat(club, find_ticket(club, entry.code))
