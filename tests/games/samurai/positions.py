"""Build Samurai positions from text. Red is seat 0 and is to move; green, blue and yellow follow."""

from pbem.games.position import Position
from pbem.games.samurai import Samurai
from pbem.games.samurai.state import Laid, Options
from pbem.games.samurai.tiles import SET, in_order
from pbem.games.turns import Manner, attempt

COLOURS = ("red", "green", "blue", "yellow")
ELSEWHERE = {"m12": ("helmet",), "m14": ("buddha",), "l16": ("rice",)}


def new(seats=2, **options):
    return Position.start(Samurai(), Options(**options), seats, "a seed")


def position(figures="", hand=SET, seats=2, rules="basic", elsewhere=ELSEWHERE, state=(), **tiles):
    """Build a position from figures like "j20 helmet rice, n7 rice" and tiles like "helmet4 m8, ship1 n6"."""
    start = new(seats, rules=rules, hands="random", figures="random")
    standing = {place: tuple(kinds) for place, *kinds in map(str.split, filter(None, figures.split(",")))}
    laid = {
        place: Laid(COLOURS.index(colour), tile)
        for colour, written in tiles.items()
        for tile, place in map(str.split, written.split(","))
    }
    hands = (in_order(hand.split() if isinstance(hand, str) else hand), *start.state.hands[1:])
    changes = {"figures": elsewhere | standing, "laid": laid, "hands": hands} | dict(state)
    return Position(start.rules, start.seed, seats, start.state.changed(**changes))


def tried(before, steps, **manner):
    return attempt(before, before.to_move[0], steps.split("; "), Manner(**manner))


def after(before, steps):
    result = tried(before, steps)
    assert result.refusal is None
    return result.taken[-1].position


def refusal(before, steps):
    result = tried(before, steps)
    assert not result.taken
    return str(result.refusal)


def captures(before, steps):
    """List captures like ("buddha", "green", [0, 2]). The taker is None for a figure that is set aside."""
    result = tried(before, steps)
    assert result.refusal is None
    fates = [fate for e in result.events_for(0) if e.kind == "closed" for fate in e.facts["fates"]]
    return [(f["figure"], None if f["taker"] is None else COLOURS[f["taker"]], f["totals"]) for f in fates]


def disguise(state, seat, chance):
    """Change the other hands, the order of every pile, and who holds the hidden captures."""
    hands, piles, captured = list(state.hands), list(state.piles), list(state.captured)
    others = [other for other in range(state.seats) if other != seat]
    for each in range(state.seats):
        size = len(hands[each])
        if each in others:
            tiles = chance.shuffled(hands[each] + piles[each])
            hands[each], piles[each] = in_order(tiles[:size]), tuple(tiles[size:])
        elif state.stage != "hands":
            piles[each] = tuple(chance.shuffled(piles[each]))
    if state.seats > 2 and state.options.captures == "book" and state.stage != "over":
        for other, source in zip(others, others[1:] + others[:1], strict=True):
            captured[other] = state.captured[source]
    return state.changed(hands=tuple(hands), piles=tuple(piles), captured=tuple(captured))
