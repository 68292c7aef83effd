"""Sends mail over one SMTP connection."""

import base64
import smtplib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pbem.mail.delivery_reports import cause_of
from pbem.mail.transports.failures import (
    TIMEOUT,
    Cause,
    NoAnswer,
    QuotaUsedUp,
    Rejected,
    Send,
    Unreachable,
    login_advice,
    password_of,
    reason,
    tls_context,
)
from pbem.settings import Server


@contextmanager
def open_smtp(server: Server, sender: str) -> Iterator[Send]:
    client = _connect(server, sender)

    def send(recipient: str, message: bytes) -> None:
        nonlocal client
        if client.sock is None:  # The server hung up on the previous mail.
            client = _connect(server, sender)
        try:
            client.sendmail(sender, [recipient], message)
        except smtplib.SMTPRecipientsRefused as error:
            raise _refusal(server, *error.recipients[recipient], of_recipient=True) from None
        except smtplib.SMTPSenderRefused as error:
            words = _words(error.smtp_code, error.smtp_error)
            raise Unreachable(f"{server} takes no mail from {sender} just now ({words}).") from None
        except smtplib.SMTPResponseException as error:
            raise _refusal(server, error.smtp_code, error.smtp_error, of_recipient=False) from None
        except OSError as error:
            client.close()
            raise NoAnswer(f"the connection to {server} was lost: {reason(error)}") from None

    try:
        yield send
    finally:
        with suppress(OSError):
            client.quit()
        client.close()


def _connect(server: Server, sender: str) -> smtplib.SMTP:
    password = password_of(server) if server.user else ""
    name = sender.rpartition("@")[2]  # Without a name, smtplib asks the DNS, with no time limit.
    context = tls_context(server)
    client: smtplib.SMTP | None = None
    try:
        if server.tls:
            client = smtplib.SMTP_SSL(server.host, server.port, name, timeout=TIMEOUT, context=context)
        else:
            client = smtplib.SMTP(server.host, server.port, name, timeout=TIMEOUT)
            client.ehlo_or_helo_if_needed()
            if client.has_extn("starttls") or not server.is_loopback:
                client.starttls(context=context)
        if server.user:
            _log_in(client, server, password)
    except (OSError, UnicodeError) as error:
        if client:
            client.close()
        if isinstance(error, smtplib.SMTPAuthenticationError):
            words = _words(error.smtp_code, error.smtp_error)
            raise Unreachable(
                f"{server} refused the login of {server.user} ({words}); {login_advice(server)}."
            ) from None
        raise Unreachable(f"Cannot send mail through {server}: {reason(error)}.") from None
    return client


def _log_in(client: smtplib.SMTP, server: Server, password: str) -> None:
    user = server.user
    if (user + password).isascii() and not server.uses_oauth:
        client.login(user, password)
        return
    # smtplib encodes credentials as ASCII, though RFC 4616 says UTF-8.
    client.ehlo_or_helo_if_needed()
    mechanism, secret = "PLAIN", f"\0{user}\0{password}"
    if server.uses_oauth:
        mechanism, secret = "XOAUTH2", f"user={user}\1auth=Bearer {password}\1\1"
    code, answer = client.docmd(f"AUTH {mechanism}")
    if code == 334:  # The secret has its own line, since a token is longer than a command may be.
        code, answer = client.docmd(base64.b64encode(secret.encode()).decode())
    if code == 334:  # XOAUTH2 explains a failure, and gives its verdict after an empty line.
        code, answer = client.docmd("")
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, answer)


def _refusal(server: Server, code: int, answer: bytes | str, *, of_recipient: bool) -> Rejected | Unreachable:
    words = _words(code, answer)
    cause = cause_of(words)
    if cause is Cause.OUR_QUOTA:
        return QuotaUsedUp(f"{server} says that our sending quota is used up ({words}).")
    final = of_recipient and code >= 500
    return Rejected(words, cause if final else Cause.OTHER, temporary=code < 500)


def _words(code: int, answer: bytes | str) -> str:
    text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
    return f"{code} {' '.join(text.split())}"[:200]
