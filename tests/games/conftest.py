import pytest

from pbem.games.samurai.bots import search as samurai_search
from pbem.games.takenoko.bots import search as takenoko_search


@pytest.fixture
def haste(monkeypatch):
    """Less search, where the strength of `bot` is not the question."""
    monkeypatch.setattr(samurai_search, "_HEATS", (4, 2))
    monkeypatch.setattr(samurai_search, "_EFFORT", 16)
    monkeypatch.setattr(takenoko_search, "_BEAM", 2)
