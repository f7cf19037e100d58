"""Distances and means, which nearly every method is built from."""

import numpy as np
from scipy.spatial.distance import cdist

from reference_impl.inputs import Array

SCIPY_METRICS = {"euclidean": "euclidean", "manhattan": "cityblock", "cosine": "cosine"}
TIE = 1 + 1e-9  # two numbers within this factor of each other differ only by rounding


def squared_distances(X: Array, centers: Array) -> Array:
    """d²_ic = ‖x_i − μ_c‖², for every point i and centre c: an n x k array."""
    # The same as ((X[:, None] - centers) ** 2).sum(axis=2), without that n x k x d array.
    return cdist(centers, X, "sqeuclidean").T


def distances_between(A: Array, B: Array, metric: str = "euclidean") -> Array:
    """d_ij from each row of A to each row of B.

    Two ways to add up one distance can differ in the last digit, which is enough to put a point
    on the other side of a threshold. So whatever meets a threshold is measured here.
    """
    D = cdist(A, B, SCIPY_METRICS[metric])
    if metric == "cosine":
        D[D < 1e-15] = 0  # points in one direction differ only by rounding
    return D


def distances_from(X: Array, rows: Array | slice = slice(None), metric: str = "euclidean") -> Array:
    """The distances from the given rows to every row. If precomputed, X holds them already."""
    return X[rows] if metric == "precomputed" else distances_between(X[rows], X, metric)


def spread(X: Array) -> float:
    """The root mean squared distance to the mean. Tolerances and floors are relative to it."""
    return float(np.sqrt(X.var(axis=0).sum()))


def cluster_sizes(labels: Array, k: int) -> Array:
    """n_c: how many points each cluster has."""
    return np.bincount(labels, minlength=k)


def cluster_sums(X: Array, labels: Array, k: int) -> Array:
    """The sum of each cluster's points: a k x d array."""
    # For one column, bincount adds each point's value to the total of its label.
    return np.column_stack([np.bincount(labels, weights=column, minlength=k) for column in X.T])


def cluster_means(X: Array, labels: Array, k: int) -> Array:
    """μ_c = (1 / n_c) Σ x_i, over the points of cluster c. No cluster may be empty."""
    return cluster_sums(X, labels, k) / cluster_sizes(labels, k)[:, None]


def weighted_means(X: Array, weights: Array, otherwise: Array | float = np.nan) -> Array:
    """μ_c = Σ_i w_ic x_i / Σ_i w_ic, for n x k weights. A column of zeros gives `otherwise`."""
    totals = weights.sum(axis=0)[:, None]
    offsets = weights.T @ (X - X[0])  # measured from a point, so that a far origin costs no digits
    return np.where(totals > 0, X[0] + offsets / np.where(totals > 0, totals, 1), otherwise)


def nearest_center(X: Array, centers: Array) -> Array:
    """c(i) = argmin over c of d²_ic. A tie goes to the lowest number."""
    return squared_distances(X, centers).argmin(axis=1)


def within_sum_of_squares(X: Array, labels: Array, centers: Array) -> float:
    """J = Σ_i ‖x_i − μ_c(i)‖²: from each point to the centre of its own cluster."""
    own_center = centers.take(labels, axis=0)  # centers[labels]: a row for each point
    return float(((X - own_center) ** 2).sum())


def in_blocks(count: int, width: int) -> list[slice]:
    """Slices of `count` rows, each so few that `width` numbers a row take about a megabyte."""
    step = max(1, 2**17 // width)
    return [slice(first, first + step) for first in range(0, count, step)]
