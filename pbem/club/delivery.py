"""Apply to clocks and addresses what follows from sending a notice, or from failing to."""

from collections.abc import Mapping
from datetime import timedelta

from sqlmodel import col, distinct, func, select

from pbem.club import rate_limits
from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.notify import tell_opponents
from pbem.club.outbox import notice_in
from pbem.club.play import lobby
from pbem.club.play.queries import IDLE_WARNING, get_game
from pbem.club.players.accounts import get_player, is_blocked
from pbem.club.retries import GIVE_UP_AFTER
from pbem.club.tickets import current_seats, find_ticket
from pbem.notices import Confirm, Happened, Notice, Reminder, Timing
from pbem.parsing.verbs import Verb
from pbem.store.tables import Address, News, OutboxEntry, OutboxStatus, Seat, Ticket

_AFTER_BOUNCE = timedelta(hours=1)
_EVEN_IF_STOPPED = {Verb.START, Verb.MY_DATA, f"{Verb.DELETE} me"}
"""The orders whose confirmation goes even to a player who has stopped their mail."""
_GIVE_UP_IF_WIDESPREAD = timedelta(days=30)
_WIDESPREAD = 3  # It takes so many players whose mail comes back to make forgery unlikely.


def timings_for(context: Context, ticket: Ticket | None, notice: Notice) -> dict[int, Timing]:
    """Return what the notice's mail should say of its reader's clocks if it leaves now, by game."""
    return {
        seat.game_id: clock.timing_if_sent_now(context, seat, as_warning=_is_warning(notice, seat))
        for seat in current_seats(context, ticket)
        if not _waits_for_digest(context, seat)
    }


def _waits_for_digest(context: Context, seat: Seat) -> bool:
    """Return whether the seat's clock is left for a digest to start, which has yet to announce its turn."""
    if seat.seconds_left is None or not context.digest_of(get_player(context, seat.player_id or 0)):
        return False
    queued = context.find(News, player_id=seat.player_id, game_id=seat.game_id)
    return any(news.item["item"] == "your_turn" for news in queued)


def reason_to_drop(context: Context, ticket: Ticket | None, notice: Notice) -> str | None:
    """Return why the notice should not be sent after all, or None if it should."""
    if is_blocked(context, notice.address):
        return "the address is blocked"
    if ticket is None:
        return None
    is_mere_reminder = all(item.item == "reminder" for item in notice.items)
    if is_mere_reminder and not any(seat.to_move for seat in current_seats(context, ticket)):
        return "the move is no longer due"
    goes_anyway = any(
        item.item in ("mail_stopped", "retired", "my_data")
        or (isinstance(item, Confirm) and _EVEN_IF_STOPPED & set(item.orders))
        for part in notice.told
        for item in part.items
    )
    if get_player(context, ticket.player_id).stopped_at and not goes_anyway:
        return "the player has stopped their mail"
    return None


def record(
    context: Context, entry: OutboxEntry, notice: Notice, timings: Mapping[int, Timing], dropped_for: str = ""
) -> None:
    """Record a notice as delivered, and start the clocks for which its mail gave a deadline.

    A notice that is dropped through no fault of ours counts as delivered too, so that nobody can stall.
    """
    started_clock = False
    if any(timing.deadline for timing in timings.values()):
        for seat in _seats_told_by(context, entry):
            if (timing := timings.get(seat.game_id)) and timing.deadline:
                started_clock |= clock.start(context, seat, timing.deadline)
                if _is_warning(notice, seat):
                    clock.record_warning(context, seat, timing)
    for game_id in _games_warned_of_cancelling(notice):
        game = get_game(context, game_id)
        game.idle_at = context.now + IDLE_WARNING if game.is_idle and game.idle_at else game.idle_at
    entry.status = OutboxStatus.DROPPED if dropped_for else OutboxStatus.SENT
    entry.reason, entry.sent_at, entry.started_clock = dropped_for, context.now, started_clock
    entry.attempts += 1
    if notice.items[0].item in (
        "deleted",
        "address_left",
    ):  # The entry is the last place that has the address.
        context.delete(entry)


