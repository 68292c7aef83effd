"""Time zones as people name them, and the hours of a day in which they want no mail."""

import re
import unicodedata
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?([0-5][0-9]))?")
_HOUR = r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(am|pm|h)?"
_SPAN = re.compile(rf"(?:from )?{_HOUR} ?(?:-+|to|until|till) ?{_HOUR}")
LONGEST_QUIET = timedelta(hours=14)

# Names in common use that the database of zones does not have, or has without summer time.
_ALSO_KNOWN_AS = {
    "UTC": "gmt, z, zulu",
    "America/New_York": "et, est, edt, eastern, nyc, new york city, boston, washington dc, miami, atlanta",
    "America/Chicago": "ct, cdt, central, dallas, houston, austin",
    "America/Denver": "mt, mdt, mountain",
    "America/Los_Angeles": "pt, pst, pdt, pacific, la, san francisco, seattle",
    "Europe/London": "uk, edinburgh, manchester",
    "Europe/Berlin": "cet, cest, central european, germany, munich, hamburg, frankfurt, cologne",
    "Europe/Madrid": "barcelona",
    "Europe/Rome": "milan",
    "Europe/Zurich": "geneva",
    "Asia/Kolkata": "india, delhi, new delhi, mumbai, bangalore, bengaluru, chennai",
    "Asia/Shanghai": "china, beijing",
    "Asia/Tokyo": "jst, osaka, kyoto",
    "Australia/Sydney": "aedt",
    "Pacific/Auckland": "nzst, nzdt, new zealand, wellington",
}
_SHARED_NAMES = {
    "ist": ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"],
    "cst": ["America/Chicago", "Asia/Shanghai"],
    "mst": ["America/Denver", "America/Phoenix"],
    "bst": ["Europe/London", "Asia/Dhaka"],
    "aest": ["Australia/Sydney", "Australia/Brisbane"],
}


def offset_name(offset: timedelta) -> str:
    hours, minutes = divmod(abs(round(offset.total_seconds() / 60)), 60)
    sign = "-" if offset < timedelta(0) else "+"
    return f"UTC{sign}{hours}{f':{minutes:02}' if minutes else ''}" if hours or minutes else "UTC"


def zones_called(text: str) -> list[str]:
    """The names under which we would keep it: one if `text` is clear, and else none or several."""
    if (offset := _offset(text.lower())) is not None:
        return [offset_name(offset)]
    # "US Eastern", "Paris, France", "Pacific Standard Time"
    key = re.sub(r"^us |(?<=[a-z]), [a-z ]+$| (?:standard|daylight|summer)$", "", _key(text))
    if key in _SHARED_NAMES:
        return _SHARED_NAMES[key]
    if known := [zone for zone, names in _ALSO_KNOWN_AS.items() if key in names.split(", ")]:
        return known
    zones = sorted(available_timezones() - {"localtime", "Factory"})
    found = [z for z in zones if _key(z) == key] or [z for z in zones if _key(z.rpartition("/")[2]) == key]
    # One city may be listed twice, under its old and its new path.
    probes = [datetime(datetime.now(UTC).year, month, 1, tzinfo=UTC) for month in (1, 7)]
    return list(
        {tuple(at.astimezone(ZoneInfo(z)).utcoffset() for at in probes): z for z in reversed(found)}.values()
    )


def zone_named(name: str) -> tzinfo:
    """`name` is one that `zones_called` gave."""
    if (offset := _offset(name.lower())) is not None:
        return timezone(offset)
    try:
        return UTC if name == "UTC" else ZoneInfo(name)
    except ZoneInfoNotFoundError:  # dropped from the database since
        return UTC


def read_quiet(text: str) -> str | None:
    """Like `22:00-07:00`; None unless it is a span of a day that leaves room for mail."""
    text = re.sub(r"([ap])\.m\b\.?", r"\1m", text).replace("midnight", "0:00").replace("noon", "12:00")
    if (match := _SPAN.fullmatch(text)) is None:
        return None
    spans = [
        ((end - start) % timedelta(days=1), start, end)
        for start in _times(match[1], match[2], match[3], match[6])
        for end in _times(match[4], match[5], match[6], match[3])
    ]
    length, *ends = min(spans, default=(timedelta(0),))
    return "-".join(f"{str(at)[:-3]:0>5}" for at in ends) if timedelta(0) < length <= LONGEST_QUIET else None


def end_of_quiet(quiet: str, zone: str, now: datetime) -> datetime | None:
    """None unless `now` is within the span."""
    start, end = map(time.fromisoformat, quiet.split("-"))
    local = now.astimezone(zone_named(zone))
    hour = local.time()
    if not (start <= hour < end if start < end else hour >= start or hour < end):
        return None
    day = local.date() + timedelta(days=hour >= end)
    # In the hour that comes twice when summer time ends, the first one may be behind us.
    ends = (datetime.combine(day, end.replace(fold=fold), local.tzinfo).astimezone(UTC) for fold in (0, 1))
    return next((moment for moment in ends if moment > now), None)


def _offset(text: str) -> timedelta | None:
    match = _OFFSET.fullmatch(text)
    if match is None or int(match[2]) > 14:
        return None
    return timedelta(hours=int(match[2]), minutes=int(match[3] or 0)) * (-1 if match[1] == "-" else 1)


def _times(hours: str, minutes: str | None, half: str | None, other_half: str | None) -> list[timedelta]:
    """Since midnight. In "9-11pm" and "11-7am" the bare hour could be in either half of the day."""
    hour, halves = int(hours), ("am", "pm")
    if half in halves:
        found = [hour % 12 + 12 * (half == "pm")] if hour <= 12 else []
    elif other_half in halves and 1 <= hour <= 12:
        found = [hour % 12, hour % 12 + 12]
    else:
        found = [hour % 24] if hour <= 24 else []
    return [timedelta(hours=each, minutes=int(minutes or 0)) for each in found]


def _key(name: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(c))
    return " ".join(letters.replace("_", " ").replace(".", "").split()).removesuffix(" time")
