"""`vacation` and `extend`: time for oneself, and time for the others."""

import re
from datetime import UTC, datetime, time, timedelta

from pbem.club.clocks import clock, vacations
from pbem.club.play import admin
from pbem.club.play.queries import seats_of
from pbem.durations import describe_duration, read_duration
from pbem.errors import PbemError
from pbem.notices import Announced
from pbem.orders.request import Desk
from pbem.parsing.dates import days_meant
from pbem.parsing.verbs import Order
from pbem.spelling import listed
from pbem.store.tables import GameStatus
from pbem.timezones import zone_named

MOST_EXTRA = timedelta(days=30)
"""In one turn, since at a table of three not everybody has agreed to wait."""
_UNTIL = re.compile(r"(?:until|till|til|to|through) (.+)")
_OVER = ("off", "end", "over", "stop", "cancel")


def take_vacation(desk: Desk, order: Order) -> None:
    context, player = desk.context, desk.player
    is_question = not order.text or (order.text in _OVER and not player.away_until)
    until = None if is_question or order.text in _OVER else _end_of_vacation(desk, order)
    if not (is_question or until or order.text in _OVER):
        return
    if not is_question:
        if not desk.may(order):
            return
        desk.changed = True
        if until:
            vacations.begin(context, player, until)
        else:
            vacations.end(context, player)
    left = vacations.balance(context, player, _allowance(desk))
    desk.tell(
        Announced(item="vacation", when=player.away_until, seconds=round(left.total_seconds())), desk.game_id
    )


def _end_of_vacation(desk: Desk, order: Order) -> datetime | None:
    """None, after a refusal, unless it is clear and can be granted. A day that is named is still free."""
    now, zone = desk.context.now, zone_named(desk.player.zone)
    if match := _UNTIL.fullmatch(order.text):
        days = days_meant(match[1], now.astimezone(zone).date())
        if len(days) > 1:
            meanings = listed((f"{day.day} {day:%b}" for day in days), "or")
            desk.refuse("two_meanings", desk.game_id, order.written, detail=meanings)
            return None
        ends = [datetime.combine(day, time(23, 59), zone).astimezone(UTC) for day in days if day.year < 9999]
    else:
        ends = [now + length] if (length := _length(order.text)) else []
    left = vacations.available(desk.context, desk.player, _allowance(desk))
    if not ends or ends[0] <= now:
        desk.refuse("vacation", desk.game_id, order.written)
    elif not left or ends[0] - now >= left + timedelta(hours=1):  # a balance is shown to the hour
        lengths = (describe_duration(ends[0] - now), describe_duration(left) if left else "")
        desk.refuse("vacation_too_long", desk.game_id, order.written, detail="; ".join(lengths))
    else:
        return min(ends[0], now + left)
    return None


def _allowance(desk: Desk) -> timedelta:
    return timedelta(days=desk.settings.vacation_days)


def extend(desk: Desk, order: Order) -> None:
    (game, seat), more = desk.table_of(order), _length(order.text)
    others = [each for each in seats_of(desk.context, game) if each is not seat and clock.is_set(each)]
    given = timedelta(seconds=max(((each.allowed_seconds or 0) for each in others), default=0))
    if game.status not in (GameStatus.ACTIVE, GameStatus.PAUSED) or seat.bot:
        desk.refuse("game_over", game.id, order.written)
    elif not others or not game.pace:
        desk.refuse("no_clock", game.id, order.written)
    elif more is None or given + more > game.pace + MOST_EXTRA:
        desk.refuse("extend", game.id, order.written, detail=describe_duration(MOST_EXTRA))
    elif desk.may(order):
        admin.extend(desk.context, game, others, more, giver=seat)
        desk.changed = True


def _length(text: str) -> timedelta | None:
    """An hour at least, or each could be a mail to the others."""
    try:
        length = read_duration(text)
    except PbemError:
        return None
    return length if length >= timedelta(hours=1) else None
