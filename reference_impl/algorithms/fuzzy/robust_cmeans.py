"""Robust fuzzy c-means, after Choi and Krishnapuram."""

from functools import partial
from typing import Literal

import numpy as np

from reference_impl.algorithms.fuzzy.alternation import alternate, label_points
from reference_impl.algorithms.fuzzy.cmeans import fuzzy_memberships, point_errors
from reference_impl.algorithms.fuzzy.scales import least_squared_scale, pilot_distances
from reference_impl.algorithms.fuzzy.validation import Fuzzifier, Scale
from reference_impl.algorithms.kmeans.starts import choose_centers
from reference_impl.algorithms.robust.losses import CAUCHY, LOSSES, Loss
from reference_impl.inputs import Array, ClusterCount, Count, NonNegative, Points, Seed, Start
from reference_impl.trace import Step, Steps, traced


@traced(minimize="objective", summary=("labels", "centers", "scale", "objective"))
def robust_fcm(
    X: Points,
    k: ClusterCount,
    *,
    scale: Scale | None = None,
    loss: Literal["cauchy", "huber", "tukey"] = "cauchy",
    m: Fuzzifier = 2.0,
    init: Start = "forgy",
    max_iter: Count = 300,
    tol: NonNegative = 1e-6,
    seed: Seed = None,
) -> Steps:
    """Fuzzy c-means as an M-estimator: one weight for each point, from its error H.

    Parameters
        X, k, m, init, max_iter, tol, seed, restarts  As for `fuzzy_cmeans`.
        loss   "cauchy", "huber" or "tukey", applied to the residual √H.
        scale  The distance s at which Cauchy's weight is a half, Huber's starts to fall and
               Tukey's reaches 0. For Cauchy the default s² is the median H of a fuzzy c-means
               fit; for the others s is changed in the ratio of their usual constants.

    Result
        errors     H_i: each point's part of the fuzzy c-means objective.
        weights    One for each point. Cauchy's is 1 / (1 + H / s²).
        objective  J = Σ ρ(H). Cauchy's ρ is s² log(1 + H / s²).
        scale      The s that was used.
        labels     -1 where the weight is 0, which happens only with Tukey's loss.
        memberships, centers, coinciding  As for `fuzzy_cmeans`.

    Phases: start, then reweigh and move in turn, then label.
    Cost: O(nkd) for each iteration.
    Reference: Choi and Krishnapuram (1996), Fuzzy and robust formulation of
        maximum-likelihood-based Gaussian mixture decomposition. They leave the loss open: it and s
        are our choice.
    """
    scale = scale or default_scale(X, k, m, LOSSES[loss])
    rule = partial(loss_rule, loss=LOSSES[loss], scale=scale)
    centers = yield from choose_centers(X, k, init, seed)
    fit = yield from alternate(X, centers, rule, m, max_iter, tol)
    return (yield from label_points(X, fit))


def loss_rule(d2: Array, m: float, loss: Loss, scale: float) -> Steps:
    """J = Σ ρ(H_i) and w_i = ρ′(H_i): share out every point, and trust it less as H grows."""
    u = fuzzy_memberships(d2, m)
    H = point_errors(d2, u, m)
    residuals = np.sqrt(H)  # lesson 10's losses take a distance, and H is a squared one
    w = loss.weight(residuals, scale)
    J = 2 * np.sum(loss.rho(residuals, scale))  # doubled, so that a small error costs H
    yield Step("reweigh", memberships=u, errors=H, weights=w, scale=scale, objective=J)
    return u, w[:, None]


def default_scale(X: Array, k: int, m: float, loss: Loss) -> float:
    """s² = the median H in a rough fuzzy c-means fit. s is then stretched to suit the loss."""
    d2 = pilot_distances(X, k, m)
    H = point_errors(d2, fuzzy_memberships(d2, m), m)
    floor = least_squared_scale(X) * float(k) ** (1 - m)  # sharing shrinks H by up to this factor
    return float(np.sqrt(max(np.median(H), floor, 1e-140))) * loss.c / CAUCHY.c
