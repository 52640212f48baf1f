"""Seeded random streams. SplitMix64 is ours because numpy does not promise the same draws between versions."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.kernels import kernel

Stream = NDArray[np.uint64]
Item = TypeVar("Item")


@kernel
def below(stream: Stream, limit: int) -> int:
    """Advance the stream and draw from 0..limit-1, for a limit up to 2**32. Kernels call this directly."""
    u = np.uint64
    bits = stream[0] = u(stream[0] + u(0x9E3779B97F4A7C15))
    bits = u((bits ^ (bits >> u(30))) * u(0xBF58476D1CE4E5B9))
    bits = u((bits ^ (bits >> u(27))) * u(0x94D049BB133111EB))
    bits ^= bits >> u(31)
    return int(np.int64(((bits >> u(32)) * u(limit)) >> u(32)))


def fresh_seed() -> int:
    """A seed for a user who gave none, short enough to read aloud."""
    return secrets.randbelow(1_000_000)


class Rng:
    """One stream of a seed. Each purpose names its own, so that no job disturbs another's draws."""

    def __init__(self, seed: int, *purpose: str | int) -> None:
        name = "/".join(map(str, (seed, *purpose))).encode()
        start = int.from_bytes(hashlib.blake2b(name, digest_size=8).digest(), "little")
        self.stream: Stream = np.array([start], np.uint64)

    def below(self, limit: int) -> int:
        return below(self.stream, limit)

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + self.below(high - low + 1)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
