"""List well-known providers' hosts, and the daily quotas commonly given for their free accounts."""

from dataclasses import dataclass
from urllib.parse import quote


@dataclass(frozen=True)
class Provider:
    name: str
    domains: tuple[str, ...]
    imap: str
    smtp: str
    """This includes the scheme, since providers differ in how they begin TLS."""
    daily_limit: int | None = None
    needs_oauth: bool = False

    def settings_for(self, address: str) -> dict[str, str]:
        user = quote(address, safe="@+")
        found = {
            "inbox": f"imaps://{user}@{self.imap}/INBOX",
            "outbox": self.smtp.replace("//", f"//{user}@"),
        }
        if self.daily_limit:
            found["daily_mail_limit"] = str(self.daily_limit)
        if self.needs_oauth:
            found |= {"inbox_auth": "xoauth2", "outbox_auth": "xoauth2"}
        return found


_PROVIDERS = (
    Provider("Gmail", ("gmail.com", "googlemail.com"), "imap.gmail.com", "smtp://smtp.gmail.com:587", 500),
    Provider(
        "Outlook.com",
        ("outlook.com", "hotmail.com", "live.com"),
        "outlook.office365.com",
        "smtp://smtp-mail.outlook.com:587",
        300,
        needs_oauth=True,
    ),
    Provider("Yahoo", ("yahoo.com", "ymail.com"), "imap.mail.yahoo.com", "smtps://smtp.mail.yahoo.com", 500),
    Provider("iCloud", ("icloud.com", "me.com"), "imap.mail.me.com", "smtp://smtp.mail.me.com:587", 1000),
    Provider("Fastmail", ("fastmail.com", "fastmail.fm"), "imap.fastmail.com", "smtps://smtp.fastmail.com"),
)


def provider_of(address: str) -> Provider | None:
    return next((each for each in _PROVIDERS if address.rpartition("@")[2] in each.domains), None)
