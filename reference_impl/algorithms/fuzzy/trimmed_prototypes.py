"""Fuzzy C Trimmed Prototypes."""

from functools import partial

import numpy as np
from scipy.special import chdtri

from reference_impl.algorithms.fuzzy.alternation import Fit, alternate, label_points
from reference_impl.algorithms.fuzzy.cmeans import fuzzy_memberships, point_errors
from reference_impl.algorithms.fuzzy.scales import least_squared_scale
from reference_impl.algorithms.fuzzy.validation import Fuzzifier, Keep
from reference_impl.algorithms.geometry import squared_distances
from reference_impl.algorithms.kmeans.starts import choose_centers
from reference_impl.inputs import Array, ClusterCount, Count, NonNegative, Points, Seed, Start
from reference_impl.trace import Step, Steps, traced

ROUNDS = 20


@traced(minimize="first_objective", summary=("labels", "centers", "keep", "objective"))
def fctp(
    X: Points,
    k: ClusterCount,
    *,
    keep: Keep | None = None,
    m: Fuzzifier = 2.0,
    init: Start = "forgy",
    max_iter: Count = 300,
    tol: NonNegative = 1e-6,
    seed: Seed = None,
) -> Steps:
    """Fuzzy c-means on the points that it fits best, chosen afresh at every iteration.

    Parameters
        X, k, m, init, max_iter, tol, seed, restarts  As for `fuzzy_cmeans`.
        keep  P, the number of points to keep. By default it is estimated, by a rule of ours: fit
              three quarters, count the errors that Gaussian clusters would explain, and refit with
              that many, until a count recurs.

    Result
        errors     H_i: each point's part of the fuzzy c-means objective.
        weights    1 for the P points of least error, and 0 for the others.
        keep       The P that was used last.
        objective  J, the sum of the P least errors.
        first_objective  J with the first P. Restarts are compared by it, as J grows with P.
        labels     -1 for the trimmed points.
        memberships, centers, coinciding  As for `fuzzy_cmeans`.

    Phases: start, then reweigh, trim and move in turn, recount when P is estimated, then label.
    Cost: O(nkd) and a sort for each iteration.
    Reference: Kim, Krishnapuram and Davé (1995), On robustifying the C-means algorithms.
    """
    P = keep or max(k, int(np.ceil(0.75 * len(X))))
    centers = yield from choose_centers(X, k, init, seed)
    fit = yield from alternate(X, centers, partial(trim_rule, P=P), m, max_iter, tol)
    H = errors_of(X, fit, m)
    first_objective, tried = keep_least(H, P) @ H, [P]
    while keep is None and len(tried) <= ROUNDS:
        limit = largest_plausible_error(X, H, P)
        P = max(k, int(np.sum(limit >= H)))
        yield Step("recount", rule=largest_plausible_error, limit=limit, plausible=P)
        if P in tried:
            break
        tried.append(P)
        fit = yield from alternate(X, fit.centers, partial(trim_rule, P=P), m, max_iter, tol)
        H = errors_of(X, fit, m)
    settled = yield from label_points(X, fit, first_objective=first_objective)
    return settled and len(tried) <= ROUNDS


def trim_rule(d2: Array, m: float, P: int) -> Steps:
    """J = the sum of the P least errors H_i: share out every point, and trust only those P."""
    u = fuzzy_memberships(d2, m)
    H = point_errors(d2, u, m)
    yield Step("reweigh", memberships=u, errors=H)
    w = keep_least(H, P)
    yield Step("trim", weights=w, keep=P, objective=w @ H)
    return u, w[:, None]


def keep_least(H: Array, P: int) -> Array:
    """w_i = 1 for the P least errors, and 0 for the others. A tie goes to the lowest row."""
    w = np.zeros(len(H))
    w[np.argsort(H, kind="stable")[:P]] = 1
    return w


def errors_of(X: Array, fit: Fit, m: float) -> Array:
    """Each point's error H where the loop stopped."""
    return point_errors(squared_distances(X, fit.centers), fit.u, m)


def largest_plausible_error(X: Array, H: Array, P: int) -> float:
    """6.64 × the median kept error, in two columns: 99% of a Gaussian cluster stays under it."""
    d = X.shape[1]
    ratio = chdtri(d, 0.01) / chdtri(d, 0.5)  # chi-square: the 99% quantile over the median
    median_kept = np.median(np.sort(H)[:P])
    return ratio * max(median_kept, least_squared_scale(X))