def is_hopeless(context: Context, entry: OutboxEntry, notice: Notice) -> bool:
    """Return whether to give up on a notice that has been refused for five days.

    If giving up would cost the player time, other mail must have left meanwhile, or the fault may be ours.
    """
    if context.now - entry.waiting_since < GIVE_UP_AFTER:
        return False
    sent_since = select(OutboxEntry.id).where(
        OutboxEntry.status == OutboxStatus.SENT, col(OutboxEntry.sent_at) > entry.waiting_since
    )
    costs_time = _games_warned_of_cancelling(notice) or any(map(clock.is_set, _seats_told_by(context, entry)))
    return not costs_time or context.session.exec(sent_since.limit(1)).first() is not None


def requeue(context: Context, entry: OutboxEntry) -> bool:
    """Queue again a mail that bounced through a fault of ours, and take back what it did to the clock.

    Return False after five days of such bounces in a turn, or a player could forge them to stall for ever.
    While the mail of several players comes back, the bound is 30 days.
    """
    if entry.status != OutboxStatus.SENT:
        return False
    seats = _seats_told_by(context, entry)
    for seat in filter(clock.is_set, seats):
        seat.bounced_at = seat.bounced_at or context.now
    since = min((seat.bounced_at for seat in seats if seat.bounced_at), default=entry.waiting_since)
    lasted = context.now - since
    if lasted >= GIVE_UP_AFTER and not (
        seats and lasted < _GIVE_UP_IF_WIDESPREAD and _is_widespread(context)
    ):
        return False
    for seat in seats:
        game = get_game(context, seat.game_id)
        if _is_warning(notice_in(entry), seat):
            clock.forget_warning(game, seat)
        if entry.started_clock and entry.sent_at:
            clock.freeze(game, seat, entry.sent_at)
    entry.status = OutboxStatus.WAITING
    entry.reason = "it came back"
    entry.due_at = context.now + min(max(lasted, _AFTER_BOUNCE), timedelta(days=1))
    if entry.attempts > 1:  # One bounce costs only an hour, which is not worth a mail to the table.
        tell_unreached(context, notice_in(entry).address, is_ours=True)
    return True


def mark_bouncing(context: Context, address: str) -> bool:
    """Mark a registered address as bouncing, and tell its player's opponents.

    Return whether that is news about a member, which the operator should hear too.
    """
    row = context.session.get(Address, address)
    if row is None or row.bouncing_since or not row.registered:
        return False
    row.bouncing_since = context.now
    player = get_player(context, row.player_id)
    if player.is_guest:
        lobby.call_off_bounced_invitations(context, player)
    tell_unreached(context, address, is_ours=False)
    return player.is_member


def tell_unreached(context: Context, address: str, *, is_ours: bool) -> bool:
    """Tell a player's opponents that our mail does not arrive, once until the player writes again.

    Return whether that was news about a member.
    """
    row = context.session.get(Address, address)
    if row is None or row.unreached_since or not row.registered:
        return False
    row.unreached_since, player = context.now, get_player(context, row.player_id)
    if (
        rate_limits.spend(context, rate_limits.news_for_opponents(player.id, "unreached"), context.now)
        is None
    ):
        return False
    tell_opponents(context, player, Happened(item="unreached" if is_ours else "bouncing", about=player.name))
    return player.is_member


def _is_widespread(context: Context) -> bool:
    players = select(func.count(distinct(col(Seat.player_id))))
    is_recent = col(Seat.bounced_at) > context.now - _GIVE_UP_IF_WIDESPREAD
    return context.session.exec(players.where(is_recent)).one() >= _WIDESPREAD


def _is_warning(notice: Notice, seat: Seat) -> bool:
    """Return whether the notice holds the last reminder of the seat's turn."""
    items = (item for part in notice.told if part.game == seat.game_id for item in part.items)
    reminders = (item for item in items if isinstance(item, Reminder))
    return any(each.last and each.prompt == seat.turn_prompt for each in reminders)


def _games_warned_of_cancelling(notice: Notice) -> list[int]:
    return [part.game for part in notice.told for item in part.items if part.game and item.item == "idle"]


def _seats_told_by(context: Context, entry: OutboxEntry) -> list[Seat]:
    return current_seats(context, find_ticket(context, entry.code))
