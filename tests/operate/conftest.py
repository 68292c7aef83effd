import uuid

import pytest

from tests.support.dovecot import Dovecot
from tests.support.servers import Smtp


@pytest.fixture(scope="session")
def dovecot():
    with Dovecot().running() as server:
        yield server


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
