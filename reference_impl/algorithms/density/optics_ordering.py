"""OPTICS: one walk through the points, from which DBSCAN's clusters can be read at any radius."""

import numpy as np

from reference_impl.algorithms.density.neighborhoods import core_distances
from reference_impl.algorithms.geometry import distances_from
from reference_impl.inputs import Array, GroupCount, Metric, PointsOrDistances, Positive
from reference_impl.trace import Step, Steps, traced


@traced(max_points=20_000)
def optics(
    X: PointsOrDistances,
    min_samples: GroupCount = 5,
    eps: Positive | None = None,
    *,
    metric: Metric = "euclidean",
) -> Steps:
    """Always visit the waiting point that is easiest to reach, and note how hard that was.

    Parameters
        X            n x d points, or their n x n distances. At most 20,000.
        min_samples  How many points a core point has within reach, counting itself.
        eps          The height at which to cut the plot. It does not change the walk. Without it
                     there are no labels.
        metric       "euclidean", "manhattan", "cosine" or "precomputed".

    Result
        ordering        The rows, in the order of their visits. A tie goes to the first row.
        reachability    By row: the best offer that each point had when it was visited. The first
                        has none, and gets infinity. `reachability[ordering]` is the plot.
        core_distances  κ, the least radius at which each point is core.
        labels          The cut at eps, with -1 for noise. The core points are grouped as by
                        `dbscan`, but a few of its border points may be noise here.

    Phases: measure, visit for each point, then cut if eps is given.
    Cost: O(n²d) time. Unlike the paper, we set no largest radius to speed up the search, and do
        not pick valleys by the steepness of their walls.
    Reference: Ankerst, Breunig, Kriegel and Sander (1999), OPTICS: ordering points to identify the
        clustering structure.
    """
    kappa = core_distances(X, min_samples, metric)
    reach, ordering = np.full(len(X), np.inf), np.zeros(0, dtype=int)
    yield Step("measure", core_distances=kappa, reachability=reach, ordering=ordering)
    waiting = np.arange(len(X))
    while len(waiting):
        i = waiting[reach[waiting].argmin()]
        ordering, waiting = np.append(ordering, i), waiting[waiting != i]
        reach[waiting] = np.minimum(reach, offers_from(X, i, kappa, metric))[waiting]
        yield Step("visit", point=i, reachability=reach, ordering=ordering)
    if eps is not None:
        yield Step("cut", labels=cut_plot(ordering, reach, kappa, eps))


def offers_from(X: Array, i: int, kappa: Array, metric: str) -> Array:
    """max(κ_i, d_ij): the least radius at which i is core and has j in its disc, for every j."""
    return np.maximum(kappa[i], distances_from(X, np.array([i]), metric)[0])


def cut_plot(ordering: Array, reach: Array, kappa: Array, eps: float) -> Array:
    """r_i ≤ ε joins the current cluster. A taller bar begins a new one if κ_i ≤ ε, or is noise."""
    labels, c = np.full(len(ordering), -1), -1
    for i in ordering:
        if reach[i] <= eps:
            labels[i] = c
        elif kappa[i] <= eps:
            c += 1
            labels[i] = c
    return labels
