import shutil

import pytest

from pbem.games.samurai.bots import search as samurai_search
from pbem.games.takenoko.bots import search as takenoko_search


@pytest.fixture
def haste(monkeypatch):
    """Make `bot` search less, for tests that are not about its strength."""
    monkeypatch.setattr(samurai_search, "_ROUND_SIZES", (4, 2))
    monkeypatch.setattr(samurai_search, "_TURNS_A_ROUND", 16)
    monkeypatch.setattr(takenoko_search, "_BEAM", 2)


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """Run `arrange(host)` for the first test that asks. The others get its result and a copy of its home."""
    kept = {}

    def arranged(host, arrange):
        if host.postgres_url:
            return arrange(host)
        if arrange in kept:
            shutil.copytree(kept[arrange][1], host.home, dirs_exist_ok=True)
        else:
            result = arrange(host)
            kept[arrange] = result, shutil.copytree(host.home, tmp_path_factory.mktemp("once") / "home")
        return kept[arrange][0]

    return arranged
