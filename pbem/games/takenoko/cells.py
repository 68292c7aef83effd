"""Cells are numbered in rings. The pond is 0, and each ring starts due east of it and runs clockwise."""

from collections.abc import Iterator
from functools import cache

Point = tuple[int, int]
"""A point has axial coordinates: the first grows to the east, and the second to the south-east."""
Edge = tuple[int, int]
"""An edge is given by the two cells that it separates, the lower number first."""

POND = 0
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_RINGS = 18  # The 27 plots can reach ring 14, and a card's shape can be laid out beyond them.


def _spiral() -> Iterator[Point]:
    yield 0, 0
    for ring in range(1, _RINGS + 1):
        q, r = ring, 0
        for dq, dr in DIRECTIONS[2:] + DIRECTIONS[:2]:
            for _ in range(ring):
                yield q, r
                q, r = q + dq, r + dr


POINTS = tuple(_spiral())
CELL_AT = {point: cell for cell, point in enumerate(POINTS)}


@cache
def neighbours(cell: int) -> tuple[int, ...]:
    """Return the six neighbours of a cell, in the order of `DIRECTIONS`."""
    q, r = POINTS[cell]
    return tuple(CELL_AT[q + dq, r + dr] for dq, dr in DIRECTIONS)


def edge(one: int, other: int) -> Edge:
    return (one, other) if one < other else (other, one)


@cache
def edges_beside(sides: Edge) -> tuple[Edge, ...]:
    """Return the four edges that share an end with this one."""
    one, other = sides
    corners = (cell for cell in neighbours(one) if cell in neighbours(other))
    return tuple(edge(side, corner) for corner in corners for side in sides)


def across(cell: int) -> int:
    """Return how far east of the pond a cell lies, in half cells."""
    q, r = POINTS[cell]
    return 2 * q + r


def row(cell: int) -> int:
    return POINTS[cell][1]
