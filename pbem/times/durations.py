"""Read and describe lengths of time as people write them."""

import re
from datetime import timedelta

from babel.lists import format_list
from babel.units import format_unit

from pbem.errors import PbemError
from pbem.i18n import N_, current_locale

_UNITS = {
    timedelta(minutes=1): ("min", "mins", "minute", "minutes"),  # A bare "m" could mean months.
    timedelta(hours=1): ("h", "hr", "hrs", "hour", "hours"),
    timedelta(days=1): ("d", "day", "days"),
    timedelta(weeks=1): ("w", "wk", "wks", "week", "weeks"),
    timedelta(weeks=2): ("fortnight",),
    timedelta(days=30): ("month", "months"),
}
NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()
_NUMBERS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(NUMBER_WORDS, 1)}
_PART = re.compile(rf"([0-9]{{1,4}}(?:\.[0-9]{{1,2}})?|\b(?:{'|'.join(_NUMBERS)}) )\s*([a-z]+)")


def read_duration(text: str) -> timedelta:
    """Read `36h`, `3 days`, `a week` or `1d 12h`."""
    words = re.sub(r"\band\b|,", " ", text.lower()).strip()
    parts = list(_PART.finditer(words))
    units = [unit for part in parts for unit, names in _UNITS.items() if part[2] in names]
    if not parts or len(set(units)) != len(parts) or _PART.sub("", words).strip():
        raise PbemError(
            N_("%(text)s is not a length of time; write it like 36h, 3d or 2 weeks."), text=repr(text)
        )
    counts = (_NUMBERS.get(part[1].strip()) or float(part[1]) for part in parts)
    return sum((unit * count for unit, count in zip(units, counts, strict=True)), timedelta(0))


def describe_duration(length: timedelta) -> str:
    """Describe a length to the nearest hour or minute, in the units that a person would count in."""
    minutes = max(round(length / timedelta(minutes=1)), 1)
    if minutes < 120 and minutes != 60:
        return _counted(minutes, "minute")
    days, hours = divmod(round(minutes / 60), 24)
    if not hours:
        return _counted(days, "day")
    if days < 2:
        return _counted(days * 24 + hours, "hour")
    return format_list([_counted(days, "day"), _counted(hours, "hour")], "unit-narrow", current_locale())


def _counted(count: int, unit: str) -> str:
    return format_unit(count, f"duration-{unit}", locale=current_locale())
