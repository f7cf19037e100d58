"""The connected components of a threshold graph."""

import numpy as np

from reference_impl.algorithms.density.neighborhoods import Neighborhoods, steps_if_slow
from reference_impl.inputs import Metric, NonNegative, PointsOrDistances
from reference_impl.trace import Step, Steps, traced


@traced(expected_steps=steps_if_slow)
def threshold_graph(
    X: PointsOrDistances, theta: NonNegative, *, metric: Metric = "euclidean"
) -> Steps:
    """Join points that are within theta of each other, and label each connected piece.

    Parameters
        X       n x d points, or their n x n distances.
        theta   The longest edge. Two points at exactly this distance are joined.
        metric  "euclidean", "manhattan", "cosine" or "precomputed".

    Result
        labels   Each point's component, numbered in the order of their first rows. No point is
                 noise: during the search, -1 means not reached yet.
        parents  The search tree: the point from which each was reached, or -1 for a first point.

    Phases: link, then visit for each point and complete for each component.
    Cost: O(n log n + edges) in a few dimensions, and O(n²d) at worst. Past five million edges they
        are measured when needed and not stored, so memory stays O(n).
    Reference: Hopcroft and Tarjan (1973), Efficient algorithms for graph manipulation. Here a point
        is labelled as it goes on the stack, so that it goes on only once.
    """
    neighbors = Neighborhoods(X, theta, metric)
    labels, parents, c = np.full(len(X), -1), np.full(len(X), -1), 0
    yield Step("link", labels=labels, parents=parents)
    for first in range(len(X)):
        if labels[first] != -1:
            continue
        labels[first], stack = c, [first]
        while stack:
            i = stack.pop()
            found = neighbors.unlabeled(i, labels)
            labels[found], parents[found] = c, i
            stack.extend(found.tolist())
            yield Step("visit", point=i, stack=stack, labels=labels, parents=parents)
        yield Step("complete", cluster=c)
        c += 1
