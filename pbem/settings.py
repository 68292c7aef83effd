"""`pbem.toml` and its `PBEM_<KEY>` overrides, checked and taken apart."""

import ipaddress
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from pbem.addresses import read_address
from pbem.errors import PbemError
from pbem.spelling import suggestion

FILE_NAME = "pbem.toml"

_GAME_OPTIONS = ("pace", "reserve", "timeout", "rated", "public")
_DEFAULTS = {
    "address": "",
    "database": "",
    "inbox": "maildir:inbox",
    "inbox_password": "",
    "inbox_password_command": "",
    "outbox": "maildir:outbox",
    "outbox_password": "",
    "outbox_password_command": "",
    "operator": "",
    "signup": "invite",
    "vacation_days": "30",
    **{f"default_{option}": "" for option in _GAME_OPTIONS},
}
_SIGNUP = ("invite", "open", "closed")
_PORTS = {"inbox": {"imaps": 993, "imap": 143}, "outbox": {"smtp": 587, "smtps": 465}}
_FORMS = {
    "inbox": "imaps://user@host/INBOX or maildir:PATH",
    "outbox": "smtp://user@host:587, smtps://user@host, sendmail: or maildir:PATH",
}
_URL = re.compile(
    r"(?P<scheme>[a-zA-Z]+)://(?:(?P<user>[^/]*)@)?(?P<host>\[[0-9a-fA-F:]+\]|[\w-]+(?:\.[\w-]+)*\.?)"
    r"(?::(?P<port>[0-9]{1,5}))?(?:/(?P<folder>.*))?"
)


@dataclass(frozen=True)
class Maildir:
    path: Path


@dataclass(frozen=True)
class Sendmail:
    program: str | None = None


@dataclass(frozen=True)
class Server:
    """An IMAP or SMTP account."""

    setting: str
    host: str
    port: int
    tls: bool
    """From the first byte, rather than by STARTTLS."""
    user: str = ""
    folder: str = "INBOX"
    password: str = field(default="", repr=False)
    password_command: str = field(default="", repr=False)

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Settings:
    home: Path
    address: str
    sender_name: str
    inbox: Maildir | Server
    outbox: Maildir | Server | Sendmail
    operator: str | None
    signup: str
    vacation_days: int
    default_options: dict[str, str]

    @property
    def database(self) -> Path:
        return self.home / "pbem.db"


def spool(home: Path) -> Path:
    """Where `pbem deliver` puts mail. Every tick collects it, whatever `inbox` says."""
    return home / "inbox"


def load_settings(home: Path, environment: Mapping[str, str] = os.environ) -> Settings:
    overrides = {
        key: environment[name] for key in _DEFAULTS if (name := f"PBEM_{key.upper()}") in environment
    }
    return make_settings(home, read_settings_file(home) | overrides)


def read_settings_file(home: Path) -> dict[str, str]:
    path = home / FILE_NAME
    try:
        written = tomllib.loads(decode_file(path.read_bytes(), path))
    except FileNotFoundError:
        raise PbemError(f"There is no pbem server in {home}; run pbem init, or give --home.") from None
    except tomllib.TOMLDecodeError as error:
        raise PbemError(f'{path} cannot be read: {error}; each line is like key = "value".') from None
    for key, value in written.items():
        if key not in _DEFAULTS:
            raise PbemError(f"{path} has the unknown setting {key!r}; {suggestion(key, _DEFAULTS)}")
        if not (isinstance(value, str) or key == "vacation_days"):
            raise PbemError(f"In {path}, the value of {key} must be text in quotes.")
    return {key: str(value) for key, value in written.items()}


def decode_file(raw: bytes, name: object) -> str:
    """A file as an editor or a shell saved it, on Windows too."""
    try:
        return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeError:
        raise PbemError(f"{name} is not UTF-8 text; save it as UTF-8.") from None


def make_settings(home: Path, given: Mapping[str, str]) -> Settings:
    values = _DEFAULTS | dict(given)
    if values["database"]:
        raise PbemError("This pbem keeps its games in SQLite in the home; remove the setting database.")
    signup = values["signup"].strip().lower()
    if signup not in _SIGNUP:
        raise PbemError(f"The setting signup cannot be {values['signup']!r}; {suggestion(signup, _SIGNUP)}")
    scheme, colon, program = values["outbox"].strip().partition(":")
    by_sendmail = scheme.lower() == "sendmail"
    settings = Settings(
        home=home,
        address=_address("address", values),
        sender_name=values["address"].rpartition("<")[0].strip(' "') or "pbem",
        inbox=_mailbox("inbox", values, home),
        outbox=Sendmail(program or None) if by_sendmail and colon else _mailbox("outbox", values, home),
        operator=_address("operator", values) if values["operator"] else None,
        signup=signup,
        vacation_days=_days(values["vacation_days"]),
        default_options={key: values[f"default_{key}"] for key in _GAME_OPTIONS if values[f"default_{key}"]},
    )
    if settings.outbox in (settings.inbox, Maildir(spool(home))):
        raise PbemError("The setting outbox names a Maildir that pbem reads; give it one of its own.")
    return settings


def _days(text: str) -> int:
    if not re.fullmatch("[0-9]{1,3}", text.strip()) or int(text) > 300:
        raise PbemError(f"The setting vacation_days cannot be {text!r}; give a number from 0 to 300.")
    return int(text)


def _address(key: str, values: Mapping[str, str]) -> str:
    try:
        return read_address(values[key])
    except PbemError as error:
        raise PbemError(f"The setting {key} is wrong: {error}") from None


def _mailbox(key: str, values: Mapping[str, str], home: Path) -> Maildir | Server:
    url = values[key].strip()
    scheme, _, path = url.partition(":")
    if scheme.lower() == "maildir" and path:
        try:
            return Maildir(home / Path(path).expanduser())
        except RuntimeError:
            raise PbemError(f"The setting {key} names the home of a user who does not exist.") from None
    match, ports = _URL.fullmatch(url), _PORTS[key]
    # The URL is not repeated in these errors, in case it holds a password.
    if not match or scheme.lower() not in ports or not 0 < int(match["port"] or 1) < 65536:
        raise PbemError(f"The setting {key} cannot be read; write it like {_FORMS[key]}.")
    if ":" in (match["user"] or ""):
        raise PbemError(f"The setting {key} has a password in it; move that to {key}_password.")
    return Server(
        setting=key,
        host=match["host"].strip("[]").lower(),
        port=int(match["port"] or ports[scheme.lower()]),
        tls=scheme.lower().endswith("s"),
        user=unquote(match["user"] or ""),
        folder=unquote(match["folder"] or "").rstrip("/") or "INBOX",
        password=values[f"{key}_password"],
        password_command=values[f"{key}_password_command"],
    )
