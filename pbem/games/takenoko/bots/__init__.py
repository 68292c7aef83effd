"""This package holds Takenoko's bots.

A seeded game must repeat on any machine. So floats are never passed to `sum` or `**`, whose last bits
depend on the version of Python and on the C library.
"""

from pbem.games.takenoko.bots.greedy import greedy
from pbem.games.takenoko.bots.search import searching

__all__ = ["greedy", "searching"]
