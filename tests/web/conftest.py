import pytest

from tests.support.pages import Page, application, link_in


@pytest.fixture
def app(host):
    with application(host) as made:
        yield made


@pytest.fixture
def mails(host, app):
    """Provide the first mails of game 1, Ann against Ben in garden A."""
    host.niya("Ann", "Ben")
    return host.tick()


@pytest.fixture
def page(app, mails):
    return Page(app, link_in(mails.to("Ann")))
