"""k-means, by Lloyd's algorithm."""

import numpy as np

from reference_impl.algorithms.geometry import (
    cluster_means,
    cluster_sizes,
    nearest_center,
    within_sum_of_squares,
)
from reference_impl.algorithms.kmeans.starts import choose_centers
from reference_impl.inputs import Array, Centers, ClusterCount, Count, Points, Seed, Start, checked
from reference_impl.trace import Step, Steps, traced


@traced(minimize="objective")
def kmeans(
    X: Points,
    k: ClusterCount,
    *,
    init: Start = "k-means++",
    max_iter: Count = 300,
    seed: Seed = None,
) -> Steps:
    """Assign each point to its nearest centre, move each centre to its mean, and repeat.

    Parameters
        X         n x d points.
        k         The number of clusters.
        init      "k-means++", "forgy", "random-partition", k x d centres, or n labels. Or
                  "greedy-k-means++", scikit-learn's start, which tries several candidates for each
                  centre and does better when k is large.
        max_iter  The most updates to make.
        seed      An integer or a NumPy generator, for the start.
        restarts  How many starts to try: 10, or 1 if centres or labels are given. The run that
                  ends with the lowest objective is returned.

    Result
        labels     Each point's cluster, from 0.
        centers    k x d: the clusters' means.
        objective  J, the sum of squared distances from the points to their centres.

    Phases: start, assign, update, and refill when a cluster has lost all its points.
    Cost: O(nkd) for each iteration. It finds a local minimum of J, not always the lowest.
    Reference: Lloyd (1982), Least squares quantization in PCM.
    """
    centers = yield from choose_centers(X, k, init, seed)
    labels = nearest_center(X, centers)
    yield Step("assign", labels=labels, objective=within_sum_of_squares(X, labels, centers))
    for _ in range(max_iter):
        while has_empty_cluster(labels, k):
            labels, centers = refill_empty_cluster(X, labels, centers)
            J = within_sum_of_squares(X, labels, centers)
            yield Step("refill", labels=labels, centers=centers, objective=J)
        centers = cluster_means(X, labels, k)
        yield Step("update", centers=centers, objective=within_sum_of_squares(X, labels, centers))
        previous, labels = labels, nearest_center(X, centers)
        yield Step("assign", labels=labels, objective=within_sum_of_squares(X, labels, centers))
        if np.array_equal(labels, previous):
            return True
    return False


def has_empty_cluster(labels: Array, k: int) -> bool:
    return not cluster_sizes(labels, k).all()


def refill_empty_cluster(X: Array, labels: Array, centers: Array) -> tuple[Array, Array]:
    """Move the first empty cluster's centre onto the point that is farthest from its own centre."""
    sizes = cluster_sizes(labels, len(centers))
    d2 = ((X - centers[labels]) ** 2).sum(axis=1)
    can_leave = sizes[labels] > 1  # taking a cluster's only point would empty it in turn
    farthest, empty = np.argmax(d2 * can_leave), np.argmin(sizes)
    labels, centers = labels.copy(), centers.astype(float)
    labels[farthest], centers[empty] = empty, X[farthest]
    return labels, centers


@checked
def place_points(X: Points, centers: Centers) -> Array:
    """Label new points by their nearest centre. They must be in the same units as the centres."""
    return nearest_center(X, centers)
