"""Real mail servers on loopback. Neither can deliver anywhere else."""

import asyncio
import os
import shutil
import socket
import ssl
import time
from contextlib import contextmanager

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.mails import Mail, Mails, check_manners

PASSWORD = "open sesame"
AUTHORITY = trustme.CA()
CERTIFICATE = AUTHORITY.issue_cert("127.0.0.1")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Smtp:
    """Keeps what it is sent. `refuse[stage, address]` is the answer to give in place of 250.

    MAIL and AUTH have None for the address. DATA may also "hang up", or "stall" until that is taken back.
    """

    def __init__(self):
        self.port, self.received, self.refuse, self.connections = free_port(), [], {}, set()
        self.logins = self.attempts = 0

    def authenticate(self, password, given):
        self.logins += 1
        answer = self.refuse.get(("AUTH", None))
        return AuthResult(success=given == password.encode() and not answer, handled=False, message=answer)

    async def handle_MAIL(self, server, session, envelope, address, options):
        self.attempts += 1
        if answer := self.refuse.get(("MAIL", None)):
            return answer
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if answer := self.refuse.get(("RCPT", address)):
            return answer
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        answer = self.refuse.get(("DATA", envelope.rcpt_tos[0]))
        if answer in (None, "hang up", "stall"):
            self.received.append(envelope.content)
            self.connections.add(session.peer)
        if answer == "hang up":
            server.transport.abort()
        while self.refuse.get(("DATA", envelope.rcpt_tos[0])) == "stall":
            await asyncio.sleep(0.05)
        return "250 OK" if answer in (None, "stall") else answer

    def take(self):
        mails, self.received = Mails(map(Mail, self.received)), []
        for mail in mails:
            check_manners(mail)
        return mails

    @contextmanager
    def running(self, security=None, password=None):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        CERTIFICATE.configure_cert(context)
        options = {
            None: {},
            "tls": {"ssl_context": context},
            "starttls": {"tls_context": context, "require_starttls": True},
        }[security]
        if password:
            options |= {
                "auth_required": True,
                "auth_require_tls": security == "starttls",
                "authenticator": lambda *args: self.authenticate(password, args[-1].password),
            }
        controller = Controller(self, "127.0.0.1", self.port, server_hostname="mx.example.org", **options)
        controller.start()
        try:
            yield self
        finally:
            controller.stop()


def program(name, package, *folders):
    """A server's path. Without it a test is skipped, or under CI fails."""
    if found := shutil.which(
        name, path=":".join((*map(str, folders), os.environ.get("PATH", ""), "/usr/sbin"))
    ):
        return found
    return missing(f"{name} is not installed (on Debian 12: apt-get install {package})")


def missing(why):
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(why)


def wait_until(condition, seconds=60):
    for _ in range(seconds * 20):
        if result := condition():
            return result
        time.sleep(0.05)
    return pytest.fail("it never happened")
