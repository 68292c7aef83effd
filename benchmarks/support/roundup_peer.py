"""Run Roundup's mail gateway, which stores each incoming mail and sends one notice by SMTP."""

import mailbox
import shutil
import subprocess
from email import message_from_bytes
from pathlib import Path

from benchmarks.support.measuring import cost_of


class Roundup:
    def __init__(self, programs: Path, folder: Path, sink):
        self._programs, self._folder, self._sink = programs, folder, sink
        mail = f"mail_domain=example.test,mail_host=127.0.0.1,mail_port={sink.port}"
        options = f"tracker_web=http://127.0.0.1/t/,{mail},mail_local_hostname=c.example.test"
        self._admin("install", "classic", "sqlite", options)
        self._admin("initialise", "scratch")
        for name in "ab":
            self._admin("create", "user", f"username={name}", f"address={name}@example.test", "roles=User")
        self._admin("create", "issue", "title=game", "nosy=a,b")

    def _admin(self, *args):
        command = [self._programs / "roundup-admin", "-i", self._folder, *args]
        subprocess.run(command, check=True, capture_output=True)

    def tick(self, replies):
        """Return what it costs Roundup to take the bodies of the replies that pbem gets."""
        tracker = shutil.copytree(self._folder, self._folder.with_name("tracker"))
        box = mailbox.mbox(tracker / "mbox")
        for raw in replies:
            mail = message_from_bytes(raw)
            for name in ("From", "To", "Subject", "In-Reply-To"):
                del mail[name]
            mail["From"], mail["To"] = "a@example.test", "issue_tracker@example.test"
            mail["Subject"] = "[issue1] game"
            box.add(mail)
        box.close()
        try:
            with self._sink.expecting(other=len(replies)):
                return cost_of([self._programs / "roundup-mailgw", tracker, "mailbox", tracker / "mbox"])
        finally:
            shutil.rmtree(tracker)
