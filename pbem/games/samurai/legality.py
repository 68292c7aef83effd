"""List the legal steps, and refuse each illegal one with the rule that it breaks."""

from collections.abc import Iterator
from itertools import combinations

from pbem.games import Illegal
from pbem.games.samurai.islands import EDO, HEXES, TOWNS, Hex
from pbem.games.samurai.state import State, Table
from pbem.games.samurai.tiles import EXCHANGE, KINDS, SWAP, TILES, spoken
from pbem.i18n import N_
from pbem.spelling import listed

_DUE = {
    "figures": 'The figures are still being placed, one a turn, as "figure rice {place}" would be.',
    "hands": 'You are choosing your opening hand: name five tiles, as "keep h4 b4 r4 s3 ronin" does.',
    "tiles": "The set-up is over, and a turn is now played with the tiles in your hand.",
}


def legal_steps(state: State, seat: int) -> Iterator[str]:
    if state.stage == "hands":
        yield from (f"keep {tile}" for tile in dict.fromkeys(state.piles[seat]))
    elif state.stage == "figures":
        yield from (f"figure {kind} {name}" for name in state.to_fill() for kind in state.kinds_for(name))
    else:
        for tile in dict.fromkeys(state.hands[seat]):
            if TILES[tile].is_fast or not state.normal_played:
                yield from _uses(state, seat, tile)
        if state.played:
            yield "end"


def can_play(state: State, seat: int, *, normal_only: bool = False) -> bool:
    tiles = (tile for tile in state.hands[seat] if not (normal_only and TILES[tile].is_fast))
    return any(any(_uses(state, seat, tile)) for tile in tiles)


def _uses(table: Table, seat: int, tile: str) -> Iterator[str]:
    if tile == SWAP:
        free = table.free("land")
        yield from (f"swap {source} {target}" for source in table.movable(seat) for target in free)
    elif tile == EXCHANGE:
        figures = [(name, kind) for name in table.islands.settlements for kind in table.figures.get(name, ())]
        for (one, kind), (other, its_kind) in combinations(figures, 2):
            if can_trade(table, one, kind, other, its_kind):
                yield f"exchange {one} {kind} {other} {its_kind}"
    else:
        yield from (f"{tile} {name}" for name in table.free(TILES[tile].terrain))


def can_trade(table: Table, one: str, kind: str, other: str, its_kind: str) -> bool:
    fits = kind == its_kind or (its_kind not in table.figures[one] and kind not in table.figures[other])
    return one != other and fits


def check_stage(table: Table, stage: str) -> None:
    if table.stage != stage:
        raise Illegal(_DUE[table.stage].format(place=next(iter(table.to_fill()), "")))


def check_keep(state: State, seat: int, tile: str) -> None:
    if tile not in state.piles[seat]:
        owned = "two" if TILES[tile].copies == 2 else "one"
        raise Illegal(f"You own only {owned} {tile}, and cannot keep it more often than that.")


def check_figure(table: Table, kind: str, name: str) -> None:
    place, open_ones = _in_play(table, name), table.to_fill()
    room = f"There is room in {listed(open_ones)}."
    if not place.room:
        raise Illegal(f"Figures stand in settlements, and {name} is {place.terrain}. {room}")
    if len(table.figures.get(name, ())) == place.room:
        raise Illegal(f"{_named(place)} is full. {room}")
    if name not in open_ones:
        raise Illegal(f"The cities must be full before any village gets its figure. {room}")
    if kind not in table.kinds_for(name):
        other = f"It can take {listed(map(spoken, table.kinds_for(name)), 'or')}."
        if kind in table.figures.get(name, ()):
            raise Illegal(
                f"{_named(place)} has a {spoken(kind)} figure, and no settlement holds two alike. {other}"
            )
        raise Illegal(f"Every {spoken(kind)} figure is on the board already. {other}")


def check_wished_place(table: Table, name: str) -> None:
    """Refuse a wish for a hex on which no player can ever put a figure."""
    if not _in_play(table, name).room or name == EDO:
        raise Illegal(
            N_("No figure can be put on %(hex)s. Cities: %(cities)s. Villages: %(villages)s."),
            hex=name,
            cities=", ".join(table.islands.of["city"]),
            villages=", ".join(table.islands.of["village"]),
        )


