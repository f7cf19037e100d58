"""Choosing subsets of the points: small ones at random, and the best ones by a score."""

from itertools import combinations
from math import comb

import numpy as np

from reference_impl.algorithms.geometry import in_blocks
from reference_impl.inputs import Array

ALWAYS_SHOWN = 4  # after so many tries, a search shows only those that set a record
FLAT = 1e-9  # a subset is flat if it is this much thinner than it is wide


def choose_subsets(n: int, size: int, count: int, rng: np.random.Generator) -> Array:
    """`count` random subsets of the rows, one a row; or all, shuffled, if there are no more."""
    if comb(n, size) <= count:
        return rng.permutation(np.array(list(combinations(range(n), size))))
    subsets = np.empty((count, size), dtype=np.intp)
    for column, last in enumerate(range(n - size, n)):  # Floyd's sampling, for all rows at once
        drawn = rng.integers(last + 1, size=count)
        taken = (subsets[:, :column] == drawn[:, None]).any(axis=1)
        subsets[:, column] = np.where(taken, last, drawn)
    return subsets


def triangular_root(A: Array) -> Array:
    """The triangular R with RᵀR = AᵀA, for a table or a stack of tables."""
    return np.asarray(np.linalg.qr(A, mode="r"))


def is_flat(corners: Array) -> Array:
    """For each table of points in a stack, whether it lies in fewer dimensions than it has."""
    edges = corners[..., 1:, :] - corners[..., :1, :]
    thickness = np.abs(triangular_root(edges).diagonal(axis1=-2, axis2=-1))
    return (thickness <= FLAT * np.linalg.norm(edges, axis=-2)).any(axis=-1)


def are_flat(X: Array, subsets: Array) -> Array:
    """`is_flat` for each subset of the rows, a few at a time, as each holds about d² numbers."""
    blocks = in_blocks(len(subsets), X.shape[1] ** 2)
    return np.concatenate([is_flat(X[subsets[block]]) for block in blocks])


def solid_subsets(X: Array, count: int, rng: np.random.Generator) -> Array:
    """Subsets of d + 1 rows, less the flat ones, through which nothing can be fitted."""
    subsets = choose_subsets(len(X), X.shape[1] + 1, count, rng)
    return subsets[~are_flat(X, subsets)]


def require_some(subsets: Array) -> Array:
    if not len(subsets):
        raise ValueError(
            "every subset that was tried is singular, as nearly all the points repeat or are "
            "collinear: raise n_subsets, or leave out columns that hardly vary"
        )
    return subsets


def points_kept(n: int, trim: float) -> int:
    """h = n - ⌊trim n⌋. The nudge is for such as 0.29 * 100, which is 28.999... in binary."""
    return n - int(trim * n + 1e-9)


def smallest(values: Array, h: int) -> Array:
    """A mask of the h smallest values. A tie goes to the lowest row."""
    cut = np.sort(values)[h - 1]
    kept = values < cut
    tied = np.flatnonzero(values == cut)
    kept[tied[: h - kept.sum()]] = True
    return kept


def is_lower(score: float, best: float | Array) -> bool | Array:
    """score < best, by more than rounding error, so that every machine breaks a tie alike."""
    return score + 1e-10 * abs(score) < best


def first_lowest(scores: Array) -> int:
    """`argmin`, with near-ties going to the first."""
    return int(np.argmin(is_lower(scores.min(), scores)))
