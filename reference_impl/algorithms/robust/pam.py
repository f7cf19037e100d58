"""k-medoids, by Partitioning Around Medoids."""

from typing import Annotated

import numpy as np

from reference_impl.algorithms.geometry import distances_from, squared_distances
from reference_impl.algorithms.robust.subsets import first_lowest, is_lower
from reference_impl.inputs import Array, ClusterCount, Count, Metric, PointsOrDistances, start
from reference_impl.trace import Step, Steps, traced


@traced(max_points=5000, summary=("labels", "medoids", "objective"))
def kmedoids(
    X: PointsOrDistances,
    k: ClusterCount,
    *,
    metric: Metric = "euclidean",
    init: Annotated[str | Array, start("build")] = "build",
    max_iter: Count = 300,
) -> Steps:
    """Choose k of the points as centres, then make the best exchange until none helps.

    Parameters
        X         n x d points, or an n x n matrix of distances. n is at most 5,000.
        k         The number of clusters.
        metric    "euclidean", "manhattan", "cosine", or "precomputed" for any other distance.
        init      "build"; k rows such as X[[3, 7]], each standing for the row nearest to it; or
                  n labels, each group starting from its own medoid.
        max_iter  The most swaps to make.

    Result
        labels     Each point's cluster, from 0.
        medoids    The row number of each cluster's medoid.
        objective  J, the sum of the distances, not squared, from the points to their medoids.
        gains      k x n: how far J would fall if medoid c gave way to point i.

    Phases: build for each medoid (or one start), then score and swap in turn.
    Cost: O(n²) memory, and O(kn²) time for each swap. It finds a local minimum of J.
    Reference: Kaufman and Rousseeuw (1990), Finding Groups in Data.
    """
    D = distances_from(X, metric=metric)
    if isinstance(init, str):
        medoids = yield from build(D, k)
    else:
        medoids = yield from given_medoids(X, D, k, init)
    for swaps in range(max_iter + 1):
        J = total_distance(D, medoids)
        after = totals_after_swaps(D, medoids)  # J for each medoid c and newcomer i
        yield Step("score", gains=J - after)
        c, newcomer = np.unravel_index(first_lowest(after), after.shape)
        if not is_lower(after[c, newcomer], J):
            return True
        if swaps < max_iter:
            medoids[c] = newcomer
            labels = nearest_medoid(D, medoids)
            yield Step("swap", medoids=medoids, labels=labels, objective=after[c, newcomer])
    return False


def build(D: Array, k: int) -> Steps:
    """Add medoids one at a time, each the point that leaves the least total distance."""
    medoids = np.empty(0, dtype=int)
    while len(medoids) < k:
        totals = totals_with_one_more(D, medoids)
        totals[medoids] = np.inf
        medoids = np.append(medoids, first_lowest(totals))
        labels, J = nearest_medoid(D, medoids), total_distance(D, medoids)
        yield Step("build", medoids=medoids, labels=labels, objective=J)
    return medoids


def given_medoids(X: Array, D: Array, k: int, init: Array) -> Steps:
    """Start from the rows nearest to the given centres, or from the given groups' medoids."""
    if init.ndim == 2:
        costs = squared_distances(X, init).T
    else:
        costs = np.array([np.where(init == c, (init == c) @ D, np.inf) for c in range(k)])
    medoids = np.empty(k, dtype=int)
    for c in range(k):
        medoids[c] = first_lowest(costs[c])
        costs[:, medoids[c]] = np.inf
    labels, J = nearest_medoid(D, medoids), total_distance(D, medoids)
    yield Step("start", medoids=medoids, labels=labels, objective=J)
    return medoids


def total_distance(D: Array, medoids: Array) -> float:
    """J = Σ_i min_c d_ic: the sum of the distances from the points to their nearest medoids."""
    return float(D[medoids].min(axis=0).sum())


def nearest_medoid(D: Array, medoids: Array) -> Array:
    """A tie goes to the lowest cluster, but a medoid always belongs to its own."""
    labels = D[medoids].argmin(axis=0)
    labels[medoids] = np.arange(len(medoids))
    return labels


def totals_with_one_more(D: Array, medoids: Array) -> Array:
    """For each newcomer, J = Σ_i min(distance to the newcomer, distance to the nearest medoid)."""
    nearest = D[medoids].min(axis=0, initial=np.inf)
    return np.array([np.minimum(to_newcomer, nearest).sum() for to_newcomer in D])


def totals_after_swaps(D: Array, medoids: Array) -> Array:
    """J if medoid c leaves and point i joins: a k x n table."""
    return np.array([totals_with_one_more(D, np.delete(medoids, c)) for c in range(len(medoids))])
