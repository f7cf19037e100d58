"""The geometric median, by Weiszfeld's algorithm."""

import numpy as np

from reference_impl.algorithms.robust.weighing import distances_to, weighted_mean
from reference_impl.inputs import Array, Count, NonNegative, Points
from reference_impl.trace import Step, Steps, traced


@traced
def geometric_median(X: Points, *, max_iter: Count = 1000, tol: NonNegative = 1e-6) -> Steps:
    """Weigh each point by one over its distance, move to the weighted mean, and repeat.

    Parameters
        X         n x d points.
        max_iter  The most moves to make.
        tol       Each point pulls on the centre with strength 1. Stop when the net pull is below
                  tol times n. 0 makes all max_iter moves.

    Result
        center     The point with the least total distance to the data.
        weights    One over each point's distance, or 0 for a point that the centre sits on.
        objective  J, the sum of the distances.

    Phases: start, then reweigh and move in turn, and land if the answer is a data point.
    Cost: O(nd) for each iteration. J is convex, so the start does not matter.
    Reference: Weiszfeld (1937). The move off a data point follows Vardi and Zhang (2000), as we
        recall it. The stopping rule and the landing are ours.
    """
    center = X.mean(axis=0)
    yield Step("start", center=center, objective=distances_to(X, center).sum())
    w = inverse_distances(X, center)
    yield Step("reweigh", weights=w)
    for _ in range(max_iter):
        previous, center = center, safe_weighted_mean(X, w, center)
        yield Step("move", center=center, objective=distances_to(X, center).sum())
        w = inverse_distances(X, center)
        yield Step("reweigh", weights=w)
        if net_pull(X, center) < tol * len(X) or (tol and np.array_equal(center, previous)):
            return True
        nearest = X[np.argmin(distances_to(X, center))]
        if net_pull(X, nearest) < tol * len(X):  # moves would only creep towards this point
            w, J = inverse_distances(X, nearest), distances_to(X, nearest).sum()
            yield Step("land", center=nearest, weights=w, objective=J)
            return True
    return False


def inverse_distances(X: Array, center: Array) -> Array:
    """w_i = 1 / ‖x_i - μ‖, or 0 for a point that is within rounding error of the centre."""
    distances = distances_to(X, center)
    apart = distances > 1e-12 * np.median(distances) + np.spacing(np.abs(center).max())
    return np.divide(1, distances, out=np.zeros(len(X)), where=apart)


def net_pull(X: Array, center: Array) -> float:
    """The length of the sum of the unit pulls, less 1 for each point that holds the centre."""
    w = inverse_distances(X, center)
    return max(0.0, float(np.linalg.norm(w @ (X - center)) - np.count_nonzero(w == 0)))


def safe_weighted_mean(X: Array, w: Array, center: Array) -> Array:
    """μ = Σ w_i x_i / Σ w_i, or only part of the way there if the centre sits on data points."""
    pull, holding = net_pull(X, center), np.count_nonzero(w == 0)
    if pull == 0:
        return center
    return center + pull / (pull + holding) * (weighted_mean(X, w) - center)
