"""Keep each account's tokens in a private file in the home, and renew them when they run out."""

import fcntl
import importlib
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError

from pbem.errors import PbemError
from pbem.settings import OAuthApp

TIMEOUT = 30  # Each request to the authority has this many seconds.
PASTE_ADVICE = (
    "Open this link in a browser on any machine, and sign in as {user}:\n\n{link}\n\n"
    "The browser then fails to load a page at localhost. Copy that page's address from its address bar."
)
_MARGIN = 300  # In seconds. A token must outlast the login for which it is used.

Way = Literal["usual", "browser", "paste"]


class SignInNeeded(PbemError):
    """No access token can be had until the operator signs in."""


class Tokens(BaseModel):
    """One account's tokens. The times are in seconds since 1970."""

    access_token: str = Field(repr=False)
    expires_at: float
    renewal: str = Field(repr=False)
    """What the vendor's library needs to get the next access token."""
    obtained_at: float = Field(default_factory=lambda: time.time())


@dataclass(frozen=True)
class Terminal:
    """The way to talk to the operator during a sign-in."""

    show: Callable[[str], None]
    read_pasted: Callable[[], str]


class Vendor(Protocol):
    """The functions of a vendor's module. They raise `PbemError`, or `OSError` if the network fails."""

    def sign_in(self, app: OAuthApp, user: str, way: Way, terminal: Terminal) -> Tokens: ...

    def renew(self, app: OAuthApp, renewal: str) -> Tokens:
        """Return fresh tokens. Raise `SignInNeeded` with the vendor's words if the old ones are dead."""


def sign_in(app: OAuthApp, user: str, way: Way, terminal: Terminal) -> None:
    """Have the operator sign in, and store the tokens."""
    with _reaching(app):
        tokens = _vendor(app).sign_in(app, user, way, terminal)
    with _locked(app, user) as path:
        _store(path, tokens)


def access_token(app: OAuthApp, user: str) -> str:
    """Return a token that is good for some minutes. Only a renewal imports the vendor's library."""
    with _locked(app, user) as path:
        try:
            tokens = Tokens.model_validate_json(path.read_bytes())
        except (FileNotFoundError, ValidationError):
            raise SignInNeeded(f"{user} is not signed in at {app.title}; run pbem login.") from None
        # A token from the future was got while the system clock was wrong, so its expiry is wrong too.
        if not tokens.obtained_at <= time.time() < tokens.expires_at - _MARGIN:
            try:
                with _reaching(app):
                    tokens = _vendor(app).renew(app, tokens.renewal)
            except SignInNeeded as error:
                raise SignInNeeded(
                    f"{app.title} has ended the sign-in of {user} ({error}); run pbem login."
                ) from None
            _store(path, tokens)
        return tokens.access_token


def first_line(words: object) -> str:
    """Shorten a vendor's error, which goes on with ids for its support."""
    return str(words).strip().partition("\n")[0].strip().rstrip(".")[:200]


def _vendor(app: OAuthApp) -> Vendor:
    try:
        return importlib.import_module(f"pbem.mail.oauth.{app.vendor}")
    except ModuleNotFoundError:
        raise PbemError("OAuth2 needs pbem's extra; in a clone, run pip install '.[oauth]'.") from None


@contextmanager
def _reaching(app: OAuthApp) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PbemError(f"Cannot reach {app.title}'s sign-in service ({first_line(error)}).") from None


@contextmanager
def _locked(app: OAuthApp, user: str) -> Iterator[Path]:
    """Yield the account's file under a lock, since a renewal may replace the refresh token."""
    app.tokens.mkdir(mode=0o700, exist_ok=True)
    folder = os.open(app.tokens, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield app.tokens / f"{app.vendor}-{quote(user.lower(), safe='@')}.json"
    finally:
        os.close(folder)


def _store(path: Path, tokens: Tokens) -> None:
    temporary = path.with_suffix(".new")
    temporary.touch(mode=0o600)
    with temporary.open("w", encoding="utf-8") as file:
        file.write(tokens.model_dump_json())
        file.flush()
        os.fsync(file.fileno())
    temporary.replace(path)
