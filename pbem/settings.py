"""Reads and checks `pbem.toml` and its `PBEM_<KEY>` overrides. No error repeats a password."""

import ipaddress
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, HttpUrl, ValidationError, ValidationInfo, field_validator

from pbem.addresses import display_name, read_address
from pbem.errors import PbemError
from pbem.i18n import ENGLISH, languages
from pbem.invisible import without_steering
from pbem.languages import language_called
from pbem.places import Maildir as Maildir
from pbem.places import OAuthApp as OAuthApp
from pbem.places import PostgresUrl as PostgresUrl
from pbem.places import Sendmail as Sendmail
from pbem.places import Server as Server
from pbem.places import read_choice, read_maildir, read_postgres_url, read_server
from pbem.resources import spool
from pbem.spelling import suggestion, switched_on
from pbem.timezones import read_digest
from pbem.zone_names import zones_called

FILE_NAME = "pbem.toml"

_GAME_OPTIONS = ("pace", "reserve", "timeout", "rated", "public")
_OPTION_KEY = re.compile(
    rf"default_(?:(?P<rules>[a-z0-9]+)_(?P<own>\w+)|(?P<common>{'|'.join(_GAME_OPTIONS)}))"
)
_BACKSLASHES = "put a value with backslashes between single quotes"
_POSTGRES_FORM = "write it like postgresql://user@host:5432/name"
_INBOX_FORMS = "write it like imaps://user@host/INBOX or maildir:PATH"
_OUTBOX_FORMS = "write it like smtp://user@host:587, smtps://user@host, sendmail: or maildir:PATH"
_NUMBERS = ("daily_mail_limit", "mails_per_minute", "keep_days", "vacation_days", "clear_mailbox_days")
_UNQUOTED = (*_NUMBERS, "default_receipts", "default_digest")


class Settings(BaseModel, frozen=True):
    """The checked settings. A field's description is the advice that its error gives."""

    home: Path
    sender_name: str
    option_defaults: dict[tuple[str, str], str]
    """The key is the kind of game, which is blank for every kind, and the option."""

    # Each field from here on is a key of the file. A mailbox is read after its login.
    address: str = Field("", validate_default=True)
    database: Path | PostgresUrl = Field("", validate_default=True, description=_POSTGRES_FORM)
    google_client_file: str = ""
    microsoft_client_id: str = ""
    microsoft_authority: str = "https://login.microsoftonline.com/common"
    inbox_auth: str = "password"
    inbox_password: str = Field(default="", repr=False)
    inbox_password_command: str = Field(default="", repr=False)
    inbox: Maildir | Server = Field("maildir:inbox", validate_default=True, description=_INBOX_FORMS)
    outbox_auth: str = "password"
    outbox_password: str = Field(default="", repr=False)
    outbox_password_command: str = Field(default="", repr=False)
    outbox: Maildir | Server | Sendmail = Field(
        "maildir:outbox", validate_default=True, description=_OUTBOX_FORMS
    )
    operator: str | None = None
    signup: str = "invite"
    default_language: str = ENGLISH
    default_timezone: str | None = Field(default=None, description="write it like Europe/Paris")
    default_receipts: bool = Field(default=True, description="give on or off")
    default_digest: str | None = Field(default=None, description="give a time like 8 or 18:30, or off")
    daily_mail_limit: int | None = Field(default=None, ge=1, description="give a number from 1, or none")
    mails_per_minute: int | None = Field(default=None, ge=1, description="give a number from 1, or none")
    keep_days: int = Field(default=90, ge=31, le=36_500, description="give a number from 31 to 36500")
    vacation_days: int = Field(default=30, ge=0, le=300, description="give a number from 0 to 300")
    clear_mailbox_days: int | None = Field(
        default=None, ge=1, le=36_500, description="give a number from 1 to 36500, or none"
    )
    nameserver: tuple[str, int] | None = Field(default=None, description="write it like 192.0.2.1:53")
    web_url: str | None = Field(default=None, description="write it like https://games.example.org")
    club: str = Field(default="", max_length=60, description="give a name of at most 60 characters")
    welcome: str = ""

    @property
    def domain(self) -> str:
        return self.address.rpartition("@")[2]

    def default_options(self, rules: str) -> dict[str, str]:
        given = sorted(self.option_defaults.items())  # A game's own come last, and so they win.
        return {option: value for (kind, option), value in given if kind in ("", rules)}

    @field_validator("address", "operator")
    @classmethod
    def _read_address(cls, text: str, info: ValidationInfo) -> str | None:
        try:
            return read_address(text) if text or info.field_name == "address" else None
        except PbemError as error:
            raise PbemError(f"The setting {info.field_name} is wrong: {error}") from None

    @field_validator("database", mode="plain")
    @classmethod
    def _read_database(cls, text: str, info: ValidationInfo) -> Path | PostgresUrl:
        return read_postgres_url(text.strip()) if text.strip() else Path(info.data["home"], "pbem.db")

    @field_validator("inbox", "outbox", mode="plain")
    @classmethod
    def _read_mailbox(cls, text: str, info: ValidationInfo) -> Maildir | Server | Sendmail:
        key, (scheme, colon, path) = str(info.field_name), text.strip().partition(":")
        if key == "outbox" and colon and scheme.lower() == "sendmail":
            return Sendmail(path or None)
        if path and scheme.lower() == "maildir":
            return read_maildir(key, path, info.data["home"])
        return read_server(key, text.strip(), info.data)

    @field_validator("club")
    @classmethod
    def _read_club(cls, text: str) -> str:
        return " ".join(without_steering(text).split())

    @field_validator("signup")
    @classmethod
    def _read_signup(cls, text: str) -> str:
        return read_choice("signup", text, ("invite", "open", "closed"))

    @field_validator("default_language")
    @classmethod
    def _read_language(cls, text: str) -> str:
        return language_called(text.strip() or ENGLISH) or read_choice("default_language", text, languages())

    @field_validator("default_timezone")
    @classmethod
    def _read_timezone(cls, text: str) -> str | None:
        if text.strip().lower() in ("", "auto", "none", "off"):
            return None
        (zone,) = zones_called(text)  # No zone, or several, is a ValueError.
        return zone

    @field_validator("default_receipts", mode="before")
    @classmethod
    def _read_receipts(cls, text: str) -> bool | None:
        return switched_on(text.strip() or "on")

    @field_validator("default_digest")
    @classmethod
    def _read_digest(cls, text: str) -> str | None:
        if (digest := read_digest(text.strip().lower() or "off")) is None:
            raise ValueError("it is no time of day")
        return None if digest == "off" else digest

    @field_validator("nameserver", mode="plain")
    @classmethod
    def _read_nameserver(cls, text: str) -> tuple[str, int] | None:
        url = urlsplit(f"//{text.strip()}")
        return (str(ipaddress.ip_address(url.hostname or "")), url.port or 53) if url.netloc else None

    @field_validator("web_url")
    @classmethod
    def _read_web_url(cls, text: str) -> str | None:
        if not text.strip():
            return None
        url = HttpUrl(text.strip())
        if url.username or url.password or url.query is not None or url.fragment is not None:
            raise ValueError("a link cannot be built on it")
        return str(url).rstrip("/")

    @field_validator("daily_mail_limit", "mails_per_minute", "clear_mailbox_days", mode="before")
    @classmethod
    def _read_no_limit(cls, text: str) -> str | None:
        return None if text.strip().lower() in ("", "none") else text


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
