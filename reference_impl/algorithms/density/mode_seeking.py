"""Mean shift: a climber starts on every point, and walks up the density to a peak."""

from typing import Literal

import numpy as np

from reference_impl.algorithms.density.validation import Bandwidth
from reference_impl.algorithms.geometry import distances_between, nearest_center, weighted_means
from reference_impl.algorithms.stopping import little_is_left
from reference_impl.inputs import Array, Count, Points, Positive
from reference_impl.trace import Step, Steps, traced


@traced(max_points=5_000, summary=("labels",))
def mean_shift(
    X: Points,
    bandwidth: Bandwidth,
    kernel: Literal["gaussian", "flat"] = "gaussian",
    *,
    tol: Positive = 1e-3,
    max_iter: Count = 1000,
) -> Steps:
    """Move each climber to the weighted mean of the points round it, until all stand on peaks.

    Parameters
        X          n x d points, at most 5,000.
        bandwidth  h, the width of the hill on each point, in the units of the data.
        kernel     "gaussian", or "flat", which weighs the points within h alike and the rest not
                   at all. scikit-learn has only the flat one.
        tol        Stop when the moves still to come add up to this share of h.
        max_iter   The most rounds of moves to make.

    Result
        labels   The peak that each point's climber reached. scikit-learn gives the peak nearest to
                 the point itself, so the two can differ on the slopes.
        centers  The peaks, from the greatest total weight to the least.
        places   n x d: where each climber stands.

    Phases: start, shift for each round, then merge. A climber that starts exactly on the floor of
        a valley stays there; unlike the paper, we do not nudge it to test for that.
    Cost: O(n²d) for each round, and n x n memory.
    Reference: Fukunaga and Hostetler (1975); Comaniciu and Meer (2002), Mean shift: a robust
        approach toward feature space analysis.
    """
    places, longest, settled = X, 0.0, False
    yield Step("start", places=places)
    for _ in range(max_iter):
        before, places = places, shift(X, places, bandwidth, kernel)
        yield Step("shift", places=places)
        earlier, longest = longest, np.linalg.norm(places - before, axis=1).max()
        if settled := little_is_left(longest, earlier, tol * bandwidth):
            break
    centers = distinct_peaks(X, places, bandwidth, kernel)
    yield Step("merge", centers=centers, labels=nearest_center(places, centers))
    return settled


def kernel_weights(X: Array, places: Array, bandwidth: float, kernel: str) -> Array:
    """w_i = exp(−d²_i / 2h²), or if flat, 1 for d_i ≤ h and 0 beyond. A column for each place."""
    d = distances_between(X, places)
    if kernel == "flat":
        return np.where(d <= bandwidth, 1.0, 0.0)
    return np.exp(-0.5 * (d / bandwidth) ** 2)


def shift(X: Array, places: Array, bandwidth: float, kernel: str) -> Array:
    """y ← Σ w_i x_i / Σ w_i, for each climber y. The points x_i never move."""
    return weighted_means(X, kernel_weights(X, places, bandwidth, kernel), otherwise=places)


def distinct_peaks(X: Array, places: Array, bandwidth: float, kernel: str) -> Array:
    """Keep the place with the greatest Σ w_i, drop all within h of it, and repeat."""
    totals = kernel_weights(X, places, bandwidth, kernel).sum(axis=0)
    # A tie is settled by the coordinates, so that the order of the rows does not matter.
    ranked = sorted(zip(totals, places.tolist(), strict=True), reverse=True)
    ends, peaks = np.array([place for _, place in ranked]), []
    while len(ends):
        peaks.append(ends[0].copy())
        ends = ends[np.linalg.norm(ends - ends[0], axis=1) > bandwidth]
    return np.array(peaks)
