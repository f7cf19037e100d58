"""The local outlier factor: how much more room a point has than its neighbours have."""

import numpy as np

from reference_impl.algorithms.density.neighborhoods import core_distances
from reference_impl.algorithms.density.validation import NeighborCount
from reference_impl.algorithms.geometry import TIE, distances_from
from reference_impl.inputs import Array, Metric, PointsOrDistances
from reference_impl.trace import Step, Steps, traced


@traced(max_points=20_000, summary=("highest",))
def local_outlier_factor(
    X: PointsOrDistances, n_neighbors: NeighborCount = 20, *, metric: Metric = "euclidean"
) -> Steps:
    """Find each point's spacing, and compare it with the spacings of its neighbours.

    Parameters
        X            n x d points, or their n x n distances. At most 20,000.
        n_neighbors  How many other points each is compared with. All that tie for the last place
                     count, as in the paper; scikit-learn takes exactly this many.
        metric       "euclidean", "manhattan", "cosine" or "precomputed".

    Result
        scores          About 1 for an ordinary point, and more for one with unusual room.
        highest         The highest score.
        spacings        s_i. The paper's local reachability density is 1 / s_i.
        core_distances  κ, each point's distance to its farthest neighbour.

    Phases: measure, spacing for each point, score for each point, then rank.
    Cost: O(n²d), as we measure every pair.
    Reference: Breunig, Kriegel, Ng and Sander (2000), LOF: identifying density-based local
        outliers.
    """
    kappa = core_distances(X, n_neighbors + 1, metric)  # that count includes the point itself
    refuse_piles(kappa, n_neighbors)
    spacings, scores = np.full(len(X), np.nan), np.full(len(X), np.nan)
    yield Step("measure", core_distances=kappa, spacings=spacings, scores=scores)
    for i in range(len(X)):
        near, d = neighbors_of(X, i, kappa, metric)
        spacings[i] = spacing(d, kappa[near])
        yield Step("spacing", point=i, neighbors=near, spacings=spacings)
    for i in range(len(X)):
        near, _ = neighbors_of(X, i, kappa, metric)
        scores[i] = outlier_factor(spacings[i], spacings[near])
        yield Step("score", point=i, neighbors=near, scores=scores)
    yield Step("rank", highest=scores.max())


def neighbors_of(X: Array, i: int, kappa: Array, metric: str) -> tuple[Array, Array]:
    """The rows j ≠ i with d_ij ≤ κ_i, and those distances."""
    d = distances_from(X, np.array([i]), metric)[0]
    near = np.flatnonzero(d <= kappa[i] * TIE)  # rounding must not break a tie
    near = near[near != i]
    return near, d[near]


def spacing(d: Array, their_kappa: Array) -> float:
    """s_i = the mean of max(κ_j, d_ij), over i's neighbours j."""
    return np.maximum(their_kappa, d).mean()


def outlier_factor(own: float, theirs: Array) -> float:
    """LOF_i = the mean of s_i / s_j, over i's neighbours j."""
    return (own / theirs).mean()


def refuse_piles(kappa: Array, n_neighbors: int) -> None:
    """κ_i = 0 would give a spacing of 0, which nothing can be divided by."""
    if not kappa.all():
        raise ValueError(
            f"row {kappa.argmin()} has n_neighbors = {n_neighbors} or more exact duplicates, so "
            "its spacing is 0 and the scores are undefined: drop the duplicate rows, as with "
            "np.unique(X, axis=0), or raise n_neighbors above their number"
        )
