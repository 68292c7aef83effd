"""A home for the commands that make one or need none."""

import pytest

from tests.support.host import Host


@pytest.fixture
def fresh(tmp_path):
    return Host(tmp_path / "a new 100% home")
