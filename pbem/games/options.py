"""Read options written as `KEY=VALUE`, both those that every game has and each game's own."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta

from pydantic import JsonValue, ValidationError
from pydantic_core import ErrorDetails

from pbem.errors import PbemError
from pbem.games.rules import AnyRules, Frozen
from pbem.i18n import N_
from pbem.spelling import nearest, switched_on
from pbem.times.durations import read_duration
from pbem.wording import Wording, one_of, sentences, worded

DEFAULT_PACE = "7d"
COMMON = ("pace", "reserve", "timeout", "rated", "public")
_TIMEOUTS = ("forfeit", "caretaker", "wait")
_SWITCH = ("yes", "no")
# These are pydantic's kinds of error, with the names that it gives to their limits.
_REASONS = {
    "int_parsing": N_("It must be a whole number."),
    "float_parsing": N_("It must be a number."),
    "greater_than_equal": N_("It must be at least %(ge)s."),
    "greater_than": N_("It must be more than %(gt)s."),
    "less_than_equal": N_("It must be at most %(le)s."),
    "less_than": N_("It must be less than %(lt)s."),
}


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
            raise PbemError(N_("Write the option %(option)s as KEY=VALUE, like pace=3d."), option=repr(pair))
        if given.setdefault(key.lower(), value) != value:
            raise PbemError(N_("The option %(option)s is given twice, with different values."), option=key)
    return given


def read_options(rules: AnyRules, given: Mapping[str, JsonValue]) -> Options:
    known = [*rules.options_type.model_fields, *COMMON]
    for key in given:
        if key not in known:
            near = nearest(key, known)[:1]
            message = (
                N_("%(game)s has no option %(option)s; did you mean %(options)s?")
                if near
                else N_("%(game)s has no option %(option)s; choose %(options)s.")
            )
            raise PbemError(message, game=rules.title, option=repr(key), options=one_of(near or known))
    try:
        own = rules.options_type.model_validate({k: v for k, v in given.items() if k not in COMMON})
    except ValidationError as error:
        raise PbemError(_describe_error(error.errors()[0])) from None
    kept = own.model_dump(mode="json", exclude_unset=True)
    common = {key: given[key] for key in COMMON if key in given}
    timeout = str(common["timeout"]).lower() if "timeout" in common else None
    if timeout not in (None, *_TIMEOUTS):
        raise PbemError(_choose("timeout", timeout, _TIMEOUTS))
    pace = _read_length("pace", str(common.get("pace", DEFAULT_PACE)))
    reserve = _read_length("reserve", str(common.get("reserve", "none")))
    rated = _read_switch("rated", str(common.get("rated", "yes")))
    public = _read_switch("public", str(common.get("public", "no")))
    return Options(own, pace, reserve, timeout, rated, public, kept | common)


def _read_switch(option: str, text: str) -> bool:
    if (is_on := switched_on(text)) is None:
        raise PbemError(_choose(option, text, _SWITCH))
    return is_on


def _read_length(option: str, text: str) -> timedelta | None:
    if text.lower() == "none":
        return None
    length = read_duration(text)
    if not timedelta(minutes=1) <= length <= timedelta(days=365):
        raise PbemError(
            N_("The option %(option)s cannot be %(value)s: choose from a minute to 365 days, or %(none)s."),
            option=option,
            value=repr(text),
            none="none",
        )
    return length


def _choose(option: str, value: object, choices: Iterable[str]) -> Wording:
    # Translators: The names and values of options are English in every language.
    message = N_("The option %(option)s cannot be %(value)s; choose %(choices)s.")
    return worded(message, option=option, value=repr(value), choices=one_of(choices))


def _describe_error(error: ErrorDetails) -> Wording:
    if not error["loc"]:
        return sentences(worded(N_("These options do not fit together.")), _reason(error))
    option, value = str(error["loc"][0]), error["input"]
    if error["type"] == "bool_parsing":
        return _choose(option, value, _SWITCH)
    if error["type"] == "literal_error":
        return _choose(option, value, re.split(", | or ", error["ctx"]["expected"].replace("'", "")))
    refused = worded(N_("The option %(option)s cannot be %(value)s."), option=option, value=repr(value))
    return sentences(refused, _reason(error))


def _reason(error: ErrorDetails) -> Wording:
    """Give the sentence of a game's own validator, or else ours for the kind of error, or else pydantic's."""
    facts = error.get("ctx", {})
    if error["type"] in _REASONS:
        return worded(_REASONS[error["type"]], **{name: str(limit) for name, limit in facts.items()})
    own = facts["error"].args if error["type"] == "value_error" else ()
    if own and isinstance(own[0], Wording):
        return own[0]
    text = error["msg"].removeprefix("Value error, ").replace("Input should", "It should", 1)
    return Wording(text[:1].upper() + text[1:].removesuffix(".") + ".")
