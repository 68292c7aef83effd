"""Draw random numbers from a seed. Stored games replay through this file, so its results must not change."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def new_seed() -> str:
    """Return 128 secret random bits, in hex."""
    return secrets.token_hex(16)


def seed_from(text: str) -> str:
    return hashlib.sha256(b"pbem seed " + text.encode(errors="surrogateescape")).hexdigest()[:32]


def seed_hash(seed: str) -> str:
    """Return the hash that a player can check with `printf %s SEED | sha256sum`."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Chance:
    """A `Chance` is a random generator: SHA-256 in counter mode, with a separate stream for each purpose.

    `random` is not used because its sequences may change between Python versions.
    """

    def __init__(self, seed: str, purpose: str) -> None:
        self._key = hashlib.sha256(f"{seed}/{purpose}".encode()).digest()
        self._draws = 0

    def below(self, bound: int) -> int:
        """Return a number from 0 to `bound` - 1. It comes from 256 bits, so its bias is negligible."""
        if bound < 1:
            raise ValueError("there is nothing to choose from")
        block = hashlib.sha256(self._key + self._draws.to_bytes(8, "big")).digest()
        self._draws += 1
        return int.from_bytes(block, "big") % bound

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
