"""Load `pbem.toml` and its `PBEM_<KEY>` overrides. No error repeats a password."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from pbem.addresses import display_name
from pbem.errors import PbemError
from pbem.resources import spool
from pbem.settings.model import Settings
from pbem.settings.places import Maildir
from pbem.spelling import suggestion

FILE_NAME = "pbem.toml"

_GAME_OPTIONS = ("pace", "reserve", "timeout", "rated", "public")
_OPTION_KEY = re.compile(
    rf"default_(?:(?P<rules>[a-z0-9]+)_(?P<own>\w+)|(?P<common>{'|'.join(_GAME_OPTIONS)}))"
)
_BACKSLASHES = "put a value with backslashes between single quotes"
_NUMBERS = ("daily_mail_limit", "mails_per_minute", "keep_days", "vacation_days", "clear_mailbox_days")
_UNQUOTED = (*_NUMBERS, "default_receipts", "default_digest")


KEYS = (
    *(key for key in Settings.model_fields if key not in ("home", "sender_name", "option_defaults")),
    *(f"default_{option}" for option in _GAME_OPTIONS),
)


def load_settings(
    home: Path, environment: Mapping[str, str] = os.environ, changes: Mapping[str, str] = {}
) -> Settings:
    return make_settings(home, read_settings_file(home) | overrides(environment) | dict(changes))


def overrides(environment: Mapping[str, str] = os.environ) -> dict[str, str]:
    return {key: value for name, value in environment.items() if (key := _overridden_by(name))}


def _is_key(key: str) -> bool:
    return key in KEYS or bool(_OPTION_KEY.fullmatch(key))


def _overridden_by(variable: str) -> str | None:
    key = variable.removeprefix("PBEM_").lower()
    return key if variable == f"PBEM_{key.upper()}" and _is_key(key) else None


def unknown_overrides() -> list[str]:
    ours = {name for name in os.environ if name.startswith("PBEM_")} - {"PBEM_HOME", "PBEM_DEBUG"}
    return sorted(name for name in ours if not _overridden_by(name))


def read_settings_file(home: Path) -> dict[str, str]:
    path = home / FILE_NAME
    try:
        text = decode_file(path.read_bytes(), path)
        written = tomllib.loads(text)
    except FileNotFoundError:
        raise PbemError(f"There is no pbem server in {home}; run pbem init, or give --home.") from None
    except tomllib.TOMLDecodeError as error:
        raise PbemError(f"{path} cannot be read: {error}; {_remedy(str(error), text)}.") from None
    for key, value in written.items():
        if not _is_key(key):
            raise PbemError(f"{path} has the unknown setting {key!r}; {suggestion(key, KEYS)}")
        if not (isinstance(value, str) or key in _UNQUOTED or _OPTION_KEY.fullmatch(key)):
            raise PbemError(f"In {path}, the value of {key} must be text in quotes.")
        # TOML reads the \t of "CLUB\tom" as a tab, and the login would fail with no word of why.
        if re.search("[\b\t\n\f\r]", str(value)) and not key.endswith("_command"):
            raise PbemError(f"In {path}, the value of {key} has a control character; {_BACKSLASHES}.")
    return {key: str(value) for key, value in written.items()}


def _remedy(complaint: str, text: str) -> str:
    """Say how to mend a line that is not TOML, without repeating it, since it may hold a password."""
    lines, number = text.split("\n"), re.search(r"line (\d+)", complaint)
    line = lines[int(number[1]) - 1] if number else text.rstrip().rpartition("\n")[2]
    if "overwrite" in complaint:
        return "that setting stands twice, so remove one"
    if re.search("= *[\u2018\u201c\u201e\u00ab]", line):
        return 'write straight quotes (") in the place of curly ones'
    if "\\" in line:
        return _BACKSLASHES
    if "\u00a0" in line:
        return "that line has a no-break space, so type its spaces again"
    return 'each line is like key = "value"'


def decode_file(raw: bytes, name: object) -> str:
    """Decode a file as an editor or a shell saved it, on Windows too."""
    try:
        return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeError:
        raise PbemError(f"{name} is not UTF-8 text; save it as UTF-8.") from None


def make_settings(home: Path, given: Mapping[str, str]) -> Settings:
    """Check the `given` values by their keys. Raise `PbemError` with one sentence if any is wrong."""
    options = {
        (found["rules"] or "", found["own"] or found["common"]): value
        for key, value in given.items()
        if value and (found := _OPTION_KEY.fullmatch(key))
    }
    name = display_name(given.get("address", "")) or "pbem"
    try:
        settings = Settings.model_validate(
            {**given, "home": home, "sender_name": name, "option_defaults": options}
        )
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        raise PbemError(
            f"The setting {key} cannot be read; {Settings.model_fields[key].description}."
        ) from None
    if settings.outbox in (settings.inbox, Maildir(spool(home))):
        raise PbemError("The setting outbox names a Maildir that pbem reads; give it one of its own.")
    return settings
