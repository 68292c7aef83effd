"""Play a game as somebody who never types: every message is one of our `mailto:` links, sent unchanged."""

from pbem.games import Chance
from tests.support.mails import letter

MOST_TAPS = 400


def tap(mail, body):
    """Return the message that the link with this body opens. It has no quote and no In-Reply-To."""
    return letter(body, From=mail.address, Subject=mail.links[body][1])


def steps_linked(mail):
    """Return the bodies of the links that are a step or the start of one."""
    return [body for body in mail.links if mail.vocabulary.is_step(body.strip().partition("\r\n")[0])]


def at_random(mail, chance):
    return chance.choice(steps_linked(mail))


def play_by_taps(host, choose=at_random, game=1):
    """Tap until the game is over, and return the bodies that were tapped.

    `choose(mail, chance)` picks a body from the latest mail of a player who is to move. No tap may be
    refused, unless it is half a step and the answer offers the rest.
    """
    chance, tapped = Chance("taps", "choose"), []
    latest = {mail.address: mail for mail in host.tick()}
    while (shown := host.show(game))["to_move"]:
        names = [shown["players"][seat] for seat in shown["to_move"]]
        mails = [latest[f"{name.lower()}@example.com"] for name in names]
        bodies = [choose(mail, chance) for mail in mails]
        tapped += bodies
        assert len(tapped) < MOST_TAPS
        for answer in host.tick(*map(tap, mails, bodies)):
            is_half = any(link.startswith(body.strip() + " ") for link in answer.links for body in bodies)
            assert answer.kind != "confirmation"
            assert answer.kind != "refusal" or is_half, answer.text
            latest[answer.address] = answer
    return tapped
