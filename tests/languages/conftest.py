import pytest

from pbem.i18n import current_language
from pbem.render import environment
from tests.support.pseudo import PSEUDO, catalogs_in, pseudo, write_catalogs


@pytest.fixture(scope="session")
def _pseudo_catalogs(tmp_path_factory):
    return write_catalogs(tmp_path_factory.mktemp("locale"))


@pytest.fixture
def pseudo_language(_pseudo_catalogs, monkeypatch):
    """Provide the code of the pseudo-language, which is then the only one besides English."""
    usual = environment.in_readers_words

    def in_readers_words(orders, board):
        return (
            pseudo(orders) if current_language() == PSEUDO and type(orders) is str else usual(orders, board)
        )

    monkeypatch.setattr(environment, "in_readers_words", in_readers_words)
    with catalogs_in(_pseudo_catalogs):
        yield PSEUDO
