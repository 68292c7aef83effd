"""Caps on the mail that somebody can cause. They end loops, and bound what a forger or a pest can cost."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, delete

from pbem.club.club import Club
from pbem.store.tables import Tally

_DAY = 24 * 60 * 60
IN_A_ROW = 20
WITHOUT_TICKET = 10
STRANGERS = 50
OPERATOR = 10
SAYINGS = 50
NEW_GAMES = 20
NEW_ADDRESSES = 10


@dataclass(frozen=True)
class Cap:
    name: str
    """Under which its `Tally` is stored, so it never changes."""
    most: int
    in_a_row: bool = False
    """Else in any `days`, which alone would never end a loop that slow ticks keep below the cap."""
    days: int = 1


def for_ticket(player_id: int) -> list[Cap]:
    return [Cap(f"streak ticket {player_id}", IN_A_ROW, in_a_row=True)]


def for_unproven(who: str) -> list[Cap]:
    return [Cap(f"day {who}", WITHOUT_TICKET), Cap(f"streak {who}", IN_A_ROW, in_a_row=True)]


def for_no_ticket(player_id: int) -> list[Cap]:
    return for_unproven(f"no ticket {player_id}")


def for_held(player_id: int) -> list[Cap]:
    return for_unproven(f"held {player_id}")


def for_stranger(address: str) -> list[Cap]:
    return [*for_unproven(f"stranger {address}"), Cap("day strangers", STRANGERS)]


def for_time_notes(player_id: int, about: str) -> list[Cap]:
    return [Cap(f"day {about} {player_id}", 2)]


def for_talk(player_id: int) -> list[Cap]:
    return [Cap(f"day talk {player_id}", SAYINGS)]


def for_new_game(player_id: int) -> list[Cap]:
    """Made or joined, since each is mail to others."""
    return [Cap(f"day games {player_id}", NEW_GAMES)]


def for_invitation(host_id: int, player_id: int) -> list[Cap]:
    """Since the last that was accepted."""
    return [Cap(f"day invitations {host_id} {player_id}", 5)]


def for_new_addresses(player_id: int) -> list[Cap]:
    return [Cap(f"day addresses {player_id}", NEW_ADDRESSES), Cap("day addresses", 100)]


def for_newcomer(address: str) -> list[Cap]:
    """Mail that they did not ask for, from all players together."""
    return [Cap(f"month newcomer {address}", 2, days=30)]


def for_lost_invitation(address: str) -> list[Cap]:
    return [Cap(f"month again {address}", 1, days=30)]


def for_operator(failure: str) -> list[Cap]:
    """By its hash, since it may name an address that is to be erased."""
    digest = hashlib.sha256(failure.encode(errors="replace")).hexdigest()[:16]
    return [Cap("day operator", OPERATOR), Cap(f"day operator {digest}", 1)]


def spend(club: Club, caps: Sequence[Cap], arrived_at: datetime, mails: int = 1) -> int | None:
    """Count an answer of so many mails, and return how many more may follow; None if it may not go."""
    counted = {cap: _counted(club, cap, arrived_at) for cap in caps}
    room = min(cap.most - len(times) for cap, times in counted.items())
    if room <= 0:
        return None
    for cap, times in counted.items():
        store(club, cap.name, [*times, *[club.now.timestamp()] * mails])
    return max(room - mails, 0)


def use_up(club: Club, caps: Sequence[Cap]) -> None:
    for cap in caps:
        store(club, cap.name, [club.now.timestamp()] * cap.most)


def store(club: Club, name: str, times: list[float]) -> None:
    club.session.put(Tally(cap=name, times=times, counted_at=club.now))


def reset(club: Club, caps: Iterable[Cap]) -> None:
    for cap in caps:
        if tally := club.session.get(Tally, cap.name):
            club.session.delete(tally)


def forget(club: Club, address: str) -> None:
    theirs = (*for_stranger(address), *for_newcomer(address), *for_lost_invitation(address))
    reset(club, (cap for cap in theirs if address in cap.name))


def reset_all_but_monthly(club: Club) -> None:
    """Those keep an address from being pestered, whatever has happened to the server."""
    club.session.change_all(delete(Tally).where(~col(Tally.cap).startswith("month ")))


def end_streaks(club: Club, player_id: int) -> None:
    """The player changed something, so there is a person at the other end."""
    theirs = (*for_ticket(player_id), *for_no_ticket(player_id), *for_held(player_id))
    reset(club, (cap for cap in theirs if cap.in_a_row))


def _counted(club: Club, cap: Cap, arrived_at: datetime) -> list[float]:
    tally = club.session.get(Tally, cap.name)
    if tally is None:
        return []
    if not cap.in_a_row:
        return [time for time in tally.times if club.now.timestamp() - time < cap.days * _DAY]
    # A machine answers at once, however seldom we tick, so a day's silence ends the streak.
    return tally.times if arrived_at.timestamp() - max(tally.times, default=0) < _DAY else []
