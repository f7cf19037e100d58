"""Robust C-Prototypes."""

from functools import partial

import numpy as np

from reference_impl.algorithms.fuzzy.alternation import alternate, label_points
from reference_impl.algorithms.fuzzy.cmeans import fuzzy_memberships
from reference_impl.algorithms.fuzzy.scales import (
    fuzzy_start,
    least_squared_scale,
    median_and_margin,
)
from reference_impl.algorithms.fuzzy.validation import Fuzzifier, FuzzyStart
from reference_impl.inputs import Array, ClusterCount, Count, NonNegative, Points, Seed
from reference_impl.trace import Step, Steps, traced


@traced(summary=("labels", "centers", "cutoff"))
def rcp(
    X: Points,
    k: ClusterCount,
    *,
    m: Fuzzifier = 2.0,
    init: FuzzyStart = "fcm",
    max_iter: Count = 300,
    tol: NonNegative = 1e-6,
    restarts: Count = 10,
    seed: Seed = None,
) -> Steps:
    """Share each point among the clusters, and let each cluster decide how far to trust it.

    Parameters
        X, k, m, init, max_iter, tol, restarts, seed  As for `pcm`.

    Result
        memberships    n x k. Each row sums to 1; beyond every cutoff it is 1 / k throughout.
        weights        n x k: 1 on the centre, a half at the scale, and 0 from the cutoff on.
        scale, cutoff  As for `improved_pcm`.
        objective      J = Σ u^m ρ_c(d²). It can rise, because the scales change ρ.
        labels         -1 for the points whose weights are all 0.
        centers, coinciding  As for `fuzzy_cmeans`.

    Phases: start, then rescale, reweigh and move in turn, then label.
    Cost: O(nkd) and 3k medians for each iteration, after the fuzzy c-means fit.
    Reference: Frigui and Krishnapuram (1995), A robust clustering algorithm based on the
        M-estimator. The loss is theirs as we recall it; the start and the scales are our choice.
    """
    centers = yield from fuzzy_start(X, k, m, init, restarts, seed)
    rule = partial(prototype_rule, floor=least_squared_scale(X))
    fit = yield from alternate(X, centers, rule, m, max_iter, tol)
    return (yield from label_points(X, fit))


def prototype_rule(d2: Array, m: float, floor: float) -> Steps:
    """J = Σ u_ic^m ρ_c(d²_ic): share by the loss ρ in place of d², and weigh by its slope."""
    T, B = median_and_margin(d2, floor)
    yield Step("rescale", rule=median_and_margin, scale=np.sqrt(T), cutoff=np.sqrt(T + B))
    rho = prototype_loss(d2, T, B)
    u = fuzzy_memberships(rho, m)
    w = prototype_weight(d2, T, B)
    J = np.sum(u**m * rho)
    yield Step("reweigh", rule=prototype_weight, memberships=u, weights=w, objective=J)
    return u, w


def prototype_weight(d2: Array, T: Array, B: Array) -> Array:
    """w = 1 − ½ (d² / T)² up to T, then ½ ((T + B − d²) / B)² up to T + B, and then 0."""
    a = np.minimum(d2, T) / T  # how much of the way to T has been covered
    b = np.clip(T + B - d2, 0, B) / B  # how much of the margin B is left
    return np.where(d2 <= T, 1 - a**2 / 2, b**2 / 2)


def prototype_loss(d2: Array, T: Array, B: Array) -> Array:
    """ρ = the area under w from 0 to d², lifted so that all clusters level off at one height."""
    a = np.minimum(d2, T) / T
    b = np.clip(T + B - d2, 0, B) / B
    area = T * (a - a**3 / 6) + B * (1 - b**3) / 6
    plateau = (5 * T + B) / 6  # the whole area
    lift = plateau.max() - plateau
    return np.where(b > 0, area + lift, plateau.max())  # exactly level: rounding favours no cluster
