"""Random parts for an exercise's `drawn` cases.

Cases that a person chooses are tidy: whole, positive, sorted, and on a line or a plane. Many wrong
answers are right on those. These are none of the four. They are multiples of a quarter, which are
easy to read and add up exactly, so that rounding never makes or breaks a tie. Where a tie would
leave the answer open, use `rng.normal` instead.
"""

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from reference_impl.inputs import Array


def numbers(rng: Generator, *shape: int) -> Array:
    """From -4 to 4."""
    return rng.integers(-16, 17, shape) / 4


def positive(rng: Generator, *shape: int) -> Array:
    """From 0.25 to 6."""
    return rng.integers(1, 25, shape) / 4


def points(rng: Generator, n: int) -> Array:
    return numbers(rng, n, 3)


def distances(rng: Generator, n: int) -> Array:
    """The n x n Manhattan distances between points of a plane."""
    X = numbers(rng, n, 2)
    return cdist(X, X, "cityblock")


def labels(rng: Generator, n: int, k: int) -> Array:
    """n labels that use each of 0 to k - 1."""
    return rng.permutation(np.concatenate([np.arange(k), rng.integers(k, size=n - k)]))


def memberships(rng: Generator, n: int, k: int) -> Array:
    """Rows of sixteenths above 0 that add up to 1."""
    return (1 + rng.multinomial(16 - k, np.full(k, 1 / k), n)) / 16


def fuzzifier(rng: Generator) -> float:
    return int(rng.integers(5, 15)) / 4
