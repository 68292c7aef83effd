"""Read a day as people write it."""

import re
from datetime import date, timedelta

MONTHS = "january february march april may june july august september october november december".split()
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_NOISE = re.compile(r"(?<=[0-9])(?:st|nd|rd|th)\b|\b(?:the|of|this)\b|,|(?<=[a-z])\.|\.(?= |$)")


def days_meant(text: str, today: date) -> list[date]:
    """Return the days that the text could mean: two for `3/4`. Without a year, the next such day is meant."""
    words = _NOISE.sub(" ", text.lower()).split()
    weekdays = [
        at for word in words for at, name in enumerate(WEEKDAYS) if len(word) > 2 and name.startswith(word)
    ]
    rest = " ".join(
        word for word in words if len(word) < 3 or not any(name.startswith(word) for name in WEEKDAYS)
    )
    if len(weekdays) == 1 and rest in ("", "next"):
        coming = today + timedelta(days=(weekdays[0] - today.weekday() - 1) % 7 + 1)
        is_this_week = coming.weekday() > today.weekday()
        return [coming, coming + timedelta(days=7)] if rest and is_this_week else [coming]
    if rest in ("today", "tomorrow"):
        return [today + timedelta(days=rest == "tomorrow")]
    if re.search(r"[0-9](?:st|nd|rd|th)\b", text.lower()) and rest.isdecimal():  # "the 20th"
        coming_days = (today + timedelta(days=ahead) for ahead in range(62))
        first = next((day for day in coming_days if str(day.day) == rest), None)
        return [first] if first and weekdays in ([], [first.weekday()]) else []
    found = {day for month, number, year in _readings(rest) if (day := _next(today, month, number, year))}
    return sorted(day for day in found if weekdays in ([], [day.weekday()]))


def _readings(text: str) -> list[tuple[int, int, int | None]]:
    if match := re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text):
        return [(int(match[2]), int(match[3]), int(match[1]))]
    if match := re.fullmatch(r"([0-9]{1,2})[-/.]([0-9]{1,2})(?:[-/.]([0-9]{2}|[0-9]{4}))?", text):
        one, other, year = int(match[1]), int(match[2]), int(match[3]) if match[3] else None
        return [(one, other, year), (other, one, year)]
    match = re.fullmatch(r"(?:([0-9]{1,2}) ?([a-z]{3,9})|([a-z]{3,9}) ?([0-9]{1,2}))(?: ([0-9]{4}))?", text)
    if match is None:
        return []
    months = [at for at, name in enumerate(MONTHS, 1) if name.startswith(match[2] or match[3])]
    return [(month, int(match[1] or match[4]), int(match[5]) if match[5] else None) for month in months]


def _next(today: date, month: int, number: int, year: int | None) -> date | None:
    if year is not None and year < 100:
        year += today.year // 100 * 100
    for each in [year] if year else [today.year, today.year + 1]:
        try:
            day = date(each, month, number)
        except ValueError:
            continue
        if year or day >= today:
            return day
    return None
