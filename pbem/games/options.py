"""Read options written as `KEY=VALUE`, both those that every game has and each game's own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta

from pydantic import JsonValue, ValidationError

from pbem.durations import read_duration
from pbem.errors import PbemError
from pbem.games.rules import AnyRules, Frozen
from pbem.spelling import suggestion, switched_on

DEFAULT_PACE = "7d"
COMMON = ("pace", "reserve", "timeout", "rated", "public")
_TIMEOUTS = ("forfeit", "caretaker", "wait")


@dataclass(frozen=True)
class Options:
    own: Frozen
    pace: timedelta | None
    reserve: timedelta | None
    timeout: str | None
    """If this is None, the number of seats decides what a timeout does."""
    rated: bool
    public: bool
    given: dict[str, JsonValue]
    """These are the options that were asked for, in the form that records keep."""


def split_pairs(pairs: Iterable[str]) -> dict[str, str]:
    given: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals and value):
            raise PbemError(f"Write the option {pair!r} as KEY=VALUE, like pace=3d.")
        if given.setdefault(key.lower(), value) != value:
            raise PbemError(f"The option {key} is given twice, with different values.")
    return given


def read_options(rules: AnyRules, given: Mapping[str, JsonValue]) -> Options:
    known = [*rules.options_type.model_fields, *COMMON]
    for key in given:
        if key not in known:
            raise PbemError(f"{rules.title} has no option {key!r}; {suggestion(key, known)}")
    try:
        own = rules.options_type.model_validate({k: v for k, v in given.items() if k not in COMMON})
    except ValidationError as error:
        raise PbemError(_describe_error(error)) from None
    kept = own.model_dump(mode="json", exclude_unset=True)
    common = {key: given[key] for key in COMMON if key in given}
    timeout = str(common["timeout"]).lower() if "timeout" in common else None
    if timeout not in (None, *_TIMEOUTS):
        raise PbemError(f"The option timeout cannot be {timeout!r}; {suggestion(str(timeout), _TIMEOUTS)}")
    pace = _read_length("pace", str(common.get("pace", DEFAULT_PACE)))
    reserve = _read_length("reserve", str(common.get("reserve", "none")))
    rated = _read_switch("rated", str(common.get("rated", "yes")))
    public = _read_switch("public", str(common.get("public", "no")))
    return Options(own, pace, reserve, timeout, rated, public, kept | common)


def _read_switch(option: str, text: str) -> bool:
    if (is_on := switched_on(text)) is None:
        raise PbemError(f"The option {option} cannot be {text!r}; choose yes or no.")
    return is_on


def _read_length(option: str, text: str) -> timedelta | None:
    if text.lower() == "none":
        return None
    length = read_duration(text)
    if not timedelta(minutes=1) <= length <= timedelta(days=365):
        raise PbemError(f"The {option} cannot be {text!r}: choose from a minute to 365 days, or none.")
    return length


def _describe_error(error: ValidationError) -> str:
    first = error.errors()[0]
    reason = first["msg"].removeprefix("Value error, ").replace("Input should", "it should", 1)
    if not first["loc"]:
        return f"These options do not fit together: {reason}."
    return f"The option {first['loc'][0]} cannot be {first['input']!r}: {reason}."
