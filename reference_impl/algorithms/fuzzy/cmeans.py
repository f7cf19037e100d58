"""Fuzzy c-means."""

import numpy as np

from reference_impl.algorithms.fuzzy.alternation import alternate, label_points
from reference_impl.algorithms.fuzzy.validation import Fuzzifier
from reference_impl.algorithms.kmeans.starts import choose_centers
from reference_impl.inputs import Array, ClusterCount, Count, NonNegative, Points, Seed, Start
from reference_impl.trace import Step, Steps, traced


@traced(minimize="objective")
def fuzzy_cmeans(
    X: Points,
    k: ClusterCount,
    *,
    m: Fuzzifier = 2.0,
    init: Start = "forgy",
    max_iter: Count = 300,
    tol: NonNegative = 1e-6,
    seed: Seed = None,
) -> Steps:
    """Share each point among the clusters, and move each centre to a weighted mean.

    Parameters
        X         n x d points.
        k         The number of clusters.
        m         The fuzzifier, above 1. Near 1 this is k-means; larger values share more.
        init      "forgy", or any other start of `kmeans`.
        max_iter  The most moves to make.
        tol       Stop once the way still to go, judged by how fast the moves are shrinking, is
                  below this share of the data's spread. 0 makes all max_iter moves.
        seed      An integer or a NumPy generator, for the start.
        restarts  How many starts to try: 10, or 1 if centres or labels are given.

    Result
        memberships  n x k: u_ic. Each row sums to 1.
        centers      k x d: means weighted by u^m.
        objective    J = Σ u^m d², as of the latest reweigh.
        labels       Each point's cluster of largest membership.
        coinciding   The pairs of centres that ended in one place, a row each.

    Phases: start, then reweigh and move in turn, then label.
    Cost: O(nkd) for each iteration. It finds a local minimum of J, not always the lowest.
    Reference: Bezdek (1981), Pattern Recognition with Fuzzy Objective Function Algorithms.
    """
    centers = yield from choose_centers(X, k, init, seed)
    fit = yield from alternate(X, centers, fuzzy_rule, m, max_iter, tol)
    return (yield from label_points(X, fit))


def fuzzy_rule(d2: Array, m: float) -> Steps:
    """J = Σ_i Σ_c u_ic^m d²_ic, made least over u. Every point is trusted fully, so w is 1."""
    u = fuzzy_memberships(d2, m)
    J = np.sum(u**m * d2)
    yield Step("reweigh", rule=fuzzy_memberships, memberships=u, objective=J)
    return u, 1.0


def fuzzy_memberships(d2: Array, m: float) -> Array:
    """u_ic = (1 / d²_ic)^(1 / (m − 1)), divided by the sum of the same over point i's row."""
    shares = closeness(d2) ** (1 / (m - 1))
    return shares / shares.sum(axis=1, keepdims=True)


def closeness(d2: Array) -> Array:
    """1 / d²_ic, times the row's least d². That cancels in u, and no power can then overflow."""
    least = d2.min(axis=1, keepdims=True)
    with np.errstate(invalid="ignore"):
        return np.fmin(least / d2, 1)  # a point on a centre has 0 / 0, which fmin makes 1


def point_errors(d2: Array, u: Array, m: float) -> Array:
    """H_i = Σ_c u_ic^m d²_ic: each point's own part of the fuzzy c-means objective."""
    return np.sum(u**m * d2, axis=1)
