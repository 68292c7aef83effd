"""`pbem.toml` and its `PBEM_<KEY>` overrides, checked and taken apart."""

import ipaddress
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from pbem.addresses import display_name, read_address
from pbem.errors import PbemError
from pbem.resources import spool
from pbem.spelling import suggestion

FILE_NAME = "pbem.toml"

_GAME_OPTIONS = ("pace", "reserve", "timeout", "rated", "public")
_DEFAULTS = {
    "address": "",
    "database": "",
    "inbox": "maildir:inbox",
    "inbox_auth": "password",
    "inbox_password": "",
    "inbox_password_command": "",
    "outbox": "maildir:outbox",
    "outbox_auth": "password",
    "outbox_password": "",
    "outbox_password_command": "",
    "operator": "",
    "signup": "invite",
    "daily_mail_limit": "none",
    "keep_days": "90",
    "vacation_days": "30",
    **{f"default_{option}": "" for option in _GAME_OPTIONS},
}
KEYS = tuple(_DEFAULTS)
_OPTION_KEY = re.compile(
    rf"default_(?:(?P<rules>[a-z0-9]+)_(?P<own>\w+)|(?P<common>{'|'.join(_GAME_OPTIONS)}))"
)
_NUMBERS = {"daily_mail_limit": range(1, 10**9), "keep_days": range(31, 36_501), "vacation_days": range(301)}
_POSTGRES = re.compile(
    r"postgres(?:ql)?(?:\+psycopg)?://(?:(?P<user>[^/]*)@)?(?P<place>[^@/?]*/[^@/?]+)(?:\?.*)?"
)
_BACKSLASHES = "put a value with backslashes between single quotes"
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
class PostgresUrl:
    written: str = field(repr=False)
    shown: str
    """Without its password or parameters."""

    def __str__(self) -> str:
        return self.shown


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
    uses_oauth: bool = False
    """The password is then an OAuth2 access token."""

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
    database: Path | PostgresUrl
    inbox: Maildir | Server
    outbox: Maildir | Server | Sendmail
    operator: str | None
    signup: str
    vacation_days: int
    daily_mail_limit: int | None
    keep_days: int
    option_defaults: dict[tuple[str, str], str]
    """By the kind of game, which is blank for every kind, and the option."""

    def default_options(self, rules: str) -> dict[str, str]:
        given = sorted(self.option_defaults.items())  # a game's own come last, and so win
        return {option: value for (kind, option), value in given if kind in ("", rules)}


def load_settings(
    home: Path, environment: Mapping[str, str] = os.environ, changes: Mapping[str, str] = {}
) -> Settings:
    overrides = {key: value for name, value in environment.items() if (key := _overridden_by(name))}
    return make_settings(home, read_settings_file(home) | overrides | dict(changes))


def _is_key(key: str) -> bool:
    return key in _DEFAULTS or bool(_OPTION_KEY.fullmatch(key))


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
            raise PbemError(f"{path} has the unknown setting {key!r}; {suggestion(key, _DEFAULTS)}")
        if not (isinstance(value, str) or key in _NUMBERS or _OPTION_KEY.fullmatch(key)):
            raise PbemError(f"In {path}, the value of {key} must be text in quotes.")
        # TOML reads the \t of "CLUB\tom" as a tab, and the login would fail with no word of why.
        if re.search("[\b\t\n\f\r]", str(value)) and not key.endswith("_command"):
            raise PbemError(f"In {path}, the value of {key} has a control character; {_BACKSLASHES}.")
    return {key: str(value) for key, value in written.items()}


def _remedy(complaint: str, text: str) -> str:
    """The line is not repeated, in case it holds a password."""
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
    """A file as an editor or a shell saved it, on Windows too."""
    try:
        return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeError:
        raise PbemError(f"{name} is not UTF-8 text; save it as UTF-8.") from None


def make_settings(home: Path, given: Mapping[str, str]) -> Settings:
    values = _DEFAULTS | dict(given)
    is_unlimited = values["daily_mail_limit"].strip().lower() in ("", "none")
    scheme, colon, program = values["outbox"].strip().partition(":")
    by_sendmail = scheme.lower() == "sendmail"
    settings = Settings(
        home=home,
        address=_address("address", values),
        sender_name=display_name(values["address"]) or "pbem",
        database=_postgres(values["database"].strip()) if values["database"].strip() else home / "pbem.db",
        inbox=_mailbox("inbox", values, home),
        outbox=Sendmail(program or None) if by_sendmail and colon else _mailbox("outbox", values, home),
        operator=_address("operator", values) if values["operator"] else None,
        signup=_choice("signup", values, _SIGNUP),
        vacation_days=_number("vacation_days", values),
        daily_mail_limit=None if is_unlimited else _number("daily_mail_limit", values),
        keep_days=_number("keep_days", values),
        option_defaults={
            (found["rules"] or "", found["own"] or found["common"]): value
            for key, value in values.items()
            if value and (found := _OPTION_KEY.fullmatch(key))
        },
    )
    if settings.outbox in (settings.inbox, Maildir(spool(home))):
        raise PbemError("The setting outbox names a Maildir that pbem reads; give it one of its own.")
    return settings


def _choice(key: str, values: Mapping[str, str], choices: tuple[str, ...]) -> str:
    if (word := values[key].strip().lower()) not in choices:
        raise PbemError(f"The setting {key} cannot be {values[key]!r}; {suggestion(word, choices)}")
    return word


def _number(key: str, values: Mapping[str, str]) -> int:
    text, allowed = values[key].strip(), _NUMBERS[key]
    if not re.fullmatch("[0-9]{1,9}", text) or int(text) not in allowed:
        raise PbemError(
            f"The setting {key} cannot be {text!r}; give a number from {allowed[0]} to {allowed[-1]}."
        )
    return int(text)


def _postgres(url: str) -> PostgresUrl:
    match = _POSTGRES.fullmatch(url)
    if match is None or not re.fullmatch(r"(?:\[[^]]*\]|[^:]*)(?::[0-9]{1,5})?/.*", match["place"]):
        raise PbemError(
            "The setting database cannot be read; write it like postgresql://user@host:5432/name."
        )
    user = (match["user"] or "").partition(":")[0]
    login = f"{match['user'].replace('@', '%40')}@" if match["user"] else ""
    return PostgresUrl(
        f"postgresql://{login}{url[match.start('place') :]}",
        f"postgresql://{user}{user and '@'}{match['place']}",
    )


def _address(key: str, values: Mapping[str, str]) -> str:
    try:
        return read_address(values[key])
    except PbemError as error:
        raise PbemError(f"The setting {key} is wrong: {error}") from None


def _mailbox(key: str, values: Mapping[str, str], home: Path) -> Maildir | Server:
    url = values[key].strip()
    scheme, _, path = url.partition(":")
    if scheme.lower() == "maildir" and path:
        if re.search(r"^[A-Za-z]:/|\\", path):
            raise PbemError(f"The setting {key} has a Windows path; write it like maildir:/srv/mail/games.")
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
        uses_oauth=_choice(f"{key}_auth", values, ("password", "xoauth2")) == "xoauth2",
    )
