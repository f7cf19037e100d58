"""Least biased fuzzy clustering."""

from typing import Annotated

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from reference_impl.algorithms.fuzzy.alternation import moves
from reference_impl.algorithms.fuzzy.validation import Scale
from reference_impl.algorithms.geometry import cluster_means, spread, weighted_means
from reference_impl.algorithms.stopping import little_is_left
from reference_impl.inputs import Array, Count, NonNegative, Points, number
from reference_impl.trace import Step, Steps, traced


@traced(max_points=2000, summary=("labels", "centers"))
def least_biased(
    X: Points,
    *,
    beta: Scale | None = None,
    min_share: Annotated[float, number(at_least=0, at_most=1)] = 0.1,
    max_iter: Count = 300,
    tol: NonNegative = 1e-5,
) -> Steps:
    """Start a centre on every point, let each drift to its own weighted mean, and count the ends.

    Parameters
        X          n x d points, at most 2,000.
        beta       The resolution: a point's say falls by a factor e with each 1 / beta of
                   Manhattan distance. The default, 5 over the data's spread, is a first guess.
        min_share  An end point is a cluster if at least this share of the centres stop there.
        max_iter   The most moves to make.
        tol        A centre stops once the way still to go, judged by how fast its moves are
                   shrinking, is below this share of the data's spread.

    Result
        positions    n x d: where the centre that started on each point is now.
        ends         The distinct places at which centres stopped.
        centers      The ends that are clusters. There may be none.
        labels       The cluster at which each point's own centre stopped, or -1.
        memberships  n x k. Each column, not each row, sums to 1.
        beta         The resolution that was used.

    Phases: start, move, merge, label.
    Cost: O(n²d) time for each iteration, and O(n²) memory.
    Reference: Beni and Liu (1994), A least biased fuzzy clustering method. The start, the merging,
        min_share and the default beta are our choice.
    """
    beta = beta or 5 / (spread(X) or 1)
    still, moved = tol * spread(X), np.zeros(len(X))
    positions, moving = X.copy(), np.full(len(X), True)
    yield Step("start", positions=positions, beta=beta)
    for _ in range(max_iter):
        previous = positions.copy()
        u = entropy_memberships(X, positions[moving], beta)
        positions[moving] = weighted_means(X, u)
        earlier, moved = moved, moves(previous, positions)
        moving = ~little_is_left(moved, earlier, still) | (tol == 0)
        yield Step("move", rule=entropy_memberships, positions=positions, moving=moving)
        if not moving.any():
            break
    groups = merge_close(positions, 0.01 * spread(X))
    ends = cluster_means(positions, groups, groups.max() + 1)
    yield Step("merge", ends=ends, groups=groups)
    popular = np.bincount(groups) / len(X) >= min_share
    labels = np.where(popular, np.cumsum(popular) - 1, -1)[groups]  # number the popular ends
    u = entropy_memberships(X, ends[popular], beta)
    yield Step("label", centers=ends[popular], labels=labels, memberships=u)
    return not moving.any()


def entropy_memberships(X: Array, centers: Array, beta: float) -> Array:
    """u_ic = exp(−β L_ic) / Σ_j exp(−β L_jc), where L is the Manhattan distance."""
    L = cdist(X, centers, "cityblock")
    weights = np.exp(-beta * (L - L.min(axis=0)))  # the least L cancels, and prevents 0 / 0
    return weights / weights.sum(axis=0)


def merge_close(positions: Array, reach: float) -> Array:
    """Number the groups of positions that are linked by gaps of at most `reach`."""
    return connected_components(cdist(positions, positions) <= reach, directed=False)[1]
