"""Generate the plays worth considering: single tiles, and tiles that close a settlement together."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from operator import itemgetter

from pbem.games.samurai.bots.board import SHIPS, Board, Step, Steps
from pbem.games.samurai.bots.heuristics import Evaluator
from pbem.games.samurai.islands import ORDER
from pbem.games.samurai.tiles import EXCHANGE, KINDS, SWAP, TILES

Play = tuple[float, Steps]
"""A play is its estimated gain and its steps."""

_RONIN = "ronin"
FAST = frozenset(name for name, tile in TILES.items() if tile.is_fast)
gain_of = itemgetter(0)
_MOST_LIFTS = 2
_VALUE_OF_LIFTED_STRENGTH = 0.05
"""This is added to a lifted tile's price, which alone would fall to zero as the game ends."""


def plays(board: Board, evaluator: Evaluator, hand: Sequence[str]) -> list[Play]:
    """List the plays for `hand`, which must hold only tiles that may still be played this turn."""
    tiles = dict.fromkeys(hand)
    normal: list[Step] = [(tile,) for tile in tiles if tile not in FAST and tile != SWAP]
    found: list[Play] = []
    for tile in tiles:
        if tile == SWAP:
            lifts = [(SWAP, source) for source in _sources(board, evaluator)]
            normal += lifts
            swaps = [((*lift, place),) for lift in lifts for place in board.land]
            found += [(evaluator.gain(board, steps), steps) for steps in swaps]
        elif tile == EXCHANGE:
            found += exchanges(board, evaluator)
        else:
            found += _placings(board, evaluator, tile)
    ships = sorted((tile for tile in hand if tile in SHIPS), reverse=True)
    if ships or _RONIN in tiles:
        closings = _closings(board, normal, ships, _RONIN in tiles)
        found += [(evaluator.gain(board, steps), steps) for steps in closings]
    return found


def exchanges(board: Board, evaluator: Evaluator, at: str | None = None) -> list[Play]:
    """Return the best exchange for each pair of kinds or, with `at`, for each change to that settlement."""
    sides: dict[tuple[int, int], list[tuple[float, str]]] = {pair: [] for pair in permutations(range(3), 2)}
    for name, settlement in board.settlements.items():
        if settlement.land:
            now = evaluator.value(settlement)
            for given in settlement.figures:
                for taken in range(3):
                    if taken not in settlement.figures:
                        gain = evaluator.value(settlement.with_trade(given, taken)) - now
                        sides[given, taken].append((gain, name))
    found: list[Play] = []
    for given, taken in permutations(range(3), 2) if at else combinations(range(3), 2):
        here = [side for side in sides[given, taken] if at in (None, side[1])]
        if here and sides[taken, given]:
            (gain, one), (its_gain, other) = max(here), max(sides[taken, given])
            ends = [(one, KINDS[given]), (other, KINDS[taken])]
            first, second = ends if ORDER[one] < ORDER[other] else reversed(ends)
            step = (EXCHANGE, *first, *second)
            found.append((gain + its_gain - evaluator.prices(board)[EXCHANGE], (step,)))
    return found


def _placings(board: Board, evaluator: Evaluator, tile: str) -> list[Play]:
    seat, value, price = evaluator.seat, evaluator.value, evaluator.prices(board)[tile]
    gains = {
        name: value(settlement.with_tile(seat, tile)) - value(settlement) if settlement.land else 0.0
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
            place = _free_sea(board, name)[0]
            gain = -price
            for shore in beside[place]:
                gain += gains[shore]
            found.append((gain, ((tile, place),)))
    return found


def _free_sea(board: Board, name: str) -> list[str]:
    return [place for place in board.beside.sea[name] if place not in board.laid]


def _sources(board: Board, evaluator: Evaluator) -> list[str]:
    """Return the hexes of the best tiles for the swap to lift: strong ones that matter little there."""
    seat, value = evaluator.seat, evaluator.value
    merits: dict[str, tuple[float, str]] = {}
    prices = evaluator.prices(board)
    for place, (owner, tile) in board.laid.items():
        if owner == seat and tile not in FAST and tile != SWAP:
            merit = prices[tile] + _VALUE_OF_LIFTED_STRENGTH * TILES[tile].strength
            for name in board.beside.settlements[place]:
                settlement = board.settlements[name]
                merit += value(settlement.with_tile_lifted(seat, tile)) - value(settlement)
            merits[tile] = max((merit, place), merits.get(tile, (merit, place)))
    return [place for _, place in sorted(merits.values(), reverse=True)[:_MOST_LIFTS]]


def _closings(board: Board, normal: list[Step], ships: list[str], has_ronin: bool) -> Iterator[Steps]:
    """Yield combinations that close a settlement. Ships go first, since they must precede the capture."""
    for name, settlement in board.settlements.items():
        if not 0 < settlement.land <= 1 + has_ronin:
            continue
        free = [place for place in board.beside.land[name] if place not in board.laid]
        fleet: Steps = tuple(zip(ships, _free_sea(board, name), strict=False))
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
