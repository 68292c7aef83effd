"""Samurai's bots.

A seeded game must repeat on any machine, so they add floats with `fsum` or in a fixed order, never with
`sum`, whose rounding changed in Python 3.12, and use `odds.growth` where `exp` would ask the C library.
"""

from pbem.games.samurai.bots.greedy import greedy
from pbem.games.samurai.bots.search import searching

__all__ = ["greedy", "searching"]
