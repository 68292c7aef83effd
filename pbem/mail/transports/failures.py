"""Define what the transports share: their failures, passwords and TLS settings."""

import re
import ssl
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, StrEnum, auto

from pbem import codes
from pbem.errors import PbemError
from pbem.mail.oauth.tokens import access_token
from pbem.settings import Server

TIMEOUT = 30  # Each network call or helper program has this many seconds.
FINAL_TIMEOUT = 600  # A server that has the whole mail may take this long to answer (RFC 5321, 4.5.3.2.6).


class RejectionCause(Enum):
    NO_SUCH_ADDRESS = auto()
    """The address is unknown or disabled. Only this cause counts against an address."""
    MAILBOX_FULL = auto()
    OUR_QUOTA = auto()
    OUR_SENDER = auto()
    """Our address, domain or host is not trusted."""
    OTHER = auto()


class Trouble(StrEnum):
    """Why a server refuses our whole account. The values are stored."""

    RATE = auto()
    """We have sent too much in the last second."""
    BUSY = auto()
    QUOTA = auto()
    FULL = auto()
    """Our own mailbox is full."""
    BLOCKED = auto()
    LOGIN = auto()
    LOGINS = auto()
    """We have logged in too often."""


class Rejected(PbemError):
    """One mail was not accepted. Others may still be, and so may this one later."""

    def __init__(
        self, words: str, cause: RejectionCause = RejectionCause.OTHER, *, is_routine: bool = False
    ) -> None:
        """A routine refusal, such as greylisting, concerns the operator only if it lasts."""
        super().__init__(codes.masked(" ".join(words.replace("\0", " ").split()))[:300])
        self.cause, self.is_routine = cause, is_routine


class RefusedForGood(Rejected):
    """The server has answered 5xx, after which the same mail must not be repeated (RFC 5321, 4.2.1)."""


class ConnectionLost(Rejected):
    """The connection broke or stalled."""


class NoAnswer(ConnectionLost):
    """The connection was lost once the mail was on its way, so it may have been accepted after all."""


class Unreachable(PbemError):
    """A mailbox or a server cannot be used at all just now."""


class AccountRefused(Unreachable):
    """The server refuses our whole account, and trying again soon would make that worse."""

    def __init__(self, sentence: str, trouble: Trouble, alone: Rejected | None = None) -> None:
        """If the reply could also be about just one recipient, `alone` is what it would then mean."""
        super().__init__(sentence)
        self.trouble, self.alone = trouble, alone


@dataclass(frozen=True)
class Arrival:
    raw: bytes
    """This is only the start of a message that is past the size limit."""
    size: int
    arrived_at: datetime


Send = Callable[[str, bytes], None]
"""A `Send` hands a message over for one recipient, or raises `Rejected` or `Unreachable`."""


def refused_login(server: Server, words: str) -> AccountRefused:
    """Return the error for a refused login, with the advice that the server's words call for."""
    trouble, advice = Trouble.LOGIN, login_advice(server)
    if re.search(r"too many|\[(?:limit|inuse)\]", words, re.IGNORECASE):
        trouble, advice = Trouble.LOGINS, "there have been too many logins, which only waiting mends"
    elif re.search(r"^4\d\d |\[unavailable\]", words, re.IGNORECASE):
        trouble, advice = Trouble.BUSY, "that is temporary, and the password may well be right"
    elif re.search("SmtpClientAuthentication is disabled", words, re.IGNORECASE):
        advice = "have its administrator allow Authenticated SMTP for this mailbox"
    elif re.search(r"\b5\.7\.139\b|basic ?auth", words, re.IGNORECASE) and not server.uses_oauth:
        advice = (
            f'passwords are switched off there, so set {server.setting}_auth = "microsoft" and run pbem login'
        )
    return AccountRefused(f"{server} refused the login of {server.user} ({words[:200]}); {advice}.", trouble)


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
