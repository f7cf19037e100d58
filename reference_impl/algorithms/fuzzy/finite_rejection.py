"""Possibilistic c-means with robust scales and finite rejection."""

from functools import partial

import numpy as np

from reference_impl.algorithms.fuzzy.alternation import alternate, label_points
from reference_impl.algorithms.fuzzy.possibilistic import typicality
from reference_impl.algorithms.fuzzy.scales import (
    fuzzy_start,
    least_squared_scale,
    median_and_margin,
)
from reference_impl.algorithms.fuzzy.validation import Fuzzifier, FuzzyStart
from reference_impl.inputs import Array, ClusterCount, Count, NonNegative, Points, Seed
from reference_impl.trace import Step, Steps, traced


@traced(summary=("labels", "centers", "scale", "coinciding"))
def improved_pcm(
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
    """Possibilistic c-means that re-estimates its scales by medians, and rejects far points.

    Parameters
        X, k, m, init, max_iter, tol, restarts, seed  As for `pcm`.

    Result
        scale        √T_c, where T_c is the median d² of the points nearest to centre c.
        cutoff       √(T_c + B_c), where B_c is four times the MADN of those d².
        memberships  n x k typicalities with η = T, and exactly 0 beyond the cutoff.
        labels       As for `pcm`, but -1 for the points beyond every cutoff.
        centers, coinciding  As for `pcm`.

    The scales change as it runs, so no objective falls steadily, and it may cycle.

    Phases: start, then rescale, reweigh and move in turn, then label.
    Cost: O(nkd) and 3k medians for each iteration, after the fuzzy c-means fit.
    Reference: Nasraoui and Krishnapuram (1996), An improved possibilistic C-means algorithm with
        finite rejection and robust scale estimation. The formulas for T and B are our choice.
    """
    centers = yield from fuzzy_start(X, k, m, init, restarts, seed)
    rule = partial(rejection_rule, floor=least_squared_scale(X))
    fit = yield from alternate(X, centers, rule, m, max_iter, tol)
    return (yield from label_points(X, fit, independent=True))


def rejection_rule(d2: Array, m: float, floor: float) -> Steps:
    """u_ic = the typicality with η_c = T_c, or 0 if d²_ic > T_c + B_c. T and B are taken afresh."""
    T, B = median_and_margin(d2, floor)
    yield Step("rescale", rule=median_and_margin, scale=np.sqrt(T), cutoff=np.sqrt(T + B))
    u = np.where(d2 <= T + B, typicality(d2, T, m), 0)
    yield Step("reweigh", rule=typicality, memberships=u)
    return u, 1.0
