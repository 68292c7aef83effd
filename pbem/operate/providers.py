"""List well-known providers: how to recognise them, their servers and quotas, and what each requires."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from urllib.parse import quote, urlsplit


@dataclass(frozen=True)
class Provider:
    name: str
    requires: str
    """What the operator must do or know, in whole sentences."""
    imap: str
    smtp: str
    """This includes the scheme, since providers differ in how they begin TLS."""
    domains: tuple[str, ...] = ()
    """The provider's own domains, whose addresses need no lookup."""
    mx: tuple[str, ...] = ()
    """Patterns for the hosts in the MX records of the domains that it serves."""
    hosts_domains: bool = False
    """Whether it also serves domains that belong to its customers."""
    logs_in_by_account: bool = False
    """Whether an address at a customer's domain is only an alias, and not the user name."""
    has_short_imap_user: bool = False
    spf: str | None = None
    """What the SPF record of a customer's domain must include."""
    daily_limit: int | None = None
    per_minute: int | None = None
    oauth: str | None = None
    """The value of `inbox_auth` with which `pbem login` signs in there."""
    takes_passwords: bool = True

    def servers_for(self, account: str) -> dict[str, str]:
        """Return the settings `inbox` and `outbox`."""
        user = quote(account, safe="@+")
        imap_user = user.rpartition("@")[0] if self.has_short_imap_user and "@" in user else user
        return {
            "inbox": f"imaps://{imap_user}@{self.imap}/INBOX",
            "outbox": self.smtp.replace("//", f"//{user}@"),
        }

    def limits(self) -> dict[str, str]:
        """Return the settings that keep the server within the provider's quotas."""
        limits = {"daily_mail_limit": self.daily_limit, "mails_per_minute": self.per_minute}
        return {key: str(value) for key, value in limits.items() if value}


_GMAIL = Provider(
    "Gmail",
    "Gmail wants an app password, which you can make only after switching on 2-Step Verification.",
    "imap.gmail.com",
    "smtp://smtp.gmail.com:587",
    domains=("gmail.com", "googlemail.com"),
    spf="_spf.google.com",
    daily_limit=500,
    oauth="google",
)
_PROVIDERS = (
    _GMAIL,
    replace(
        _GMAIL,
        name="Google Workspace",
        requires="Google Workspace wants an app password, which needs 2-Step Verification, or else OAuth2. "
        "Its administrator must allow IMAP, and switch DKIM on. A trial account gets 500 mails a day.",
        domains=(),
        mx=("*.google.com", "*.googlemail.com"),
        hosts_domains=True,
        daily_limit=2000,
    ),
    Provider(
        "Outlook.com",
        "Outlook.com is a poor choice: a new account may get only 10 to 50 mails a day, and some may not "
        "send at all. It takes only OAuth2, and IMAP is off until you switch it on in its settings.",
        "outlook.office365.com",
        "smtp://smtp-mail.outlook.com:587",
        domains=("outlook.com", "hotmail.com", "hotmail.co.uk", "live.com", "msn.com"),
        mx=("*.olc.protection.outlook.com",),
        daily_limit=50,
        per_minute=30,
        oauth="microsoft",
        takes_passwords=False,
    ),
    Provider(
        "Microsoft 365",
        "Microsoft 365 takes only OAuth2. Its administrator must allow IMAP and Authenticated SMTP for this "
        "mailbox, and switch DKIM on. It keeps all that you send, and stops once the mailbox is full.",
        "outlook.office365.com",
        "smtp://smtp.office365.com:587",
        mx=("*.mail.protection.outlook.com", "*.mail.eo.outlook.com", "*.mx.microsoft"),
        hosts_domains=True,
        spf="spf.protection.outlook.com",
        daily_limit=10_000,
        per_minute=30,
        oauth="microsoft",
        takes_passwords=False,
    ),
    Provider(
        "Yahoo",
        "Yahoo wants an app password, and gives one only to a browser that has signed in for several days.",
        "imap.mail.yahoo.com",
        "smtps://smtp.mail.yahoo.com",
        domains=("yahoo.com", "ymail.com"),
        mx=("*.am0.yahoodns.net",),
        daily_limit=500,
    ),
    Provider(
        "iCloud",
        "iCloud wants an app-specific password. Its IMAP user is usually the part before the @; if that is "
        "refused, put the whole address into the setting inbox.",
        "imap.mail.me.com",
        "smtp://smtp.mail.me.com:587",
        domains=("icloud.com", "me.com", "mac.com"),
        mx=("*.mail.icloud.com",),
        hosts_domains=True,
        logs_in_by_account=True,
        has_short_imap_user=True,
        spf="icloud.com",
        daily_limit=1000,
    ),
    Provider(
        "Fastmail",
        "Fastmail wants an app password. Its Basic plan has neither IMAP nor SMTP.",
        "imap.fastmail.com",
        "smtps://smtp.fastmail.com",
        domains=("fastmail.com", "fastmail.fm"),
        mx=("*.messagingengine.com",),
        hosts_domains=True,
        logs_in_by_account=True,
        spf="spf.messagingengine.com",
    ),
    Provider(
        "Amazon SES",
        "Amazon SES has SMTP credentials of its own, and needs your domain verified. In its sandbox it sends "
        "only to verified addresses, one mail a second and 200 a day, so ask for production access.",
        "",
        "smtp://email-smtp.*.amazonaws.com",
        per_minute=60,
    ),
)


def provider_by_domain(domain: str) -> Provider | None:
    return next((each for each in _PROVIDERS if domain in each.domains), None)


def provider_by_mx(host: str) -> Provider | None:
    return next((each for each in _PROVIDERS if _matches(host, each.mx)), None)


def provider_by_server(host: str) -> Provider | None:
    """Return the provider of an IMAP or SMTP host. Of two that share it, return the one for own domains."""
    found = [each for each in _PROVIDERS if _matches(host, (each.imap, urlsplit(each.smtp).hostname or ""))]
    return max(found, key=lambda each: each.hosts_domains, default=None)


def _matches(host: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(host.rstrip("."), pattern) for pattern in patterns)
