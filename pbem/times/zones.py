"""Handle time zones, times of day, and the quiet hours in which people want no mail."""

import re
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pbem.spelling import switched_on

_USUAL_DIGEST = "08:00"
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?([0-5][0-9]))?")
_HOUR = r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(am|pm|h)?"
_SPAN = re.compile(rf"(?:from )?{_HOUR} ?(?:-+|to|until|till) ?{_HOUR}")
_TIME_OF_DAY = re.compile(rf"(?:on |daily )?(?:at )?{_HOUR}(?: o'?clock)?")
LONGEST_QUIET = timedelta(hours=14)


def offset_name(offset: timedelta) -> str:
    hours, minutes = divmod(abs(round(offset.total_seconds() / 60)), 60)
    sign = "-" if offset < timedelta(0) else "+"
    return f"UTC{sign}{hours}{f':{minutes:02}' if minutes else ''}" if hours or minutes else "UTC"


def zone_named(name: str) -> tzinfo:
    """Return the zone for a name that `zones_called` gave."""
    if (offset := read_offset(name.lower())) is not None:
        return timezone(offset)
    try:
        return UTC if name == "UTC" else ZoneInfo(name)
    except ZoneInfoNotFoundError:  # The database has dropped the zone since it was stored.
        return UTC


def read_quiet(text: str) -> str | None:
    """Return quiet hours like `22:00-07:00`, or None if they are unreadable or too long."""
    if (match := _SPAN.fullmatch(_with_plain_hours(text))) is None:
        return None
    spans = [
        ((end - start) % timedelta(days=1), start, end)
        for start in _times(match[1], match[2], match[3], match[6])
        for end in _times(match[4], match[5], match[6], match[3])
    ]
    length, *ends = min(spans, default=(timedelta(0),))
    return "-".join(map(_as_clock, ends)) if timedelta(0) < length <= LONGEST_QUIET else None


def read_time_of_day(text: str) -> str | None:
    """Return a time like `08:00` for "8", "at 7:30pm" or "noon", or None if it is unreadable."""
    match = _TIME_OF_DAY.fullmatch(_with_plain_hours(text))
    times = _times(match[1], match[2], match[3], None) if match else []
    return _as_clock(times[0]) if times else None


def read_digest(text: str) -> str | None:
    """Return the time of day for a digest, or "off", or None if the text is unreadable."""
    if hour := read_time_of_day(text):
        return hour
    if switched_on(text) or text == "daily":
        return _USUAL_DIGEST
    return "off" if switched_on(text) is False or text == "never" else None


def next_time_of_day(at: str, zone: str, quiet: str | None, after: datetime) -> datetime:
    """Return when a clock in the zone next shows `at`, or the end of the quiet hours in which that falls.

    Each day has one such moment, also if summer time skips that hour or repeats it.
    """
    local = after.astimezone(zone_named(zone))
    days = (local.date() + timedelta(days=ahead) for ahead in range(-1, 3))
    shown = (datetime.combine(day, time.fromisoformat(at), local.tzinfo).astimezone(UTC) for day in days)
    moments = ((end_of_quiet(quiet, zone, each) if quiet else None) or each for each in shown)
    return next(moment for moment in moments if moment > after)


def end_of_quiet(quiet: str, zone: str, now: datetime) -> datetime | None:
    """Return when the quiet hours end, or None if `now` is outside them."""
    start, end = map(time.fromisoformat, quiet.split("-"))
    local = now.astimezone(zone_named(zone))
    hour = local.time()
    if not (start <= hour < end if start < end else hour >= start or hour < end):
        return None
    day = local.date() + timedelta(days=hour >= end)
    # In the hour that comes twice when summer time ends, the first one may be behind us.
    ends = (datetime.combine(day, end.replace(fold=fold), local.tzinfo).astimezone(UTC) for fold in (0, 1))
    return next((moment for moment in ends if moment > now), None)


def _with_plain_hours(text: str) -> str:
    return re.sub(r"([ap])\.m\b\.?", r"\1m", text).replace("midnight", "0:00").replace("noon", "12:00")


def _as_clock(since_midnight: timedelta) -> str:
    return f"{str(since_midnight)[:-3]:0>5}"


def read_offset(text: str) -> timedelta | None:
    match = _OFFSET.fullmatch(text)
    if match is None or int(match[2]) > 14:
        return None
    return timedelta(hours=int(match[2]), minutes=int(match[3] or 0)) * (-1 if match[1] == "-" else 1)


def _times(hours: str, minutes: str | None, half: str | None, other_half: str | None) -> list[timedelta]:
    """Return the possible times of day. The bare hour of "9-11pm" or "11-7am" could be in either half."""
    hour, halves = int(hours), ("am", "pm")
    if half in halves:
        found = [hour % 12 + 12 * (half == "pm")] if hour <= 12 else []
    elif other_half in halves and 1 <= hour <= 12:
        found = [hour % 12, hour % 12 + 12]
    else:
        found = [hour % 24] if hour <= 24 else []
    return [timedelta(hours=each, minutes=int(minutes or 0)) for each in found]
