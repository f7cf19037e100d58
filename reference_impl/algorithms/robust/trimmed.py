"""Trimmed k-means."""

from typing import Annotated

import numpy as np

from reference_impl.algorithms.geometry import nearest_center
from reference_impl.algorithms.kmeans.starts import choose_centers
from reference_impl.algorithms.robust.subsets import points_kept, smallest
from reference_impl.algorithms.robust.validation import keeps_enough
from reference_impl.inputs import Array, ClusterCount, Count, Points, Seed, Start, number
from reference_impl.trace import Step, Steps, traced


@traced(minimize="objective", check=keeps_enough)
def trimmed_kmeans(
    X: Points,
    k: ClusterCount,
    *,
    trim: Annotated[float, number(at_least=0, below=1)] = 0.1,
    init: Start = "forgy",
    max_iter: Count = 300,
    seed: Seed = None,
) -> Steps:
    """Assign, set aside the points farthest from their centres, average the rest, and repeat.

    Parameters
        X, k, init, max_iter, seed, restarts  As for `kmeans`. The default start is "forgy",
              because "k-means++" seeks out far points.
        trim  The share of the points to set aside, rounded down. It should cover the outliers.
              The default is our choice.

    Result
        labels     Each point's cluster, from 0, or -1 if it is trimmed.
        centers    k x d: the means of the kept points. A centre with none stays where it is.
        objective  J, the sum of squared distances from the kept points to their centres.

    Phases: start, then assign, trim and update in turn.
    Cost: O(nkd) for each iteration. It finds a local minimum of J, not always the lowest.
    Reference: Cuesta-Albertos, Gordaliza and Matrán (1997), Trimmed k-means, as we recall it.
    """
    h, labels = points_kept(len(X), trim), np.full(len(X), -1)
    centers = yield from choose_centers(X, k, init, seed)
    for updates in range(max_iter + 1):
        nearest = nearest_center(X, centers)
        yield Step("assign", labels=nearest)
        d2 = ((X - centers[nearest]) ** 2).sum(axis=1)
        kept = smallest(d2, h)
        previous, labels = labels, np.where(kept, nearest, -1)
        yield Step("trim", labels=labels, objective=d2[kept].sum())
        if np.array_equal(labels, previous):
            return True
        if updates < max_iter:
            centers = kept_means(X[kept], labels[kept], centers)
            J = ((X[kept] - centers[labels[kept]]) ** 2).sum()
            yield Step("update", centers=centers, objective=J)
    return False


def kept_means(X: Array, labels: Array, centers: Array) -> Array:
    """μ_c = the mean of cluster c's kept points. A centre with none stays where it is."""
    centers = centers.copy()
    for c in np.unique(labels):
        centers[c] = X[labels == c].mean(axis=0)
    return centers
