"""Open the outbox, be it SMTP, sendmail or a Maildir, as one `Send` function."""

import io
import os
import re
import shutil
import subprocess
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path

from pbem.mail.transports import maildir
from pbem.mail.transports.failures import (
    FINAL_TIMEOUT,
    AccountRefused,
    NoAnswer,
    Rejected,
    RejectionCause,
    Send,
    Trouble,
    Unreachable,
    complaint_of,
    reason,
)
from pbem.mail.transports.refusals import read_refusal
from pbem.mail.transports.smtp import open_smtp
from pbem.settings import Maildir, Sendmail, Server

# These exit statuses are about no one mail.
_WHOLE_OUTBOX = (os.EX_TEMPFAIL, os.EX_UNAVAILABLE, os.EX_CONFIG)


def open_outbox(outbox: Maildir | Server | Sendmail, sender: str) -> AbstractContextManager[Send]:
    match outbox:
        case Server():
            return open_smtp(outbox, sender)
        case Maildir(path):
            return nullcontext(partial(_to_maildir, path))
        case Sendmail(program):
            # cron's PATH leaves out the folders where sendmail lives.
            name, folders = program or "sendmail", f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/lib"
            if not (found := shutil.which(name, path=folders)):
                raise Unreachable(f"Cannot find {name}; set outbox to sendmail:/its/full/path.")
            return nullcontext(partial(_to_sendmail, found, sender))


def _to_maildir(path: Path, recipient: str, message: bytes) -> None:
    try:
        if not (path / "new").is_dir():
            maildir.create(path)
        maildir.add(path, io.BytesIO(message.replace(b"\r\n", b"\n")))
    except OSError as error:
        raise Unreachable(f"Cannot write to the Maildir {path}: {reason(error)}.") from None


def _to_sendmail(program: str, sender: str, recipient: str, message: bytes) -> None:
    command = [program, "-i", "-f", sender, "--", recipient]
    try:
        done = subprocess.run(
            command, input=message.replace(b"\r\n", b"\n"), capture_output=True, timeout=FINAL_TIMEOUT
        )
    except subprocess.TimeoutExpired:
        raise NoAnswer(f"{program} did not finish in {FINAL_TIMEOUT} seconds") from None
    except OSError as error:
        raise Unreachable(f"Cannot send mail through {program}: {reason(error)}.") from None
    complaint = done.stderr.decode(errors="replace")
    words = f"{program} ended with status {done.returncode}: {complaint_of(done)}"
    if done.returncode == os.EX_NOPERM:  # msmtp gives this for a refused login.
        raise AccountRefused(f"Cannot send mail just now ({words}); check its login.", Trouble.LOGIN)
    if done.returncode and (reply := re.search(r"server message: ([45]\d\d .*)", complaint)):  # From msmtp.
        raise read_refusal(program, reply[1], "recipient" if "recipient address" in complaint else "data")
    if done.returncode in _WHOLE_OUTBOX:
        raise Unreachable(f"Cannot send mail just now ({words}).")
    if done.returncode:
        raise Rejected(
            words, RejectionCause.NO_SUCH_ADDRESS if done.returncode == os.EX_NOUSER else RejectionCause.OTHER
        )
