"""Holds what the transports share: their failures, passwords and TLS settings."""

import ssl
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from pbem import codes
from pbem.errors import PbemError
from pbem.mail.oauth.tokens import access_token
from pbem.settings import Server

TIMEOUT = 30  # Each network call or helper program has this many seconds.


class Cause(Enum):
    NO_SUCH_ADDRESS = auto()
    """The address is unknown or disabled. Only this cause counts against an address."""
    OUR_QUOTA = auto()
    OUR_SENDER = auto()
    """Our address, domain or host is not trusted."""
    OTHER = auto()


class Unreachable(PbemError):
    """A mailbox or a server cannot be used at all just now."""


class QuotaUsedUp(Unreachable):
    """Our provider accepts no more mail from us for now."""


class Rejected(PbemError):
    """One mail was not accepted. Others may still be."""

    def __init__(self, words: str, cause: Cause = Cause.OTHER, *, temporary: bool = False) -> None:
        super().__init__(codes.masked(" ".join(words.replace("\0", " ").split()))[:300])
        self.cause, self.temporary = cause, temporary


class NoAnswer(Rejected):
    """The connection broke or stalled, so the mail may have been accepted after all."""


@dataclass(frozen=True)
class Arrival:
    raw: bytes
    """This is only the start of a message that is past the size limit."""
    size: int
    arrived_at: datetime


Send = Callable[[str, bytes], None]
"""A `Send` hands a message over for one recipient, or raises `Rejected` or `Unreachable`."""


def login_advice(server: Server) -> str:
    if server.oauth:
        return f"run pbem login as that user, whom {server.oauth.title} must allow IMAP and SMTP"
    if server.uses_oauth:
        return f"check that {server.setting}_password_command prints a fresh access token"
    return f"check {server.setting}_password, which many providers want to be an app password"


def password_of(server: Server) -> str:
    key = f"{server.setting}_password"
    if server.oauth:
        try:
            return access_token(server.oauth, server.user)
        except PbemError as error:
            raise Unreachable(str(error)) from None
        except OSError as error:
            raise Unreachable(f"Cannot keep the tokens in {server.oauth.tokens}: {reason(error)}.") from None
    if not server.password_command:
        if not server.password:
            raise Unreachable(f"The setting {server.setting} names a user, so set {key} or {key}_command.")
        return server.password
    try:
        # The operator wrote this command as a line of shell, and nothing is added to it.
        done = subprocess.run(
            server.password_command,
            shell=True,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT,
        )
    except subprocess.TimeoutExpired:
        raise Unreachable(f"The {key}_command did not finish in {TIMEOUT} seconds.") from None
    if done.returncode:
        raise Unreachable(f"The {key}_command ended with status {done.returncode} ({complaint_of(done)}).")
    if not (password := done.stdout.decode(errors="replace").partition("\n")[0].removesuffix("\r")):
        raise Unreachable(f"The {key}_command printed no password.")
    return password


def complaint_of(done: subprocess.CompletedProcess[bytes]) -> str:
    """Return what a helper program wrote on standard error, as one short line."""
    return " ".join(done.stderr.decode(errors="replace").split())[:200] or "no message"


def tls_context(server: Server) -> ssl.SSLContext:
    """Verify certificates, except for STARTTLS on loopback, where servers sign their own."""
    if server.tls or not server.is_loopback:
        return ssl.create_default_context()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # This skips the slow loading of the authorities.
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def reason(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message.rstrip('.')})"
    if isinstance(error, ssl.SSLError) and error.reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
        return "that port does not begin with TLS, so write imap:// or smtp:// for STARTTLS"
    words = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return " ".join(words.split()).rstrip(".")[:200] or type(error).__name__
