"""Collecting from an IMAP mailbox, in which nothing is changed: a cursor says how far it has been read."""

from datetime import datetime

from pbem.club.club import Club
from pbem.club.letters import take_in
from pbem.club.outbox import entry_with
from pbem.club.tickets import find_ticket
from pbem.club.uptime import installation
from pbem.mail.imap import Mailbox, Place, open_mailbox
from pbem.mail.letter import Letter
from pbem.settings import Server
from pbem.store.locks import Scope
from pbem.store.tables import Cursor
from pbem.worker.worker import Worker


def collect_imap(worker: Worker, server: Server, since: datetime) -> None:
    with open_mailbox(server) as mailbox:
        _read_folder(worker, mailbox, server, server.folder, since)
        junk = mailbox.junk_folder()
        if junk and junk != server.folder:
            _read_folder(worker, mailbox, server, junk, since)


def _read_folder(worker: Worker, mailbox: Mailbox, server: Server, folder: str, since: datetime) -> None:
    key = f"{server.user}@{server}/{folder}"
    with worker.club(read_only=True) as club:
        cursor = club.session.get(Cursor, key)
    after = Place(cursor.uid_validity, cursor.uid) if cursor else None
    for place, arrival in mailbox.read(folder, after, since):
        if worker.is_stopping:
            return
        with worker.club(Scope()) as club:
            if arrival:
                letter = Letter(arrival.raw, arrival.size)
                if folder == server.folder or _has_our_ticket(club, letter):
                    take_in(club, letter, min(arrival.arrived_at, club.now), installation(club).restored_at)
            club.session.put(Cursor(folder=key, uid_validity=place.uid_validity, uid=place.uid))


def _has_our_ticket(club: Club, letter: Letter) -> bool:
    try:
        found = letter.tickets[:10]
    except Exception:  # take it in, and let the next stage quarantine it
        return True
    return any(entry_with(club, code) or find_ticket(club, code) for code in found)
