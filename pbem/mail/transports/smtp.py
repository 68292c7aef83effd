"""Send mail over one SMTP connection."""

import base64
import smtplib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pbem.mail.transports.failures import (
    FINAL_TIMEOUT,
    TIMEOUT,
    ConnectionLost,
    NoAnswer,
    Send,
    Unreachable,
    password_of,
    reason,
    refused_login,
    tls_context,
)
from pbem.mail.transports.refusals import Stage, read_refusal, words_of
from pbem.settings import Server


@contextmanager
def open_smtp(server: Server, sender: str) -> Iterator[Send]:
    client = _connect(server, sender)

    def send(recipient: str, message: bytes) -> None:
        nonlocal client
        if client.sock is None:  # The server hung up on the previous mail.
            client = _connect(server, sender)
        _send(client, server, sender, recipient, message)

    try:
        yield send
    finally:
        with suppress(OSError):
            client.quit()
        client.close()


def _send(client: smtplib.SMTP, server: Server, sender: str, recipient: str, message: bytes) -> None:
    """Send one mail. `SMTP.sendmail` would neither wait longer for the last answer nor say where it broke."""
    stage: Stage = "session"
    try:
        _expect_success(client.mail(sender))
        stage = "recipient"
        _expect_success(client.rcpt(recipient))
        stage = "data"
        with _timeout(client, FINAL_TIMEOUT):
            _expect_success(client.data(message))
    except smtplib.SMTPResponseException as error:
        if error.smtp_code == 421:  # The server is hanging up.
            client.close()
        with suppress(OSError):
            client.rset()
        raise read_refusal(server, words_of(error.smtp_code, error.smtp_error), stage) from None
    except OSError as error:
        client.close()
        failure = NoAnswer if stage == "data" else ConnectionLost
        raise failure(f"the connection to {server} was lost: {reason(error)}") from None


def _expect_success(reply: tuple[int, bytes]) -> None:
    if not 200 <= reply[0] < 300:
        raise smtplib.SMTPResponseException(*reply)


@contextmanager
def _timeout(client: smtplib.SMTP, seconds: float) -> Iterator[None]:
    if client.sock:
        client.sock.settimeout(seconds)
    try:
        yield
    finally:
        if client.sock:
            client.sock.settimeout(TIMEOUT)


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
        client.ehlo_or_helo_if_needed()
        if server.user:
            _log_in(client, server, password)
    except (OSError, UnicodeError) as error:
        if client:
            client.close()
        if isinstance(error, smtplib.SMTPAuthenticationError):
            raise refused_login(server, words_of(error.smtp_code, error.smtp_error)) from None
        if isinstance(error, smtplib.SMTPResponseException) and error.smtp_code >= 400:
            raise read_refusal(server, words_of(error.smtp_code, error.smtp_error), "session") from None
        raise Unreachable(f"Cannot send mail through {server}: {reason(error)}.") from None
    return client


def _log_in(client: smtplib.SMTP, server: Server, password: str) -> None:
    user = server.user
    if (user + password).isascii() and not server.uses_oauth:
        client.login(user, password)
        return
    # smtplib encodes credentials as ASCII, though RFC 4616 says UTF-8.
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
