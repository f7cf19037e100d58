"""Clustering by running the maximal density estimator from many starts."""

import numpy as np

from reference_impl.algorithms.geometry import squared_distances
from reference_impl.algorithms.robust.ellipsoids import chi2_quantile
from reference_impl.algorithms.robust.mde_estimator import MIN_WEIGHT, mde
from reference_impl.algorithms.robust.weighing import distances_to
from reference_impl.inputs import Array, Count, NonNegative, Points, Positive, Seed
from reference_impl.trace import Step, Steps, drain, traced


@traced(summary=("labels", "centers", "scales"))
def mde_clustering(
    X: Points,
    *,
    n_starts: Count = 50,
    scale: Positive | None = None,
    min_weight: NonNegative = MIN_WEIGHT,
    tol: NonNegative = 1e-5,
    seed: Seed = None,
) -> Steps:
    """Run MDE from many points, and keep the densest ends that do not lie within one another.

    Parameters
        X         n x d points.
        n_starts  How many different rows to start from, or all of them if there are fewer.
        scale, min_weight, tol, seed  As for `mde`.

    Result
        labels   Each point's cluster, densest first, or -1 outside every cluster's circle. A circle
                 holds 97.5% of a Gaussian: in two columns its radius is 2.72σ.
        centers  k x d, where k may be 0.
        scales   Each cluster's σ.
        starts, ends, end_scales, log_densities  Where each run began, and how it ended.

    Phases: start, climb, discard, keep for each cluster, and label.
    Cost: that of n_starts runs of `mde`. Pure noise comes out as one cluster as wide as the data.
    Reference: Nasraoui and Krishnapuram (1996) for the estimator. This way to cluster is ours.
    """
    starts = X[np.random.default_rng(seed).permutation(len(X))[:n_starts]]
    yield Step("start", starts=starts)
    runs = [
        drain(mde.steps(X, init=x, scale=scale, min_weight=min_weight, tol=tol)) for x in starts
    ]
    ends = np.array([run.center for run in runs])
    sigmas = np.array([run.scale for run in runs])
    densities = np.array([run.log_density for run in runs])
    yield Step("climb", ends=ends, end_scales=sigmas, log_densities=densities)
    waiting, kept = np.isfinite(densities), []  # the rest collapsed, or weigh too little
    yield Step("discard", waiting=waiting, centers=ends[:0], scales=sigmas[:0])
    reach = np.sqrt(chi2_quantile(X.shape[1]))
    while waiting.any():
        best = np.argmax(np.where(waiting, densities, -np.inf))
        kept.append(best)
        apart = distances_to(ends, ends[best]) > reach * np.maximum(sigmas, sigmas[best])
        waiting = waiting & apart
        yield Step("keep", waiting=waiting, centers=ends[kept], scales=sigmas[kept])
    yield Step("label", labels=nearest_circle(X, ends[kept], reach * sigmas[kept]))


def nearest_circle(X: Array, centers: Array, radii: Array) -> Array:
    """The circle that each point is deepest inside, for its size, or -1 if it is in none."""
    depths = squared_distances(X, centers) / radii**2
    return np.column_stack([np.ones(len(X)), depths]).argmin(axis=1) - 1
