"""A whole game of each kind can be played by tapping links, without typing a word."""

import pytest

from pbem.games.bots import bot_step
from pbem.render import mails
from tests.support.host import on_sqlite
from tests.support.taps import at_random, play_by_taps

pytestmark = on_sqlite


@pytest.fixture(autouse=True)
def _no_painting(monkeypatch):
    """Leave the pictures blank, since no link is in one and painting them is slow."""
    monkeypatch.setattr(mails, "paint", lambda picture, shrink_to: b"blank")


@pytest.mark.slow
def test_niya_can_be_played_by_taps(host):
    host.niya("Ann", "Ben")
    assert play_by_taps(host) == host.steps()
    assert host.show()["status"] == "finished"


@pytest.mark.slow
def test_samurai_can_be_played_by_taps(host):
    def choose(mail, chance):
        """Tap the hand and the figures until one village is filled, and leave the others to the bot."""
        has_had_enough = "auto" in mail.links and "You put a" in mail.words and "into village" in mail.words
        return "auto" if has_had_enough else at_random(mail, chance)

    host.new("samurai", "Ann", "bot-random", rules="published")
    tapped = play_by_taps(host, choose)
    assert {"keep", "figure", "auto"} <= {body.split()[0] for body in tapped}
    assert host.show()["status"] == "finished"


def takenoko_link(position):
    """Return the line of the link for what `bot-easy` would play in the first seat."""
    step, state = bot_step(position, 0, "bot-easy"), position.state
    verb, *words = step.split()
    if verb == "claim":
        return next(f"claim {number}" for number, name in state.hand.items() if name == words[0])
    if verb == "rain" and not state.garden.plots[int(words[0])].can_grow:
        return "skip"
    # Away from the pond a new plot stays bare, so its chip is laid by a tap of its own.
    return " ".join([verb, *words[:2]]) if verb == "place" and int(words[1]) > 6 else step


@pytest.mark.slow
def test_takenoko_can_be_played_by_taps(host):
    host.new("takenoko", "Ann", "bot-easy")
    tapped = play_by_taps(host, lambda mail, chance: f"{takenoko_link(host.position())}\r\n")
    verbs = {body.split()[0] for body in tapped}
    assert verbs >= {"plot", "place", "gardener", "panda", "objective", "claim", "irrigate", "channel"}
    assert host.record()["ended_by"] == "rules"
    host.verify()
