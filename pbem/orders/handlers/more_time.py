"""Handle the orders `vacation` and `extend`, which give time to oneself and to the others."""

import re
from datetime import UTC, datetime, time, timedelta
from functools import partial

from babel.dates import format_skeleton

from pbem.club.clocks import clock, vacations
from pbem.club.play import admin
from pbem.club.refusal import OrderRefused
from pbem.errors import PbemError
from pbem.i18n import N_, current_locale, speaking
from pbem.notices import ClubNews
from pbem.orders.registry import Change, Needs, OrderSpec, Plan
from pbem.orders.request import Request
from pbem.orders.result import Reply, refusal
from pbem.parsing.dates import days_meant
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Syntax
from pbem.store.tables.games import RUNNING
from pbem.times.durations import describe_duration, read_duration
from pbem.times.zones import zone_named

_MOST_EXTRA = timedelta(days=30)
"""A turn is extended by no more than this, since at a table of three not everybody has agreed to wait."""
_UNTIL = re.compile(r"(?:until|till|til|to|through) (.+)")
_OVER = ("off", "end", "over", "stop", "cancel")


@OrderSpec(
    Verb.VACATION,
    "account",
    ("vacation 10d", "vacation until 20 Jan", "vacation off"),
    N_("%(order)s stops all your clocks."),
    N_(
        "It begins when you send it, and your opponents are told. By itself, the word tells you how much "
        "you have left."
    ),
    Syntax(is_literal=True),
)
def take_vacation(request: Request, order: Order) -> Plan:
    context, player = request.context, request.player
    allowance = timedelta(days=request.settings.vacation_days)

    def report() -> list[Reply]:
        left = round(vacations.balance(context, player, allowance).total_seconds())
        return [Reply(ClubNews(item="vacation", when=player.away_until, seconds=left), request.game_id)]

    def apply(until: datetime | None) -> list[Reply]:
        if until:
            vacations.begin(context, player, until)
        else:
            vacations.end(context, player)
        return report()

    if not order.text or order.text in _OVER:
        return Change(partial(apply, None)) if order.text and player.away_until else report()
    ends, left = _ends_meant(request, order.text), vacations.available(context, player, allowance)
    if len(ends) > 1:
        with speaking(context.language_of(player)):
            local = [end.astimezone(zone_named(context.zone_of(player))) for end in ends]
            days = [format_skeleton("MMMd", day, locale=current_locale()) for day in local]
        return [refusal("two_meanings", request.game_id, order.written, choices=days)]
    if not ends or ends[0] <= context.now:
        return [refusal("vacation", request.game_id, order.written)]
    if not left or ends[0] - context.now >= left + timedelta(hours=1):  # A balance is shown to the hour.
        with speaking(context.language_of(player)):
            lengths = (describe_duration(ends[0] - context.now), describe_duration(left) if left else "")
        return [refusal("vacation_too_long", request.game_id, order.written, choices=lengths)]
    return Change(partial(apply, min(ends[0], context.now + left)))


@OrderSpec(
    Verb.EXTEND,
    "game",
    ("extend 2d",),
    N_("%(order)s gives those you are waiting for more time."),
    N_("One turn can be given up to 30 days."),
    needs=Needs.GAME,
)
def extend(request: Request, order: Order) -> Plan:
    (game, seat), more = request.game_and_seat(order), _length(order.text)
    others = [each for each in game.seat_rows if each is not seat and clock.is_set(each)]
    if game.status not in RUNNING or seat.bot:
        raise OrderRefused("game_over")
    if not others or not game.pace:
        raise OrderRefused("no_clock")
    given = timedelta(seconds=max(each.allowed_seconds or 0 for each in others))
    if more is None or given + more > game.pace + _MOST_EXTRA:
        with speaking(request.context.language_of(request.player)):
            raise OrderRefused("extend", describe_duration(_MOST_EXTRA))
    return Change(partial(admin.extend, request.context, game, others, more, giver=seat))


def _ends_meant(request: Request, text: str) -> list[datetime]:
    """Return each end of a vacation that the text could mean. A day that it names is still free."""
    now, zone = request.context.now, zone_named(request.context.zone_of(request.player))
    if match := _UNTIL.fullmatch(text):
        days = days_meant(match[1], now.astimezone(zone).date())
        return [datetime.combine(day, time(23, 59), zone).astimezone(UTC) for day in days if day.year < 9999]
    return [now + length] if (length := _length(text)) else []


def _length(text: str) -> timedelta | None:
    """Read a duration of an hour or more. Shorter ones would be a way to send the others many mails."""
    try:
        length = read_duration(text)
    except PbemError:
        return None
    return length if length >= timedelta(hours=1) else None
