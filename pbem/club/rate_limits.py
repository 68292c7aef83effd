"""Caps on the mail that somebody can cause. They end loops, and bound what a forger or a pest can cost."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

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
NEW_GAMES = 20
NEW_ADDRESSES = 10
_USAGES = select(RateLimitUsage).where(col(RateLimitUsage.cap).in_(bindparam("names")))


@dataclass(frozen=True)
class RateLimit:
    name: str
    """Under which its `RateLimitUsage` is stored, so it never changes."""
    most: int
    in_a_row: bool = False
    """Else in any `days`, which alone would never end a loop that slow ticks keep below the cap."""
    days: int = 1


def answers_with_ticket(player_id: int) -> list[RateLimit]:
    return [RateLimit(f"streak ticket {player_id}", IN_A_ROW, in_a_row=True)]


def _answers_without_proof(who: str) -> list[RateLimit]:
    return [RateLimit(f"day {who}", WITHOUT_TICKET), RateLimit(f"streak {who}", IN_A_ROW, in_a_row=True)]


def answers_without_ticket(player_id: int) -> list[RateLimit]:
    return _answers_without_proof(f"no ticket {player_id}")


def answers_to_other_address(player_id: int) -> list[RateLimit]:
    return _answers_without_proof(f"held {player_id}")


def answers_to_stranger(address: str) -> list[RateLimit]:
    return [*_answers_without_proof(f"stranger {address}"), RateLimit("day strangers", STRANGERS)]


def announcements(player_id: int, about: str) -> list[RateLimit]:
    return [RateLimit(f"day {about} {player_id}", 2)]


def chat_messages(player_id: int) -> list[RateLimit]:
    return [RateLimit(f"day talk {player_id}", SAYINGS)]


def new_games(player_id: int) -> list[RateLimit]:
    """Made or joined, since each is mail to others."""
    return [RateLimit(f"day games {player_id}", NEW_GAMES)]


def invitations(host_id: int, player_id: int) -> list[RateLimit]:
    """Since the last that was accepted."""
    return [RateLimit(f"day invitations {host_id} {player_id}", 5)]


def new_addresses(player_id: int) -> list[RateLimit]:
    return [RateLimit(f"day addresses {player_id}", NEW_ADDRESSES), RateLimit("day addresses", 100)]


def unsolicited_mail(address: str) -> list[RateLimit]:
    """Mail that they did not ask for, from all players together."""
    return [RateLimit(f"month newcomer {address}", 2, days=30)]


def resent_invitations(address: str) -> list[RateLimit]:
    return [RateLimit(f"month again {address}", 1, days=30)]


def operator_reports(failure: str) -> list[RateLimit]:
    """By its hash, since it may name an address that is to be erased."""
    digest = hashlib.sha256(failure.encode(errors="replace")).hexdigest()[:16]
    return [RateLimit("day operator", OPERATOR), RateLimit(f"day operator {digest}", 1)]


def spend(context: Context, caps: Sequence[RateLimit], arrived_at: datetime, mails: int = 1) -> int | None:
    """Count an answer of so many mails, and return how many more may follow; None if it may not go."""
    counted = {cap: _counted(context, cap, arrived_at) for cap in caps}
    room = min(cap.most - len(times) for cap, times in counted.items())
    if room <= 0:
        return None
    for cap, times in counted.items():
        store(context, cap.name, [*times, *[context.now.timestamp()] * mails])
    return max(room - mails, 0)


def use_up(context: Context, caps: Sequence[RateLimit]) -> None:
    for cap in caps:
        store(context, cap.name, [context.now.timestamp()] * cap.most)


def store(context: Context, name: str, times: list[float]) -> None:
    context.session.merge(RateLimitUsage(cap=name, times=times, counted_at=context.now))


def reset(context: Context, caps: Iterable[RateLimit]) -> None:
    for usage in context.session.exec(_USAGES, params={"names": [cap.name for cap in caps]}).all():
        context.delete(usage)


def forget(context: Context, address: str) -> None:
    theirs = (*answers_to_stranger(address), *unsolicited_mail(address), *resent_invitations(address))
    reset(context, (cap for cap in theirs if address in cap.name))


def reset_all_but_monthly(context: Context) -> None:
    """Those keep an address from being pestered, whatever has happened to the server."""
    context.session.exec(delete(RateLimitUsage).where(~col(RateLimitUsage.cap).startswith("month ")))


def end_streaks(context: Context, player_id: int) -> None:
    """The player changed something, so there is a person at the other end."""
    theirs = (
        *answers_with_ticket(player_id),
        *answers_without_ticket(player_id),
        *answers_to_other_address(player_id),
    )
    reset(context, (cap for cap in theirs if cap.in_a_row))


def _counted(context: Context, cap: RateLimit, arrived_at: datetime) -> list[float]:
    tally = context.session.get(RateLimitUsage, cap.name)
    if tally is None:
        return []
    if not cap.in_a_row:
        return [time for time in tally.times if context.now.timestamp() - time < cap.days * _DAY]
    # A machine answers at once, however seldom we tick, so a day's silence ends the streak.
    return tally.times if arrived_at.timestamp() - max(tally.times, default=0) < _DAY else []
