"""Clearing the IMAP mailbox, and doctor's warning when it fills up."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from imapclient import IMAPClient

from tests.support.commands import findings
from tests.support.mails import letter
from tests.support.servers.dovecot import Dovecot


def ago(**length):
    return datetime.now(UTC) - timedelta(**length)


def subjects(dovecot, user, folder):
    with dovecot.client(user) as client:
        client.select_folder(folder, readonly=True)
        return [
            each[b"ENVELOPE"].subject.decode() for each in client.fetch(client.search(), "ENVELOPE").values()
        ]


def test_only_old_mail_that_pbem_has_stored_or_sent_is_deleted(host, turn, dovecot, user):
    ours = turn.message.as_bytes()
    for folder, raw, when in (
        ("INBOX", letter("", Subject="before pbem"), datetime(2019, 1, 1, tzinfo=UTC)),
        ("INBOX", letter("help", Subject="stored"), ago(days=9)),
        ("INBOX", letter("help", Subject="young"), ago(days=5)),
        ("Junk", letter("", Subject="spam"), ago(days=9)),
        ("Junk", turn.reply("a1"), ago(days=9)),
        ("Sent", letter("", From="games@example.org", Subject="by hand"), ago(days=9)),
        ("Sent", re.sub(rb"<pbem\.\w+@", b"<replaced@", ours), ago(days=9)),
        ("Archive", ours, ago(days=9)),
    ):
        dovecot.append(user, raw, folder, when)
    with dovecot.client(user) as client:
        client.select_folder("INBOX")
        client.delete_messages([1])
    host.tick()
    assert len(subjects(dovecot, user, "INBOX")) == 3
    host.set(clear_mailbox_days="7")
    host.tick()
    left = [subjects(dovecot, user, folder) for folder in ("INBOX", "Junk", "Sent", "Archive")]
    assert (left[:3], len(left[3])) == ([["before pbem", "young"], ["spam"], ["by hand"]], 1)
    host.set(clear_mailbox_days="1")
    host.tick()
    assert len(subjects(dovecot, user, "INBOX")) == 2
    host.sql("UPDATE tally SET counted_at = '2020-01-01 00:00:00.000000'")
    host.tick()
    assert (subjects(dovecot, user, "INBOX"), host.steps()) == (["before pbem"], ["a1"])


def test_at_gmail_it_goes_into_the_trash_since_deleting_only_archives(host, dovecot, user, monkeypatch):
    real = IMAPClient.has_capability
    monkeypatch.setattr(IMAPClient, "has_capability", lambda *args: args[1] == "X-GM-EXT-1" or real(*args))
    dovecot.append(user, letter("", Subject="thrown away"), "Trash")
    dovecot.append(user, letter("help", Subject="stored"), when=ago(days=2))
    host.set(clear_mailbox_days="1")
    host.tick()
    assert [subjects(dovecot, user, each) for each in ("INBOX", "Trash")] == [[], ["thrown away", "stored"]]


@pytest.mark.servers
def test_doctor_warns_from_the_quota(host):
    found = []
    with Dovecot(quota=1000 * 1024).running() as dovecot:
        host.set(inbox=f"imap://games@127.0.0.1:{dovecot.port}", inbox_password=dovecot.password)
        for kilobytes in (500, 350, 120):
            dovecot.append("games", letter("") + (b"x" * 63 + b"\r\n") * 16 * kilobytes)
            verdict, detail = findings(host)["quota"]
            found.append((verdict, re.search(r"\d+%", detail)[0]))
    assert found == [("ok", "50%"), ("note", "85%"), ("failed", "97%")]
