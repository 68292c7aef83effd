"""A real IMAP server on loopback, which also takes mail by LMTP and passes it on by submission."""

import base64
import grp
import hmac
import json
import os
import pwd
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from imapclient import IMAPClient

from tests.support.servers import CERTIFICATE, free_port, missing, program

_DOVECOT = """
{identity}
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/log
listen = 127.0.0.1
protocols = imap lmtp submission
hostname = mx.example.org
auth_mechanisms = plain login xoauth2
submission_relay_host = 127.0.0.1
submission_relay_port = {relay_port}
ssl = yes
ssl_cert = <{root}/certificate.pem
ssl_key = <{root}/certificate.pem
disable_plaintext_auth = no
auth_failure_delay = 0
mail_location = maildir:~/Maildir
mail_plugins = quota
protocol imap {{
  mail_plugins = quota imap_quota
}}
plugin {{
  quota = maildir
  quota_rule = *:storage={quota}B
}}
namespace inbox {{
  inbox = yes
  mailbox Trash {{
    special_use = \\Trash
  }}
}}
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {root}/oauth2.conf
}}
passdb {{
  driver = static
  mechanisms = plain login
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={root}/mail/%u allow_all_users=yes
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
service submission-login {{
  chroot =
  inet_listener submission {{
    port = {submission_port}
  }}
}}
service lmtp {{
  inet_listener lmtp {{
    address = 127.0.0.1
    port = {lmtp_port}
  }}
}}
"""
_OAUTH = """
introspection_mode = local
local_validation_key_dict = fs:posix:prefix={root}/keys/
username_attribute = sub
"""
_KEY = b"0123456789abcdef0123456789abcdef"


class Dovecot:
    """Any user may log in with `password`, and has a mailbox of their own."""

    password = "open-sesame"

    def __init__(self, quota=0):
        """Each mailbox may hold `quota` bytes, or with 0 any number."""
        self.quota = quota
        self.port, self.tls_port, self.lmtp_port = free_port(), free_port(), free_port()
        self.submission_port, self.relay_port = free_port(), free_port()

    def token(self, user, lifetime=3600):
        """A JWT, which is as long as a real provider's."""
        now = int(time.time())
        claims = {"sub": user, "iat": now - 7200, "nbf": now - 7200, "exp": now + lifetime, "pad": "x" * 900}
        signed = b".".join(
            _base64(json.dumps(each).encode()) for each in ({"alg": "HS256", "typ": "JWT"}, claims)
        )
        return (signed + b"." + _base64(hmac.digest(_KEY, signed, "sha256"))).decode()

    @contextmanager
    def client(self, user):
        with IMAPClient("127.0.0.1", self.port, ssl=False, timeout=30) as client:
            client.login(user, self.password)
            yield client

    def append(self, user, raw, folder="INBOX", when=None):
        with self.client(user) as client:
            if not client.folder_exists(folder):
                client.create_folder(folder)
            client.append(folder, raw, msg_time=when)

    def kick(self, user):
        """End the user's connections. False if there was none."""
        command = [program("doveadm", "dovecot-core"), "-c", self._root / "dovecot.conf", "kick", user]
        return subprocess.run(command, capture_output=True).returncode == 0

    @contextmanager
    def running(self):
        dovecot = program("dovecot", "dovecot-imapd dovecot-lmtpd dovecot-submissiond")
        if not subprocess.check_output([dovecot, "--version"], text=True).startswith("2.3"):
            missing("these settings are for Dovecot 2.3")
        # Not under pytest's folder: its path is too long for a socket, and closed to Dovecot's users.
        with tempfile.TemporaryDirectory(prefix="pbem-dovecot-") as scratch:
            root = self._root = Path(scratch)
            (root / "dovecot.conf").write_text(self._prepare(root))
            environment = os.environ | {"DOVECOT_HOSTDOMAIN": "mx.example.org"}
            process = subprocess.Popen([dovecot, "-F", "-c", root / "dovecot.conf"], env=environment)
            try:
                self._wait(process)
                yield self
            finally:
                process.terminate()
                process.wait(30)

    def _prepare(self, root):
        root.chmod(0o755)
        (root / "mail").mkdir()
        (root / "keys/default/HS256").mkdir(parents=True)
        (root / "keys/default/HS256/default").write_bytes(base64.b64encode(_KEY))
        (root / "oauth2.conf").write_text(_OAUTH.format(root=root))
        CERTIFICATE.private_key_and_cert_chain_pem.write_to_path(root / "certificate.pem")
        account = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        user, group = account.pw_name, grp.getgrgid(account.pw_gid).gr_name
        shutil.chown(root / "mail", user)
        identity = (
            f"default_internal_user = {user}\ndefault_internal_group = {group}\ndefault_login_user = {user}"
        )
        return _DOVECOT.format(
            identity=identity if os.geteuid() else "",
            root=root,
            user=user,
            group=group,
            password=self.password,
            **vars(self),
        )

    def _wait(self, process):
        for _ in range(300):
            assert process.poll() is None, "Dovecot did not start"
            try:
                with self.client("probe"):
                    return
            except OSError:
                time.sleep(0.1)
        pytest.fail("Dovecot did not answer")


def _base64(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=")
