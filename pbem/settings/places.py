"""Read the places that the settings name: mailboxes, outboxes and databases."""

import ipaddress
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from sqlalchemy import URL, make_url

from pbem.addresses import ascii_domain
from pbem.errors import PbemError
from pbem.spelling import suggestion

_PORTS = {"inbox": {"imaps": 993, "imap": 143}, "outbox": {"smtp": 587, "smtps": 465}}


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
    """This form has no password and no parameters."""

    def __str__(self) -> str:
        return self.shown


@dataclass(frozen=True)
class OAuthApp:
    """The operator's own application at Google or Microsoft, through which `pbem login` signs in."""

    vendor: str
    client: str
    """This is the path of the client's file at Google, and the application's id at Microsoft."""
    authority: str
    tokens: Path
    """The folder in which the tokens are kept."""

    @property
    def title(self) -> str:
        return self.vendor.title()


@dataclass(frozen=True)
class Server:
    """An IMAP or SMTP account."""

    setting: str
    host: str
    port: int
    tls: bool
    """If true, TLS starts with the first byte rather than by STARTTLS."""
    user: str = ""
    folder: str = "INBOX"
    password: str = field(default="", repr=False)
    password_command: str = field(default="", repr=False)
    uses_oauth: bool = False
    """If true, the password is an OAuth2 access token."""
    oauth: OAuthApp | None = None
    """If this is set, pbem gets the access token itself."""

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def read_choice(key: str, text: str, choices: tuple[str, ...]) -> str:
    if (word := text.strip().lower()) not in choices:
        raise PbemError(f"The setting {key} cannot be {text!r}; {suggestion(word, choices)}")
    return word


def _escape_login(url: str) -> str:
    """Percent-encode a URL's user and password, in which people write characters such as @ and # bare."""
    return re.sub(r"^([^/]*//)([^/]*)@", lambda match: f"{match[1]}{quote(match[2], safe=':%')}@", url)


def read_postgres_url(text: str) -> PostgresUrl:
    # An @ in the database's name is the sign of a password with a slash, part of which would be shown.
    if not re.fullmatch(r"postgres(?:ql)?(?:\+psycopg)?://[^/]*/[^@/?]+(?:\?.*)?", text):
        raise ValueError("not a PostgreSQL URL")
    place, mark, query = _escape_login(text).partition("?")
    url = make_url(place + mark + query.replace("@", "%40")).set(drivername="postgresql")
    shown = URL.create(url.drivername, url.username, None, url.host, url.port, url.database)
    return PostgresUrl(url.render_as_string(hide_password=False), str(shown))


def read_maildir(key: str, path: str, home: Path) -> Maildir:
    if re.search(r"^[A-Za-z]:/|\\", path):
        raise PbemError(f"The setting {key} has a Windows path; write it like maildir:/srv/mail/games.")
    try:
        return Maildir(home / Path(path).expanduser())
    except RuntimeError:
        raise PbemError(f"The setting {key} names the home of a user who does not exist.") from None


def read_server(key: str, text: str, values: Mapping[str, Any]) -> Server:
    url = urlsplit(
        _escape_login(text).replace("?", "%3F"), allow_fragments=False
    )  # A folder may hold ? or #.
    host = url.hostname or ""
    if url.scheme not in _PORTS[key] or url.port == 0 or not re.fullmatch(r"[\w:-]+(?:\.[\w-]+)*\.?", host):
        raise ValueError("not a mailbox's URL")
    if url.password is not None:
        raise PbemError(f"The setting {key} has a password in it; move that to {key}_password.")
    auth = read_choice(f"{key}_auth", values[f"{key}_auth"], ("password", "xoauth2", "google", "microsoft"))
    if (app := _oauth_app(auth, values)) and not url.username:
        raise PbemError(f"The setting {key} names no user to sign in; write user@ before the host.")
    return Server(
        setting=key,
        host=ascii_domain(host) or host,
        port=url.port or _PORTS[key][url.scheme],
        tls=url.scheme.endswith("s"),
        user=unquote(url.username or ""),
        folder=unquote(url.path[1:]).rstrip("/") or "INBOX",
        password=values[f"{key}_password"],
        password_command=values[f"{key}_password_command"],
        uses_oauth=auth != "password",
        oauth=app,
    )


def _oauth_app(auth: str, values: Mapping[str, Any]) -> OAuthApp | None:
    home, file = values["home"], os.path.expanduser(values["google_client_file"])  # noqa: PTH111
    clients = {"google": file and str(home / file), "microsoft": values["microsoft_client_id"].strip()}
    if auth not in clients:
        return None
    return OAuthApp(auth, clients[auth], values["microsoft_authority"], home / "tokens")
