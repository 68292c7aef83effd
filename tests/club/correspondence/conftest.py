import pytest


@pytest.fixture(autouse=True)
def _with_operator(host, clock):
    host.set(operator="boss@example.com")
