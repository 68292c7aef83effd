"""The plays worth a look: single tiles, and tiles that close a settlement together."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from operator import itemgetter

from pbem.games.samurai.bots.appraisal import Appraiser
from pbem.games.samurai.bots.board import SHIPS, Board, Step, Steps
from pbem.games.samurai.islands import ORDER
from pbem.games.samurai.tiles import EXCHANGE, KINDS, SWAP, TILES

Play = tuple[float, Steps]
"""With its gain."""

_RONIN = "ronin"
FAST = frozenset(name for name, tile in TILES.items() if tile.is_fast)
gain_of = itemgetter(0)
_MOST_LIFTS = 2
_WORTH_OF_LIFTED_STRENGTH = 0.05
"""Beyond its price, which falls to nothing as the game ends."""


def plays(board: Board, appraiser: Appraiser, hand: Sequence[str]) -> list[Play]:
    """`hand` holds only tiles that the turn still has room for."""
    tiles = dict.fromkeys(hand)
    normal: list[Step] = [(tile,) for tile in tiles if tile not in FAST and tile != SWAP]
    found: list[Play] = []
    for tile in tiles:
        if tile == SWAP:
            lifts = [(SWAP, source) for source in _sources(board, appraiser)]
            normal += lifts
            swaps = [((*lift, place),) for lift in lifts for place in board.land]
            found += [(appraiser.gain(board, steps), steps) for steps in swaps]
        elif tile == EXCHANGE:
            found += exchanges(board, appraiser)
        else:
            found += _placings(board, appraiser, tile)
    ships = sorted((tile for tile in hand if tile in SHIPS), reverse=True)
    if ships or _RONIN in tiles:
        closings = _closings(board, normal, ships, _RONIN in tiles)
        found += [(appraiser.gain(board, steps), steps) for steps in closings]
    return found


def exchanges(board: Board, appraiser: Appraiser, at: str | None = None) -> list[Play]:
    """The best for each pair of kinds; or with `at`, for each change that it could make there."""
    sides: dict[tuple[int, int], list[tuple[float, str]]] = {pair: [] for pair in permutations(range(3), 2)}
    for name, settlement in board.settlements.items():
        if settlement.land:
            now = appraiser.worth(settlement)
            for given in settlement.figures:
                for taken in range(3):
                    if taken not in settlement.figures:
                        gain = appraiser.worth(settlement.with_trade(given, taken)) - now
                        sides[given, taken].append((gain, name))
    found: list[Play] = []
    for given, taken in permutations(range(3), 2) if at else combinations(range(3), 2):
        here = [side for side in sides[given, taken] if at in (None, side[1])]
        if here and sides[taken, given]:
            (gain, one), (its_gain, other) = max(here), max(sides[taken, given])
            ends = [(one, KINDS[given]), (other, KINDS[taken])]
            first, second = ends if ORDER[one] < ORDER[other] else reversed(ends)
            found.append(
                (gain + its_gain - appraiser.prices(board)[EXCHANGE], ((EXCHANGE, *first, *second),))
            )
    return found


def _placings(board: Board, appraiser: Appraiser, tile: str) -> list[Play]:
    seat, worth, price = appraiser.seat, appraiser.worth, appraiser.prices(board)[tile]
    gains = {
        name: worth(settlement.with_tile(seat, tile)) - worth(settlement) if settlement.land else 0.0
        for name, settlement in board.settlements.items()
    }
    beside = board.beside.settlements
    found: list[Play] = []
    if tile not in SHIPS:
        for place in board.land:
            one, other = beside[place]
            found.append((gains[one] + gains[other] - price, ((tile, place),)))
        return found
    for name, settlement in board.settlements.items():
        if settlement.land and settlement.sea:
            place = _berths(board, name)[0]
            gain = -price
            for shore in beside[place]:
                gain += gains[shore]
            found.append((gain, ((tile, place),)))
    return found


def _berths(board: Board, name: str) -> list[str]:
    return [place for place in board.beside.sea[name] if place not in board.laid]


def _sources(board: Board, appraiser: Appraiser) -> list[str]:
    """The tiles that the swap would do best to lift: strong ones that are little missed."""
    seat, worth = appraiser.seat, appraiser.worth
    merits: dict[str, tuple[float, str]] = {}
    prices = appraiser.prices(board)
    for place, (owner, tile) in board.laid.items():
        if owner == seat and tile not in FAST and tile != SWAP:
            merit = prices[tile] + _WORTH_OF_LIFTED_STRENGTH * TILES[tile].strength
            for name in board.beside.settlements[place]:
                settlement = board.settlements[name]
                merit += worth(settlement.with_tile_lifted(seat, tile)) - worth(settlement)
            merits[tile] = max((merit, place), merits.get(tile, (merit, place)))
    return [place for _, place in sorted(merits.values(), reverse=True)[:_MOST_LIFTS]]


def _closings(board: Board, normal: list[Step], ships: list[str], has_ronin: bool) -> Iterator[Steps]:
    """Ships go first, since one that comes after the capture counts for nothing."""
    for name, settlement in board.settlements.items():
        if not 0 < settlement.land <= 1 + has_ronin:
            continue
        free = [place for place in board.beside.land[name] if place not in board.laid]
        fleet: Steps = tuple(zip(ships, _berths(board, name), strict=False))
        fleets = [fleet[:size] for size in range(1, len(fleet) + 1)]
        if fleet and ships[-1] != ships[0]:
            fleets.append(((ships[-1], fleet[0][1]),))
        landings: list[Steps]
        if len(free) == 1:
            landings = [((*tile, free[0]),) for tile in normal + [(_RONIN,)] * has_ronin]
        else:
            landings = [
                ((_RONIN, one), (*tile, other)) for one, other in permutations(free) for tile in normal
            ]
            fleets.append(())
        yield from (fleet + landing for fleet in fleets for landing in landings)
