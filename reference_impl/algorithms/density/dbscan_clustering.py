"""DBSCAN: the search of a threshold graph, which only crowded points may carry on."""

import numpy as np

from reference_impl.algorithms.density.neighborhoods import Neighborhoods, steps_if_slow
from reference_impl.inputs import Count, Metric, PointsOrDistances, Positive
from reference_impl.trace import Step, Steps, traced


@traced(expected_steps=steps_if_slow)
def dbscan(
    X: PointsOrDistances, eps: Positive, min_samples: Count = 5, *, metric: Metric = "euclidean"
) -> Steps:
    """Grow each cluster from core point to core point, and call what is never reached noise.

    Parameters
        X            n x d points, or their n x n distances.
        eps          The radius of a neighbourhood. A point at exactly this distance is inside.
                     `k_distances` helps to choose it.
        min_samples  How many points a core point has within eps, counting itself.
        metric       "euclidean", "manhattan", "cosine" or "precomputed".

    Result
        labels  Each point's cluster, or -1 for noise. Clusters are numbered in the order of their
                first core points, and a border point within reach of two joins the earlier.
        core    A mask of the core points. The other labelled points are border points.
        counts  How many points each has within eps, counting itself.

    Phases: count, then visit for each point reached and complete for each cluster, then noise.
    Cost: O(n log n + pairs within eps) in a few dimensions, and O(n²d) at worst. Past five million
        pairs they are measured when needed and not stored, so memory stays O(n).
    Reference: Ester, Kriegel, Sander and Xu (1996), A density-based algorithm for discovering
        clusters in large spatial databases with noise.
    """
    neighbors = Neighborhoods(X, eps, metric)
    core = neighbors.counts >= min_samples  # N_i ≥ m
    labels, c = np.full(len(X), -1), 0
    yield Step("count", counts=neighbors.counts, core=core, labels=labels)
    for first in np.flatnonzero(core).tolist():
        if labels[first] != -1:
            continue
        labels[first], stack = c, [first]
        while stack:
            i = stack.pop()
            if core[i]:  # a border point belongs to the cluster, but does not extend it
                found = neighbors.unlabeled(i, labels)
                labels[found] = c
                stack.extend(found.tolist())
            yield Step("visit", point=i, stack=stack, labels=labels)
        yield Step("complete", cluster=c)
        c += 1
    yield Step("noise", noise=np.count_nonzero(labels == -1))
