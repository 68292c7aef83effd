import pytest

from tests.support.pseudo import PSEUDO, catalogs_in, write_catalogs


@pytest.fixture(scope="session")
def _pseudo_catalogs(tmp_path_factory):
    return write_catalogs(tmp_path_factory.mktemp("locale"))


@pytest.fixture
def pseudo_language(_pseudo_catalogs):
    """Provide the code of the pseudo-language, which is then the only one besides English."""
    with catalogs_in(_pseudo_catalogs):
        yield PSEUDO
