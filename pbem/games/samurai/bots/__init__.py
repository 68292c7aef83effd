"""This package holds Samurai's bots.

A seeded game must repeat on any machine. So floats are added with `fsum` or in a fixed order, because the
rounding of `sum` changed in Python 3.12, and `odds.approx_exp` replaces `exp`, which varies by C library.
"""

from pbem.games.samurai.bots.greedy import greedy
from pbem.games.samurai.bots.search import searching

__all__ = ["greedy", "searching"]
