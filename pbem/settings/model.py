"""Declare each setting, with its default and the way in which its value is read."""

import ipaddress
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, HttpUrl, ValidationInfo, field_validator

from pbem.addresses import read_address
from pbem.errors import PbemError
from pbem.i18n import ENGLISH, languages
from pbem.invisible import without_steering
from pbem.language_names import language_called
from pbem.settings.places import (
    Maildir,
    PostgresUrl,
    Sendmail,
    Server,
    read_choice,
    read_maildir,
    read_postgres_url,
    read_server,
)
from pbem.spelling import switched_on
from pbem.times.zone_names import zones_called
from pbem.times.zones import read_digest

_POSTGRES_FORM = "write it like postgresql://user@host:5432/name"
_INBOX_FORMS = "write it like imaps://user@host/INBOX or maildir:PATH"
_OUTBOX_FORMS = "write it like smtp://user@host:587, smtps://user@host, sendmail: or maildir:PATH"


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
