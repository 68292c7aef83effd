"""Limit the mail that somebody can cause. That ends mail loops, and bounds what a forger can cost."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import bindparam
from sqlmodel import col, delete, select

from pbem.club.context import Context
from pbem.store.tables import RateLimitUsage

_DAY = 24 * 60 * 60
IN_A_ROW = 20
WITHOUT_TICKET = 10
STRANGERS = 50
OPERATOR = 10
SAYINGS = 50
HINTS = 100
LETTERS = 5
DATA_COPIES = 3
NEW_GAMES = 20
NEW_ADDRESSES = 10
_USAGES = select(RateLimitUsage).where(col(RateLimitUsage.cap).in_(bindparam("names")))


@dataclass(frozen=True)
class RateLimit:
    name: str
    """The key of its stored `RateLimitUsage`, which must never change."""
    most: int
    in_a_row: bool = False
    """Count a streak instead of a span of `days`. Slow ticks could keep a loop below a daily limit."""
    days: int = 1


def answers_with_ticket(player_id: int) -> list[RateLimit]:
    """Return the limits on answers to a player's proven messages that change nothing."""
    return [RateLimit(f"streak ticket {player_id}", IN_A_ROW, in_a_row=True)]


def _answers_without_proof(who: str) -> list[RateLimit]:
    return [RateLimit(f"day {who}", WITHOUT_TICKET), RateLimit(f"streak {who}", IN_A_ROW, in_a_row=True)]


def answers_without_ticket(player_id: int) -> list[RateLimit]:
    return _answers_without_proof(f"no ticket {player_id}")


def answers_to_other_address(player_id: int) -> list[RateLimit]:
    """Return the limits on answers to messages that bring a player's ticket from another address."""
    return _answers_without_proof(f"held {player_id}")


def answers_to_stranger(address: str) -> list[RateLimit]:
    return [*_answers_without_proof(f"stranger {address}"), RateLimit("day strangers", STRANGERS)]


def news_for_opponents(player_id: int, about: str) -> list[RateLimit]:
    """Return the limits on telling opponents of a player's vacations or extensions."""
    return [RateLimit(f"day {about} {player_id}", 2)]


def chat_messages(player_id: int) -> list[RateLimit]:
    return [RateLimit(f"day talk {player_id}", SAYINGS)]


def letters(player_id: int) -> list[RateLimit]:
    """Return the limits on a player's letters and reports to the organiser."""
    return [RateLimit(f"day letters {player_id}", LETTERS)]


def data_copies(player_id: int) -> list[RateLimit]:
    return [RateLimit(f"day data {player_id}", DATA_COPIES)]


def hints(player_id: int) -> list[RateLimit]:
    return [RateLimit(f"day hints {player_id}", HINTS)]


def new_games(player_id: int) -> list[RateLimit]:
    """Return the limits on making and joining games, both of which send mail to others."""
    return [RateLimit(f"day games {player_id}", NEW_GAMES)]


def invitations(host_id: int, player_id: int) -> list[RateLimit]:
    """Return the limits on one host's invitations to one player. Accepting one resets them."""
    return [RateLimit(f"day invitations {host_id} {player_id}", 5)]


def new_addresses(player_id: int) -> list[RateLimit]:
    return [RateLimit(f"day addresses {player_id}", NEW_ADDRESSES), RateLimit("day addresses", 100)]


def unsolicited_mail(address: str) -> list[RateLimit]:
    """Return the limits on mail that an address has not asked for, from all players together."""
    return [RateLimit(f"month newcomer {address}", 2, days=30)]


def resent_invitations(address: str) -> list[RateLimit]:
    return [RateLimit(f"month again {address}", 1, days=30)]


def operator_reports(failure: str) -> list[RateLimit]:
    """Return the limits on mailing a failure. Only its hash is stored, since it may name an address."""
    digest = hashlib.sha256(failure.encode(errors="replace")).hexdigest()[:16]
    return [RateLimit("day operator", OPERATOR), RateLimit(f"day operator {digest}", 1)]


def spend(context: Context, limits: Sequence[RateLimit], arrived_at: datetime, mails: int = 1) -> int | None:
    """Count `mails` against the limits, and return how many more may follow. Return None if none may go."""
    counted = {limit: _counted(context, limit, arrived_at) for limit in limits}
    room = min(limit.most - len(times) for limit, times in counted.items())
    if room <= 0:
        return None
    for limit, times in counted.items():
        store(context, limit.name, [*times, *[context.now.timestamp()] * mails])
    return max(room - mails, 0)


def room_again_at(context: Context, limits: Sequence[RateLimit]) -> datetime:
    """Return the first whole minute at which all these limits on a span of days have room."""
    counted = ((limit, sorted(_counted(context, limit, context.now))) for limit in limits)
    ends = [times[-limit.most] + limit.days * _DAY for limit, times in counted if len(times) >= limit.most]
    return datetime.fromtimestamp(math.ceil(max([context.now.timestamp(), *ends]) / 60) * 60, UTC)


def use_up(context: Context, limits: Sequence[RateLimit]) -> None:
    """Fill the limits, so that nothing more is allowed until they have recovered."""
    for limit in limits:
        store(context, limit.name, [context.now.timestamp()] * limit.most)


def store(context: Context, name: str, times: list[float]) -> None:
    """Replace the times that are counted under a limit's name."""
    context.session.merge(RateLimitUsage(cap=name, times=times, counted_at=context.now))


def reset(context: Context, limits: Iterable[RateLimit]) -> None:
    for usage in context.session.exec(_USAGES, params={"names": [limit.name for limit in limits]}).all():
        context.delete(usage)


def forget(context: Context, address: str) -> None:
    """Delete the usage of every limit whose name holds this address."""
    theirs = (*answers_to_stranger(address), *unsolicited_mail(address), *resent_invitations(address))
    reset(context, (limit for limit in theirs if address in limit.name))


def reset_all_but_monthly(context: Context) -> None:
    """Reset all limits except the monthly ones, which keep an address from being pestered."""
    context.session.exec(delete(RateLimitUsage).where(~col(RateLimitUsage.cap).startswith("month ")))


def end_streaks(context: Context, player_id: int) -> None:
    """Reset the player's streaks. They have changed something, so there is a person at the other end."""
    theirs = (
        *answers_with_ticket(player_id),
        *answers_without_ticket(player_id),
        *answers_to_other_address(player_id),
    )
    reset(context, (limit for limit in theirs if limit.in_a_row))


def _counted(context: Context, limit: RateLimit, arrived_at: datetime) -> list[float]:
    """Return the times that still count against a limit."""
    usage = context.session.get(RateLimitUsage, limit.name)
    if usage is None:
        return []
    if not limit.in_a_row:
        return [time for time in usage.times if context.now.timestamp() - time < limit.days * _DAY]
    # A machine answers at once, however seldom we tick, so a day's silence ends the streak.
    return usage.times if arrived_at.timestamp() - max(usage.times, default=0) < _DAY else []
