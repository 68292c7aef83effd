"""Solve one garden exactly. A set of places is an integer with one bit for each place."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from pbem.games.niya.garden import BORDER, CELLS, SHAPES, matches

_BORDER = sum(1 << place for place in BORDER)
_SHAPES = [sum(1 << place for place in places) for _, places in SHAPES]


class Node(NamedTuple):
    """A node is a position, as seen by the seat to move."""

    mine: int = 0
    theirs: int = 0
    choices: int = _BORDER

    @property
    def left(self) -> int:
        return len(CELLS) - (self.mine | self.theirs).bit_count()


def places_in(bits: int) -> Iterator[int]:
    return (place for place in range(len(CELLS)) if bits >> place & 1)


@cache
def _completing(tokens: int) -> int:
    """Return the places on which one more token would complete a winning shape."""
    return sum({lack for shape in _SHAPES if (lack := shape & ~tokens).bit_count() == 1})


class Solver:
    """The solver scores a draw as 0, a win as one more than the tiles left, and a loss as minus that."""

    def __init__(self, tiles: Sequence[str], *, full_is_block: bool) -> None:
        self._full_is_block = full_is_block
        self._matching = {
            1 << place: sum(1 << at for at, other in enumerate(tiles) if at != place and matches(tile, other))
            for place, tile in enumerate(tiles)
        }
        self._bounds: dict[int, tuple[int, int]] = {}

    def after(self, node: Node, place: int) -> Node:
        mine = node.mine | 1 << place
        return Node(node.theirs, mine, self._matching[1 << place] & ~(mine | node.theirs))

    def final_score(self, node: Node, place: int) -> int | None:
        """Return the mover's score if taking `place` ends the game, and otherwise None."""
        if _completing(node.mine) >> place & 1:
            return node.left
        if self.after(node, place).choices:
            return None
        return node.left if node.left > 1 or self._full_is_block else 0

    def reaches(self, node: Node, place: int, score: int) -> bool:
        """Return whether the mover can force at least `score` by taking `place`."""
        if (settled := self.final_score(node, place)) is not None:
            return settled >= score
        return not self._can_force(*self.after(node, place), node.left - 1, 1 - score)

    def verdict(self, node: Node, place: int) -> int:
        """Return 1 if taking `place` wins against any play, 0 if it draws, and -1 if it loses."""
        return 1 if self.reaches(node, place, 1) else 0 if self.reaches(node, place, 0) else -1

    def _can_force(self, mine: int, theirs: int, choices: int, left: int, score: int) -> bool:
        """Return whether the mover, who has at least one move, can force at least `score`."""
        if choices & _completing(mine):
            return left >= score
        if left == 1:
            return int(self._full_is_block) >= score
        key = mine | theirs << 16 | choices << 32
        least, most = self._bounds.get(key, (1 - left, left))
        if least >= score or most < score:
            return least >= score
        is_forced = False
        for replies, bit in self._ordered_moves(mine, theirs, choices):
            if not replies or not self._can_force(theirs, mine | bit, replies, left - 1, 1 - score):
                is_forced = True
                break
        self._bounds[key] = (score, most) if is_forced else (least, score - 1)
        return is_forced

    def _ordered_moves(self, mine: int, theirs: int, choices: int) -> list[tuple[int, int]]:
        """List the moves that do not lose at once, each with its replies, and the fewest replies first."""
        free, fatal, tries = ~(mine | theirs), _completing(theirs), []
        while choices:
            bit = choices & -choices
            choices ^= bit
            replies = self._matching[bit] & free
            if not replies & fatal:
                tries.append((replies.bit_count(), replies, bit))
        return [(replies, bit) for _, replies, bit in sorted(tries)]


@lru_cache(maxsize=2)
def solver_for(tiles: tuple[str, ...], *, full_is_block: bool) -> Solver:
    """Return a shared solver. What it remembers is exact, so sharing it changes no answer."""
    return Solver(tiles, full_is_block=full_is_block)
