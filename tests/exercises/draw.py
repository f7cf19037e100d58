"""Random inputs for second opinions."""

import numpy as np
from scipy.spatial.distance import cdist


def size(rng, least=1, most=9):
    return int(rng.integers(least, most + 1))


def reals(rng, *shape):
    """Numbers of either sign that never tie, in some unit between 0.1 and 100."""
    return rng.normal(size=shape) * 10 ** rng.uniform(-1, 2)


def numbers(rng, *shape):
    """As `reals`, or half of the time small whole numbers, which tie and repeat."""
    return reals(rng, *shape) if rng.random() < 0.5 else rng.integers(-4, 5, shape) * 1.0


def positive(rng, *shape):
    return 10 ** rng.uniform(-1.5, 1.5, shape)


def points(rng, n, values=numbers):
    """n points with one to four columns."""
    return values(rng, n, size(rng, 1, 4))


def distances(rng, n, values=numbers):
    X = points(rng, n, values)
    return cdist(X, X)


def labels(rng, n, k):
    """n labels that use each of 0 to k - 1."""
    return rng.permutation(np.r_[:k, rng.integers(k, size=n - k)])


def memberships(rng, n, k):
    return rng.dirichlet(np.ones(k), n)


def fuzzifier(rng):
    return rng.uniform(1.2, 4)
