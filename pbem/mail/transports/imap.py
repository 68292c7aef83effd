"""Read an IMAP mailbox. Only `delete` changes it; all else opens folders read-only."""

import imaplib
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from imapclient import IMAPClient

from pbem.mail.mime import MOST_BYTES, MOST_HEADER_BYTES
from pbem.mail.transports.failures import (
    TIMEOUT,
    Arrival,
    Unreachable,
    password_of,
    reason,
    refused_login,
    tls_context,
)
from pbem.settings import Server

# Exchange does not flag its junk folder, so we go by the name too.
_JUNK_NAMES = ("junk", "spam", "junk email", "junk e-mail", "bulk mail", "bulk")
_SENT_NAMES = ("sent", "sent items", "sent mail", "sent messages")
_BATCH = 200
FAILURES = (OSError, UnicodeError, imaplib.IMAP4.error)


@dataclass(frozen=True)
class Place:
    """Records how far a folder has been read. A new UIDVALIDITY makes the UID worthless."""

    uid_validity: int
    uid: int


class Mailbox:
    def __init__(self, client: Any) -> None:
        self._client, self._is_idle = client, False

    def junk_folder(self) -> str | None:
        return self._special_folder(b"\\junk", _JUNK_NAMES)

    def sent_folder(self) -> str | None:
        return self._special_folder(b"\\sent", _SENT_NAMES)

    def share_used(self) -> float | None:
        """Return how much is used of the account's tightest quota, from 0 to 1, or None if it has none."""
        quotas: list[Any] = []
        with suppress(IndexError):  # IMAPClient fails on Dovecot's answer for an account without a quota.
            quotas = self._client.get_quota_root("INBOX")[1] if self._client.has_capability("QUOTA") else []
        return max((quota.usage / quota.limit for quota in quotas if quota.limit), default=None)

    def delete(self, folder: str, places: Sequence[Place]) -> None:
        """Delete these messages, and no other that a mail client may have flagged as deleted."""
        if not places:
            return
        validity = self._client.select_folder(folder)[b"UIDVALIDITY"]
        uids = [place.uid for place in places if place.uid_validity == validity]
        # What is deleted from a folder at Gmail only loses a label, and goes on filling the account.
        trash = self._client.has_capability("X-GM-EXT-1") and self._special_folder(b"\\trash", ())
        if not (trash or self._client.has_capability("UIDPLUS")):
            raise imaplib.IMAP4.error("it cannot delete single messages, so unset clear_mailbox_days")
        for first in range(0, len(uids), _BATCH):
            batch = uids[first : first + _BATCH]
            if trash:
                self._client.move(batch, trash)
            else:
                self._client.delete_messages(batch, silent=True)
                self._client.uid_expunge(batch)

    def read(
        self, folder: str, after: Place | None, since: datetime
    ) -> Iterator[tuple[Place, Arrival | None]]:
        """Yield each message past `after` in order, with None for one that arrived before `since`."""
        validity = self._client.select_folder(folder, readonly=True)[b"UIDVALIDITY"]
        last = after.uid if after and after.uid_validity == validity else 0
        # SINCE counts whole days in the server's zone, and "n:*" matches the last message even below n.
        criteria = ["UID", f"{last + 1}:*"] if last else ["SINCE", (since - timedelta(days=2)).date()]
        uids = sorted(uid for uid in self._client.search(criteria) if uid > last)
        for first in range(0, len(uids), _BATCH):
            batch = uids[first : first + _BATCH]
            facts = self._client.fetch(batch, ["INTERNALDATE", "RFC822.SIZE"])
            for uid in batch:
                if uid in facts:  # Otherwise somebody has just deleted it.
                    size, arrived_at = facts[uid][b"RFC822.SIZE"], facts[uid][b"INTERNALDATE"]
                    arrival = self._fetch(uid, size, arrived_at) if arrived_at >= since else None
                    yield Place(validity, uid), arrival

    def select(self, folder: str) -> None:
        self._client.select_folder(folder, readonly=True)

    def log_out(self) -> None:
        if not self._is_idle:  # Leaving IDLE only to log out would waste a round trip.
            self._client.logout()

    def listen(self) -> bool:
        """Start or renew IDLE, which servers end after a while. Return whether that brought word of mail."""
        responses = self._client.idle_done()[1] if self._is_idle else []
        if self._client.has_capability("IDLE"):
            self._client.idle()
            self._is_idle = True
        else:
            responses = self._client.noop()[1]
        return any(b"EXISTS" in each for each in responses)

    def has_news(self, seconds: float) -> bool:
        """Wait up to `seconds`, and return whether mail may have come. A server without IDLE is polled."""
        if not self._is_idle:
            time.sleep(seconds)
            return any(b"EXISTS" in each for each in self._client.noop()[1])
        began = time.monotonic()
        responses = self._client.idle_check(seconds)
        # A closed connection is always ready, and has nothing to say.
        if any(each[0] == b"BYE" for each in responses) or (
            not responses and time.monotonic() - began < seconds / 2
        ):
            self.listen()
            return True
        return any(b"EXISTS" in each for each in responses)

    def _special_folder(self, wanted: bytes, names: Sequence[str]) -> str | None:
        """Return the folder with this flag, or else one with any of these names."""
        named = None
        for flags, delimiter, name in self._client.list_folders():
            lowered = [flag.lower() for flag in flags]
            if wanted in lowered:
                return str(name)
            leaf = str(name).rpartition((delimiter or b"/").decode())[2]
            if leaf.lower() in names and b"\\noselect" not in lowered:
                named = named or str(name)
        return named

    def _fetch(self, uid: int, size: int, arrived_at: datetime) -> Arrival:
        wanted = "BODY.PEEK[]" if size <= MOST_BYTES else f"BODY.PEEK[]<0.{MOST_HEADER_BYTES}>"
        items = self._client.fetch([uid], [wanted]).get(uid, {})
        raw = next((value for key, value in items.items() if key.startswith(b"BODY[")), None)
        if raw is None:  # Stop here, so that the cursor cannot pass a message that is still there.
            raise imaplib.IMAP4.error(f"it did not hand over message {uid}")
        return Arrival(raw, max(size, len(raw)), arrived_at)


