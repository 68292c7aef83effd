"""Move a club to another home or database, with its tickets and its waiting mail.

Tickets may stay valid only if the club goes on in exactly one place. So the new home makes a code, the old
database is closed for good in favour of that code, and the new home takes the club in once.
"""

import re
import secrets
import zlib
from contextlib import closing
from pathlib import Path

from sqlmodel import Session, select

from pbem.club.clocks.outages import installation
from pbem.club.context import Context
from pbem.errors import PbemError
from pbem.inbound.collect import collect_maildirs
from pbem.operate.homes import create_maildirs, open_for_mail
from pbem.resources import moved_mark
from pbem.settings import Settings
from pbem.store import schema
from pbem.store.backups import load_backup, open_backup, write_backup
from pbem.store.database import Database
from pbem.store.tables import Installation, Player
from pbem.worker import Worker, utc_now

CODE_FILE = "move-code"


def expect(settings: Settings) -> str:
    """Return the code with which a club can move into this home. It stays the same until one has."""
    path = settings.home / CODE_FILE
    if not path.exists():
        path.write_text(_with_check_digits(secrets.token_hex(4)), encoding="ascii")
    return path.read_text("ascii")


def move_out(settings: Settings, path: Path, code: str) -> None:
    """Close the club for good and write it into a file. With the same code, this can be repeated."""
    if not re.fullmatch("[0-9a-f]{8}-[0-9]{2}", code) or code != _with_check_digits(code[:8]):
        raise PbemError(f"{code!r} is mistyped, or is not a code from pbem move expect in the new home.")
    with closing(schema.connect(settings.database)) as database:
        schema.check_revision(database)
        with database.tick_lock(alone=True):
            worker = Worker(settings, database)
            with worker.transaction() as context:
                server = installation(context)
                if server.moved_to not in (None, code):
                    raise PbemError(
                        f"The club has moved out already, to the home with the code {server.moved_to}."
                    )
                server.moved_to = code
            try:
                moved_mark(settings.home).touch(mode=0o600)
                if not collect_maildirs(worker):
                    raise PbemError(" ".join(worker.failures) or "Some waiting mail could not be read.")
                write_backup(database, path)
            except (PbemError, OSError) as error:
                raise PbemError(
                    f"{str(error).rstrip('.')}. The club has stopped; mend that, and run pbem move out again."
                ) from None


def move_in(settings: Settings, path: Path) -> None:
    """Take in the club that `move_out` has written for this home."""
    with open_backup(path, settings.home, utc_now()) as backup:
        if not is_expected(settings, backup):
            raise PbemError(
                f"{path} was not written by pbem move out for this home's code, or has moved in already."
            )
        with (
            closing(schema.connect(settings.database, create=True)) as database,
            database.tick_lock(alone=True),
            database.transaction() as target,
        ):
            if schema.revision_in(target, database.name):
                schema.migrate(target, schema.head_revision())
                if _has_running_club(target):
                    raise PbemError(f"{database.name} holds another club; set database to an empty one.")
            load_backup(backup, target)
            context = Context(target, utc_now())
            # Moves may be queued in other servers, so nobody is timed out without another warning.
            installation(context).moved_to, installation(context).disturbed_at = None, context.now
            create_maildirs(settings.home)
    (settings.home / CODE_FILE).unlink()
    open_for_mail(settings.home)


def _has_running_club(session: Session) -> bool:
    has_players = session.exec(select(Player.id).limit(1)).first() is not None
    return has_players and session.exec(select(Installation.moved_to)).first() is None


def _with_check_digits(digits: str) -> str:
    """Add two digits that reveal a slip of the hand, which would close the club in favour of no home."""
    return f"{digits}-{zlib.crc32(digits.encode()) % 100:02}"


def is_expected(settings: Settings, backup: Database) -> bool:
    """Return whether the backup is of a club that has moved out for this home."""
    path = settings.home / CODE_FILE
    with backup.transaction(read_only=True) as session:
        return path.exists() and session.get_one(Installation, 1).moved_to == path.read_text("ascii")
