"""The bots.

A seeded run must repeat on any machine, so floats never meet `sum` or `**`, whose last bits depend on
the version of Python and on the C library.
"""

from pbem.games.takenoko.bots.easy import greedy
from pbem.games.takenoko.bots.search import planner

__all__ = ["greedy", "planner"]
