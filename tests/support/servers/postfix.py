"""A real Postfix on loopback, with the pipe of deploy/postfix/. It can deliver nowhere else."""

import os
import re
import shutil
import smtplib
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import babel
import click
import regex
import tabulate

import pbem
from tests.support.servers import free_port, missing, program

DEPLOY = Path(__file__).parents[3] / "deploy/postfix"
_MAIN = """
compatibility_level = 3.6
queue_directory = {root}/queue
data_directory = {root}/data
maillog_file = {root}/log
maillog_file_prefixes = {root}
myhostname = mx.example.org
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
mynetworks = 127.0.0.0/8
mydestination =
alias_maps =
alias_database =
default_transport = error:no outside delivery
relay_transport = error:no relay
local_transport = error:no local users
smtpd_relay_restrictions = reject_unauth_destination
smtpd_peername_lookup = no
smtp_dns_support_level = disabled
in_flow_delay = 0
virtual_mailbox_domains = example.org, example.com
virtual_mailbox_base = {root}/mail
virtual_mailbox_maps = inline:{{games@example.org=x/, ann@example.com=players/, ben@example.com=players/}}
transport_maps = inline:{{ {{ old@example.com = error:the operator's own route }} }}
virtual_uid_maps = static:65534
virtual_gid_maps = static:65534
"""
_MASTER = """
127.0.0.1:{port} inet n - n - - smtpd
pickup unix n - n 60 1 pickup
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
error unix - - n - - error
retry unix - - n - - error
virtual unix - n n - - virtual
lmtp unix - - n - - lmtp
scache unix - - n - 1 scache
anvil unix - - n - 1 anvil
postlog unix-dgram n - n - 1 postlogd
"""
# The pipe runs as nobody, who may not be able to read the tests' own Python or checkout.
_PBEM = """#!{python}
import sys
sys.path.insert(0, "{root}/code")
from pbem.cli import main
main()
"""


class Postfix:
    """Given a Dovecot, it relays for that and delivers into its mailboxes, in the place of the pipe."""

    def __init__(self, dovecot=None):
        self.dovecot, self.port = dovecot, dovecot.relay_port if dovecot else free_port()

    def send(self, sender, raw):
        with smtplib.SMTP("127.0.0.1", self.port, "client.example.com", timeout=30) as client:
            client.sendmail(sender, ["games@example.org"], raw.replace(b"\n", b"\r\n"))

    def flush(self):
        subprocess.run([program("postqueue", "postfix"), "-c", self.root / "etc", "-f"], check=True)

    @contextmanager
    def running(self):
        postfix = program("postfix", "postfix")
        if os.geteuid():
            missing("Postfix starts only as root")
        with tempfile.TemporaryDirectory(prefix="pbem-postfix-") as scratch:
            self.root = Path(scratch)
            self._prepare()
            subprocess.run([postfix, "-c", self.root / "etc", "start"], check=True)
            try:
                yield self
            finally:
                subprocess.run([postfix, "-c", self.root / "etc", "stop"], check=True)

    def _prepare(self):
        root = self.root
        root.chmod(0o755)
        for name, owner in (("etc", "root"), ("queue", "root"), ("data", "postfix"), ("mail", "nobody")):
            (root / name).mkdir()
            shutil.chown(root / name, owner)
        for package in (pbem, babel, click, regex, tabulate):
            shutil.copytree(Path(package.__file__).parent, root / "code" / package.__name__)
        (root / "pbem").write_text(_PBEM.format(root=root, python=program("python3", "python3", "/usr/bin")))
        (root / "pbem").chmod(0o755)
        pipe = (DEPLOY / "master.cf").read_text().replace("user=pbem", "user=nobody")
        pipe = pipe.replace("/opt/pbem/bin", str(root)).replace("/var/lib/pbem", str(root / "home"))
        (root / "etc/master.cf").write_text(_MASTER.format(port=self.port) + pipe)
        route = (DEPLOY / "main.cf").read_text()
        if self.dovecot:
            route = f"virtual_transport = lmtp:inet:[127.0.0.1]:{self.dovecot.lmtp_port}\n"
        (root / "etc/main.cf").write_text(_MAIN.format(root=root) + route)
        if not self.dovecot:
            command = re.search("postconf -e .*", route)[0]
            postconf = f'postconf() {{ {program("postconf", "postfix")} -c {root}/etc "$@"; }}'
            subprocess.run(["/bin/sh", "-c", f"{postconf}; {command}"], check=True)
        for path in (root / "etc").iterdir():
            os.utime(path, (0, 0))  # Postfix waits for fresh files to settle
