"""Read time zones as people name them, in any language that pbem speaks."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from pbem.i18n import languages
from pbem.language_names import folded
from pbem.times.zones import offset_name, read_offset

_MOST_MEANINGS = 4  # A country with more clocks is no help.
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})

_AROUND_A_NAME = re.compile(r"^heure (?:de |d'|du )?|[ -](?:time|zeit|ortszeit)$")

# Neither the zone database nor Babel has these common names, or not with summer time.
_ALSO_KNOWN_AS = {
    "UTC": "gmt, z, zulu",
    "America/New_York": "et, est, edt, eastern, nyc, new york city, boston, washington dc, miami, atlanta",
    "America/Chicago": "ct, cdt, central, dallas, houston, austin",
    "America/Denver": "mt, mdt, mountain",
    "America/Los_Angeles": "pt, pst, pdt, pacific, la, san francisco, seattle",
    "America/Toronto": "quebec, ottawa",
    "Europe/London": "uk, edinburgh, manchester",
    "Europe/Berlin": "cet, cest, central european, germany, munich, hamburg, frankfurt, cologne, "
    "munchen, muenchen, koln, koeln, stuttgart, dusseldorf, leipzig, dresden, hannover, bremen, "
    "nurnberg, bonn, deutsche, berliner, hambourg, francfort",
    "Europe/Paris": "lyon, marseille, toulouse, bordeaux, lille, nantes, strasbourg, strassburg, "
    "francaise, pariser, hec, haec",
    "Europe/Vienna": "graz, linz, salzburg, innsbruck, wiener",
    "Europe/Madrid": "barcelona",
    "Europe/Rome": "milan, mailand",
    "Europe/Zurich": "geneva, geneve, genf, bern, berne, basel, bale, lausanne, luzern, schweizer",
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
# People write these after a city in place of the name that the zone database gives its country.
_REGIONS = {
    "AE": "uae",
    "AU": "nsw, new south wales, vic, victoria, qld, queensland, sa, south australia, wa, western australia",
    "CA": "ab, alberta, bc, british columbia, mb, manitoba, ns, nova scotia, on, ontario, qc, quebec",
    "GB": "england, scotland, wales, northern ireland, great britain, united kingdom",
    "KR": "south korea",
    "US": "usa, ak, alaska, az, arizona, ca, california, co, colorado, fl, florida, ga, georgia, hi, hawaii, "
    "id, idaho, il, illinois, in, indiana, ky, kentucky, ma, massachusetts, mi, michigan, ny, new york, "
    "tx, texas, wa, washington",
}


def zones_called(text: str) -> list[str]:
    """Return the zones that `text` could mean: one if it is clear, and else none or several.

    A place after a name, as in "Paris, France", must have a zone whose clocks agree with the name's.
    """
    words = text.lower().replace(",", " ").split()
    if (offset := read_offset(" ".join(words))) is not None:
        return [offset_name(offset)]
    if zones := _zones_of_name(" ".join(words)):
        return zones
    for at in range(1, min(len(words), 5)):
        clocks = {_clock(zone) for zone in _zones_of_place(_key(" ".join(words[at:])))}
        if clocks and (zones := [z for z in _zones_of_name(" ".join(words[:at])) if _clock(z) in clocks]):
            return zones
    return []


def _zones_of_name(name: str) -> list[str]:
    """Return the zones for a name such as "Paris", "US Eastern" or "Pacific Standard Time"."""
    key = re.sub(r"^us | (?:standard|daylight|summer)$", "", _key(name))
    if key in _SHARED_NAMES:
        return _SHARED_NAMES[key]
    if known := [zone for zone, names in _ALSO_KNOWN_AS.items() if key in names.split(", ")]:
        return known
    zones = sorted(available_timezones() - {"localtime", "Factory"})
    found = [z for z in zones if _key(z) == key] or [z for z in zones if _key(z.rpartition("/")[2]) == key]
    found = found or _local_names().get(key, [])
    # One city may be listed twice, under its old and its new path.
    different = list({_clock(zone): zone for zone in reversed(found)}.values())
    return different if len(different) <= _MOST_MEANINGS else []


@cache
def _local_names() -> dict[str, list[str]]:
    """Return zones by what our languages call their cities, their countries and their clocks."""
    names: dict[str, list[str]] = {}
    current = [zone for _, _, zone, *_ in _table("zone.tab")]
    by_clock, by_country = _grouped(current, "meta_zones"), _grouped(current, "zone_territories")
    for locale in map(Locale.parse, languages()):
        cities = {_babels_name(zone): zone for zone in current}
        found = [(locale.territories.get(code), zones) for code, zones in by_country.items()]
        found += [(locale.time_zones.get(old, {}).get("city"), [zone]) for old, zone in cities.items()]
        for clock, zones in by_clock.items():
            widths = locale.meta_zones.get(clock, {}).values()
            found += [(name, zones) for forms in widths for name in forms.values()]
        for name, zones in ((name, zones) for name, zones in found if name):
            names.setdefault(_key(name), _best_known(zones))
            names.setdefault(_key(name.lower().translate(_SPELLED_OUT)), _best_known(zones))
    return names


def _babels_name(zone: str) -> str:
    """Return the name under which Babel files a zone, which may be an older one."""
    return str(get_global("zone_aliases").get(zone, zone))


def _grouped(zones: list[str], table: Literal["meta_zones", "zone_territories"]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for zone in zones:
        groups.setdefault(get_global(table).get(_babels_name(zone), ""), []).append(zone)
    return groups


def _best_known(zones: list[str]) -> list[str]:
    """Return the well-known ones among the zones, or all if none is."""
    return [zone for zone in _ALSO_KNOWN_AS if zone in zones] or zones


def _zones_of_place(place: str) -> list[str]:
    """Return the zones of each country that `place` names, abbreviates or lies in."""
    countries = {code for code, names in _REGIONS.items() if place in names.split(", ")}
    for code, name in _table("iso3166.tab"):  # A name may be like "Britain (UK)".
        if place in map(_key, [code, *re.findall("[^()]+", name)]):
            countries.add(code)
    for locale in map(Locale.parse, languages()):
        countries.update(code for code, name in locale.territories.items() if _key(name) == place)
    return [zone for code, _, zone, *_ in _table("zone.tab") if code in countries]


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _clock(zone: str) -> tuple[timedelta | None, ...]:
    """Return a zone's offsets in January and July of this year."""
    year = datetime.now(UTC).year
    return tuple(datetime(year, month, 1, tzinfo=ZoneInfo(zone)).utcoffset() for month in (1, 7))


def _key(name: str) -> str:
    return _AROUND_A_NAME.sub("", folded(name.replace("_", " ").replace(".", "").replace("’", "'")))
