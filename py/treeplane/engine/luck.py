"""Random numbers that are a function of a seed.

Each tree and each node has a seed of its own, so its luck owes nothing to what grows beside it,
and is the same natively and in the browser.
"""

import numpy as np

from treeplane.engine.machine import Array

STRIDE = 0x9E3779B97F4A7C15
SIDES = np.array([STRIDE, STRIDE // 2], np.uint64)


def scramble(seeds: Array) -> Array:
    """Well-mixed 64-bit numbers from any others (one step of the SplitMix64 generator)."""
    seeds = seeds * STRIDE + STRIDE
    seeds = (seeds ^ (seeds >> 30)) * 0xBF58476D1CE4E5B9
    seeds = (seeds ^ (seeds >> 27)) * 0x94D049BB133111EB
    mixed: Array = seeds ^ (seeds >> 31)
    return mixed


def uniform(seeds: Array, count: int) -> Array:
    """(seeds, count): random numbers from 0 up to, but never reaching, 1."""
    bits = scramble(scramble(seeds)[:, None] + np.arange(count, dtype=np.uint64)) >> 11
    numbers: Array = bits.view(np.int64) * 2.0**-53
    return numbers


def children_of(seeds: Array) -> Array:
    """Two seeds from each."""
    return scramble((seeds[:, None] ^ SIDES).ravel())
