"""Build Takenoko positions. `1:G2f` is a green plot on cell 1, 2 high, with fertilizer; `8:P-` is dry."""

import re

from pbem.games.position import Position
from pbem.games.takenoko import Takenoko, flow, legality
from pbem.games.takenoko.components import CARDS, CHIPS, COLOURS, DECKS, IMPROVEMENTS
from pbem.games.takenoko.drawing.sketch import code
from pbem.games.takenoko.garden import Garden, Plot
from pbem.games.takenoko.state import Options, Store
from pbem.games.turns import Manner, attempt

_BY_INITIAL = (
    {name[0].upper(): name for name in COLOURS} | {name[0]: name for name in IMPROVEMENTS} | {"": ""}
)
STOCKED = Store(channels=3, chips=CHIPS)


def new(seats=2, **options):
    return Position.start(Takenoko(), Options(**options), seats, "a seed")


def garden(written="", **figures):
    plots = {
        int(cell): Plot(_BY_INITIAL[colour], _BY_INITIAL[extra], int(height.replace("-", "0")), height != "-")
        for cell, colour, height, extra in re.findall(r"(\d+):(\w)([-\d])(\w?)", written)
    }
    channels = tuple((int(one), int(other)) for one, other in re.findall(r"(?<!\S)(\d+)-(\d+)", written))
    return Garden(plots=plots, channels=channels, **figures)


def position(plots="", *, hand="", rolled=None, store=STOCKED, panda=0, gardener=0, start=None, **changes):
    """Seat 0 is to move in the second round, with channels and chips in store."""
    start = start or new()
    state = start.state.changed(
        garden=garden(plots, panda=panda, gardener=gardener),
        hands=(dict(enumerate(hand.split(), 1)), *start.state.hands[1:]),
        stores=(store, *start.state.stores[1:]),
        round=2,
    ).changed(**changes)
    return Position(
        start.rules, start.seed, start.seats, flow.with_weather(state, rolled) if rolled else state
    )


def tried(before, steps, **manner):
    return attempt(before, before.to_move[0], steps.split("; "), Manner(**manner))


def after(before, steps):
    result = tried(before, steps)
    assert (result.refusal, result.unplayed) == (None, ())
    return result.taken[-1].position


def refusal(before, steps):
    """Return the words with which the last step is refused."""
    *first, last = steps.split("; ")
    result = tried(after(before, "; ".join(first)) if first else before, last)
    assert not result.taken
    return str(result.refusal)


def changes(before, steps):
    """Describe the plots that the steps change, and the sections that they gain."""
    old, now = before.state, after(before, steps).state
    plots = [
        f"{cell}:{code(plot)}"
        for cell, plot in sorted(now.garden.plots.items())
        if old.garden.plots.get(cell) != plot
    ]
    return " ".join([*plots, *(f"+{colour}" for colour in now.store.eaten[len(old.store.eaten) :])])


def disguise(state, seat, chance):
    """Change the other hands, the order of the decks and the pile, and the plots that another seat drew."""
    others = [other for other in range(state.seats) if other != seat]
    hands, decks = [dict(hand) for hand in state.hands], {}
    for deck in DECKS:
        held = [
            (other, at) for other in others for at, name in hands[other].items() if CARDS[name].deck == deck
        ]
        unseen = chance.shuffled([*state.decks[deck], *(hands[other][at] for other, at in held)])
        for other, at in held:
            hands[other][at] = unseen.pop()
        decks[deck] = tuple(unseen)
    hidden = () if seat == state.mover else state.drawn
    plots = chance.shuffled(hidden + state.pile)
    drawn = tuple(plots[: len(hidden)]) or state.drawn
    other = state.changed(hands=tuple(hands), decks=decks, pile=tuple(plots[len(hidden) :]), drawn=drawn)
    # The advanced rule itself tells the mover when every card of a deck is met.
    if any(bool(legality.drawable(other, deck)) != bool(legality.drawable(state, deck)) for deck in DECKS):
        return other.changed(hands=state.hands, decks=state.decks)
    return other
