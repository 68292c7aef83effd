"""A whole game of each kind can be played by tapping links, without typing a word."""

from tests.support.host import on_sqlite
from tests.support.taps import play_by_taps

pytestmark = on_sqlite


def test_niya_can_be_played_by_taps(host):
    host.niya("Ann", "Ben")
    assert play_by_taps(host) == host.steps()
    assert host.show()["status"] == "finished"
