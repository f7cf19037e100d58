"""Spherical k-means: k-means on directions, for word counts and embeddings."""

import numpy as np

from reference_impl.algorithms.kmeans.directions import unit_rows
from reference_impl.algorithms.kmeans.lloyd import has_empty_cluster, refill_empty_cluster
from reference_impl.algorithms.kmeans.starts import choose_centers
from reference_impl.algorithms.kmeans.validation import DirectionCount, Directions, DirectionStart
from reference_impl.inputs import Array, Count, Seed
from reference_impl.trace import Step, Steps, traced


@traced(minimize="objective")
def spherical_kmeans(
    X: Directions,
    k: DirectionCount,
    *,
    init: DirectionStart = "k-means++",
    max_iter: Count = 300,
    seed: Seed = None,
) -> Steps:
    """Assign each row to the centre at the smallest angle, turn each centre to its rows, repeat.

    Parameters
        X         n x d rows, of which only the directions count. None may be all zeros.
        k         The number of clusters.
        init      "k-means++", "greedy-k-means++" or "forgy", each on the rows scaled to length 1,
                  or k x d centres.
        max_iter  The most updates to make.
        seed      An integer or a NumPy generator, for the start.
        restarts  How many starts to try: 10, or 1 if centres are given.

    Result
        labels     Each row's cluster, from 0.
        centers    k x d, each of length 1.
        objective  J, the sum of 1 − cosine from the rows to their centres. The paper maximises
                   the sum of the cosines, which is n − J.

    Phases: start, assign, update, and refill when a cluster has lost all its rows.
    Cost: O(nkd) for each iteration. Ours needs X dense, where a text library keeps it sparse.
    Reference: Dhillon and Modha (2001), Concept decompositions for large sparse text data using
        clustering.
    """
    U = unit_rows(X)
    centers = yield from choose_centers(U, k, init, seed)
    labels = most_similar_center(U, centers)
    yield Step("assign", labels=labels, objective=cosine_cost(U, labels, centers))
    for _ in range(max_iter):
        while has_empty_cluster(labels, k):
            labels, centers = refill_empty_cluster(U, labels, centers)
            J = cosine_cost(U, labels, centers)
            yield Step("refill", labels=labels, centers=centers, objective=J)
        centers = mean_directions(U, labels, centers)
        yield Step("update", centers=centers, objective=cosine_cost(U, labels, centers))
        previous, labels = labels, most_similar_center(U, centers)
        yield Step("assign", labels=labels, objective=cosine_cost(U, labels, centers))
        if np.array_equal(labels, previous):
            return True
    return False


def most_similar_center(U: Array, centers: Array) -> Array:
    """c(i) = argmax over c of u_i · μ_c. A tie goes to the lowest number."""
    cosines = U @ centers.T
    return cosines.round(13).argmax(axis=1)  # word counts often tie, and rounding must not decide


def mean_directions(U: Array, labels: Array, centers: Array) -> Array:
    """μ_c = s_c / ‖s_c‖, where s_c = Σ u_i over the rows of cluster c."""
    sums = np.array([U[labels == c].sum(axis=0) for c in range(len(centers))])
    cancelled = ~sums.any(axis=1)  # then every direction is as good, and the centre stays
    sums[cancelled] = centers[cancelled]
    return unit_rows(sums)


def cosine_cost(U: Array, labels: Array, centers: Array) -> float:
    """J = Σ_i (1 − u_i · μ_c(i))."""
    cosines = (U @ centers.T)[np.arange(len(U)), labels]
    return float((1 - cosines).clip(min=0).sum())
