"""Write times, zones and numbers as the current language does, with Babel's data."""

from datetime import datetime, timedelta

from babel.dates import format_skeleton, get_timezone_location
from babel.numbers import format_decimal

from pbem.i18n import ENGLISH, current_language, current_locale
from pbem.times.zones import zone_named

_YEAR_IN_DOUBT = timedelta(days=300)


def moment_in(zone: str, moment: datetime, now: datetime) -> str:
    """Write a time in a zone, with its year if that could be in doubt."""
    local, locale = moment.astimezone(zone_named(zone)), current_locale()
    day = "yMMMEd" if abs(moment - now) > _YEAR_IN_DOUBT else "MMMEd"
    shown = (format_skeleton(skeleton, local, locale=locale) for skeleton in (day, "Hm"))
    return f"{', '.join(shown)} ({zone_name(zone)})"


def weekday_and_time(moment: datetime) -> str:
    return format_skeleton("EHm", moment, locale=current_locale())


def zone_name(zone: str) -> str:
    """Return a zone's own name, which is English, or in another language that of its city."""
    if current_language() == ENGLISH or "/" not in zone or zone.startswith("Etc/"):
        return zone
    return get_timezone_location(zone_named(zone), current_locale(), return_city=True)


def number(value: float) -> str:
    return format_decimal(value, locale=current_locale())
