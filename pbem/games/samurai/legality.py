"""List the legal steps."""

from collections.abc import Iterator
from itertools import combinations

from pbem.games.samurai.state import State, Table
from pbem.games.samurai.tiles import EXCHANGE, SWAP, TILES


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
