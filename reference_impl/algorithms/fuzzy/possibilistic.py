"""Possibilistic c-means."""

from functools import partial

import numpy as np

from reference_impl.algorithms.fuzzy.alternation import alternate, label_points
from reference_impl.algorithms.fuzzy.cmeans import fuzzy_memberships
from reference_impl.algorithms.fuzzy.scales import fuzzy_start, least_squared_scale
from reference_impl.algorithms.fuzzy.validation import Fuzzifier, FuzzyStart, Scales
from reference_impl.algorithms.geometry import squared_distances
from reference_impl.inputs import Array, ClusterCount, Count, NonNegative, Points, Seed
from reference_impl.trace import Step, Steps, traced


@traced(summary=("labels", "centers", "scale", "coinciding"))
def pcm(
    X: Points,
    k: ClusterCount,
    *,
    scale: Scales | None = None,
    m: Fuzzifier = 2.0,
    init: FuzzyStart = "fcm",
    max_iter: Count = 300,
    tol: NonNegative = 1e-6,
    restarts: Count = 10,
    seed: Seed = None,
) -> Steps:
    """Ask how typical each point is of each cluster, with no regard to the other clusters.

    Parameters
        X, k, m, max_iter, tol, seed  As for `fuzzy_cmeans`.
        scale     √η: the distance at which typicality is a half. One number, or one a cluster. By
                  default η_c is the mean d² at the start, weighted by fuzzy c-means' u^m.
        init      "fcm" for the centres of a fuzzy c-means fit, or any start of `fuzzy_cmeans`.
        restarts  How many starts that fuzzy c-means fit tries.

    Result
        memberships  n x k typicalities between 0 and 1. Rows need not sum to 1.
        scale        The k distances √η_c.
        objective    J = Σ u^m d² + Σ η (1 - u)^m.
        labels       The cluster of which each point is most typical, however slightly. Centres
                     that coincide are one cluster, which takes the lowest of their numbers.
        centers, coinciding  As for `fuzzy_cmeans`. Nothing keeps these centres apart.

    Phases: start, rescale, then reweigh and move in turn, then label.
    Cost: O(nkd) for each iteration, after the fuzzy c-means fit.
    Reference: Krishnapuram and Keller (1993), A possibilistic approach to clustering.
    """
    centers = yield from fuzzy_start(X, k, m, init, restarts, seed)
    eta = fuzzy_mean_d2(X, centers, m) if scale is None else scale**2
    yield Step("rescale", scale=np.sqrt(eta))
    fit = yield from alternate(X, centers, partial(typicality_rule, eta=eta), m, max_iter, tol)
    return (yield from label_points(X, fit, independent=True))


def typicality_rule(d2: Array, m: float, eta: Array) -> Steps:
    """J = Σ_i Σ_c [u_ic^m d²_ic + η_c (1 − u_ic)^m], made least over each u_ic separately."""
    u = typicality(d2, eta, m)
    J = np.sum(u**m * d2 + eta * (1 - u) ** m)
    yield Step("reweigh", rule=typicality, memberships=u, objective=J)
    return u, 1.0


def typicality(d2: Array, eta: Array, m: float) -> Array:
    """u_ic = 1 / (1 + (d²_ic / η_c)^(1 / (m − 1))): 1 on the centre, and a half where d² = η."""
    with np.errstate(over="ignore"):  # for m near 1 the power may be infinite, which gives 0
        return 1 / (1 + (d2 / eta) ** (1 / (m - 1)))


def fuzzy_mean_d2(X: Array, centers: Array, m: float) -> Array:
    """η_c = Σ_i u_ic^m d²_ic / Σ_i u_ic^m, with the memberships of fuzzy c-means."""
    d2 = squared_distances(X, centers)
    weights = fuzzy_memberships(d2, m) ** m
    weights[:, ~weights.any(axis=0)] = 1  # a centre with no members takes the plain mean
    eta = np.average(d2, axis=0, weights=weights)
    return np.maximum(eta, least_squared_scale(X))
