"""Mini-batch k-means."""

import numpy as np

from reference_impl.algorithms.geometry import (
    cluster_sizes,
    nearest_center,
    spread,
    within_sum_of_squares,
)
from reference_impl.algorithms.kmeans.starts import choose_centers
from reference_impl.inputs import Array, ClusterCount, Count, NonNegative, Points, Seed, Start
from reference_impl.trace import Step, Steps, traced

PATIENCE = 10


@traced(minimize="objective")
def minibatch_kmeans(
    X: Points,
    k: ClusterCount,
    *,
    batch_size: Count = 1024,
    init: Start = "k-means++",
    max_iter: Count = 300,
    tol: NonNegative = 0.01,
    seed: Seed = None,
) -> Steps:
    """Assign one random batch at a time, and keep each centre at the mean of all it has been given.

    Parameters
        X, k, init, seed, restarts  As for `kmeans`.
        batch_size  How many points to draw, with replacement, for each batch.
        max_iter    The most batches to draw.
        tol         Stop once ten batches together have moved no centre by this share of the
                    data's spread. 0 draws all max_iter batches.

    Result
        labels, centers, objective  As for `kmeans`, from one last pass over all the points.
        counts      How many points each centre has been given, repeats included.

    Phases: start, then batch and update in turn, then one assign.
    Cost: O(batch_size k d) for each batch, whatever n is, and O(nkd) at each end.
    Reference: Sculley (2010), Web-scale k-means clustering. The stopping rule is ours.
    """
    rng, still = np.random.default_rng(seed), tol * spread(X)
    centers = yield from choose_centers(X, k, init, rng)
    counts, trail = np.zeros(k, dtype=int), [centers]
    while len(trail) <= max_iter and not has_settled(trail, still):
        batch = rng.integers(len(X), size=batch_size)
        batch_labels = nearest_center(X[batch], centers)
        yield Step("batch", batch=batch, batch_labels=batch_labels)
        counts = counts + cluster_sizes(batch_labels, k)
        centers = move_towards_batch(centers, X[batch], batch_labels, counts)
        trail.append(centers)
        yield Step("update", centers=centers, counts=counts)
    labels = nearest_center(X, centers)
    yield Step("assign", labels=labels, objective=within_sum_of_squares(X, labels, centers))
    return has_settled(trail, still)


def move_towards_batch(centers: Array, points: Array, labels: Array, counts: Array) -> Array:
    """μ + (m / v)(x̄ − μ), for each centre whose m newcomers, with mean x̄, raise its count to v."""
    centers = centers.astype(float)
    for c in np.unique(labels):
        newcomers = points[labels == c]
        m, v = len(newcomers), counts[c]
        centers[c] += m / v * (newcomers.mean(axis=0) - centers[c])
    return centers


def has_settled(trail: list[Array], still: float) -> bool:
    """Whether every centre is within `still` of where it was PATIENCE batches ago."""
    if len(trail) <= PATIENCE:
        return False
    return bool(np.linalg.norm(trail[-1] - trail[-1 - PATIENCE], axis=1).max() < still)