@contextmanager
def open_mailbox(server: Server) -> Iterator[Mailbox]:
    password = password_of(server) if server.user else ""
    client = None
    try:
        context = tls_context(server)
        client = IMAPClient(server.host, server.port, ssl=server.tls, ssl_context=context, timeout=TIMEOUT)
        client.normalise_times = False
        if not server.tls and client.has_capability("STARTTLS"):
            client.starttls(context)
        elif not server.tls and not server.is_loopback:
            raise imaplib.IMAP4.error("it does not offer STARTTLS")
        if server.user:
            _log_in(client, server, password)
        elif not client.welcome.startswith(b"* PREAUTH"):
            raise imaplib.IMAP4.error(
                "it wants a login, so write the setting inbox with user@ before the host"
            )
        mailbox = Mailbox(client)
        yield mailbox
        with suppress(OSError, imaplib.IMAP4.error):
            mailbox.log_out()
    except FAILURES as error:
        raise Unreachable(f"Cannot read the mailbox at {server}: {reason(error)}.") from None
    finally:
        if client:
            with suppress(OSError):
                client.shutdown()


def _log_in(client: Any, server: Server, password: str) -> None:
    # LOGIN can carry only ASCII.
    log_in = client.login if (server.user + password).isascii() else client.plain_login
    if server.uses_oauth:
        log_in = client.oauth2_login
    try:
        log_in(server.user, password)
    except imaplib.IMAP4.abort:
        raise
    except imaplib.IMAP4.error as error:
        words = reason(error).removeprefix("b'").rstrip(".'")
        raise refused_login(server, words) from None