def check_hand(state: State, seat: int, tile: str) -> None:
    if tile not in state.hands[seat]:
        held = f"You hold {listed(state.hands[seat])}." if state.hands[seat] else "It is empty."
        raise Illegal(f"There is no {'other ' * (tile in state.played)}{tile} in your hand. {held}")
    if state.normal_played and not TILES[tile].is_fast:
        raise Illegal(
            f"A turn has one normal tile at most, and {state.normal_played} and {tile} are both normal. "
            "Only the ronin, the ships and the figure exchange are fast."
        )


def check_target(table: Table, tile: str, name: str) -> None:
    place, terrain = _in_play(table, name), TILES[tile].terrain
    free = table.free_around(name, terrain)
    nearby = f" Free {terrain} beside it: {listed(free)}." if free else ""
    if place.room:
        what = TOWNS.get(name, "a village")
        goes = "tiles go on the land" if terrain == "land" else "ships go on the sea"
        raise Illegal(
            f"{name} is {what}; {goes} around it{f': {listed(free)}' if free else ', and none is free'}."
        )
    if place.terrain != terrain:
        goes = "a ship goes on the sea" if terrain == "sea" else "only ships go there"
        raise Illegal(f"{name} is {place.terrain}, and {goes}.{nearby}")
    if name in table.laid:
        raise Illegal(f"{name} holds a tile already, and a hex takes only one.{nearby}")


def check_lift(table: Table, seat: int, name: str) -> None:
    movable = table.movable(seat)
    if name in movable:
        return
    choice = f"You can lift the one on {listed(movable, 'or')}." if movable else "You have none on the board."
    if _in_play(table, name).room:
        choice += " To trade two figures, use the exchange tile."
    if name not in table.laid:
        fault = f"there is no tile on {name}"
    elif table.laid[name].seat != seat:
        fault = f"the tile on {name} is not yours"
    else:
        fault = f"your {table.laid[name].tile} on {name} is fast"
    raise Illegal(f"The swap tile moves one of your own normal tiles, and {fault}. {choice}")


def check_trade(table: Table, one: str, kind: str, other: str, its_kind: str) -> None:
    for name, wanted in ((one, kind), (other, its_kind)):
        if wanted not in figures_in(table, name):
            held = listed(map(spoken, table.figures[name]))
            raise Illegal(f"{_named(HEXES[name])} has no {spoken(wanted)} figure, only {held}.")
    if one == other:
        raise Illegal("The two figures of an exchange must stand in different settlements.")
    if not can_trade(table, one, kind, other, its_kind):
        name, double = (one, its_kind) if its_kind in table.figures[one] else (other, kind)
        raise Illegal(
            f"{_named(HEXES[name])} would get a second {spoken(double)}, and no settlement holds two alike."
        )


def figures_in(table: Table, name: str) -> tuple[str, ...]:
    """Return the figures in a settlement that an exchange names, or refuse the exchange if it has none."""
    if not _in_play(table, name).room:
        raise Illegal(
            f"The exchange tile trades figures, and {name} is no settlement. To move a tile, use the swap."
        )
    if name not in table.figures:
        raise Illegal(f"The exchange tile trades two figures on the board, and {name} has been emptied.")
    return table.figures[name]


def check_words(step: list[str]) -> None:
    """Refuse a malformed step. One from a record or a bot has not been checked by `read`."""
    shape = ["tile" if w in TILES else "kind" if w in KINDS else "hex" if w in HEXES else w for w in step]
    wanted = {
        "end": ["end"],
        "keep": ["keep", "tile"],
        "figure": ["figure", "kind", "hex"],
        SWAP: ["tile", "hex", "hex"],
        EXCHANGE: ["tile", "hex", "kind", "hex", "kind"],
    }
    if not step or shape != wanted.get(step[0], ["tile", "hex"]):
        raise Illegal("That is not a step of this game.")


def _in_play(table: Table, name: str) -> Hex:
    if name not in table.islands.hexes:
        raise Illegal(f"{name} is in play only with {HEXES[name].fewest_players} players or more.")
    return HEXES[name]


def _named(place: Hex) -> str:
    return TOWNS.get(place.name, f"The village {place.name}")
