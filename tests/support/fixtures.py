"""Fixtures for real mail servers, and for a later release of pbem."""

import shutil
import uuid

import pytest
from alembic.script import ScriptDirectory

from pbem.resources import resource_folder
from pbem.store import schema
from tests.support.servers import Smtp
from tests.support.servers.dovecot import Dovecot
from tests.support.servers.resolver import Nameserver


@pytest.fixture(scope="session")
def dovecot():
    with Dovecot().running() as server:
        yield server


@pytest.fixture(scope="session")
def _running_nameserver():
    with Nameserver().running() as server:
        yield server


@pytest.fixture
def nameserver(_running_nameserver):
    """Provide the only resolver that a test can reach. It begins with no records."""
    _running_nameserver.forget()
    return _running_nameserver


@pytest.fixture
def user(host, dovecot):
    """A new IMAP account, which `host` reads."""
    name = f"{uuid.uuid4().hex}@example.org"
    host.set(inbox=f"imap://{name}@127.0.0.1:{dovecot.port}", inbox_password=dovecot.password)
    return name


@pytest.fixture
def smtp(host):
    server = Smtp()
    host.set(outbox=f"smtp://127.0.0.1:{server.port}")
    return server


_NEXT_MIGRATION = f"""
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{schema.head_revision()}"

def upgrade():
    op.add_column("seat", sa.Column("colour", sa.String(), nullable=False, server_default="red"))
"""


@pytest.fixture
def next_release(monkeypatch, tmp_path):
    """Call it to install a pbem that has one more migration."""

    def install():
        migrations = shutil.copytree(resource_folder("migrations"), tmp_path / "migrations")
        (migrations / "versions/9000_colours.py").write_text(_NEXT_MIGRATION)
        monkeypatch.setattr(schema, "_migrations", ScriptDirectory(migrations))

    return install
