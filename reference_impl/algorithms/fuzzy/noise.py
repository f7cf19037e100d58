"""Fuzzy c-means with a noise cluster, in Davé's form and in Ohashi's."""

from functools import partial
from typing import Annotated

import numpy as np

from reference_impl.algorithms.fuzzy.alternation import alternate, label_points
from reference_impl.algorithms.fuzzy.cmeans import fuzzy_memberships
from reference_impl.algorithms.fuzzy.scales import least_squared_scale, pilot_distances
from reference_impl.algorithms.fuzzy.validation import Fuzzifier, Scale
from reference_impl.algorithms.kmeans.starts import choose_centers
from reference_impl.inputs import (
    Array,
    ClusterCount,
    Count,
    NonNegative,
    Points,
    Seed,
    Start,
    number,
)
from reference_impl.trace import Step, Steps, traced

Alpha = Annotated[float, number(above=0, below=1), number(at_least=1e-140)]


@traced(minimize="objective", summary=("labels", "centers", "delta", "objective"))
def noise_clustering(
    X: Points,
    k: ClusterCount,
    *,
    delta: Scale | None = None,
    m: Fuzzifier = 2.0,
    init: Start = "forgy",
    max_iter: Count = 300,
    tol: NonNegative = 1e-6,
    seed: Seed = None,
) -> Steps:
    """Fuzzy c-means with one more cluster, noise, which is at distance delta from every point.

    Parameters
        X, k, m, init, max_iter, tol, seed, restarts  As for `fuzzy_cmeans`.
        delta  The noise distance δ. By default δ² is a tenth of the mean d² in a fuzzy c-means
               fit, but δ is at least twice the median distance to a nearest centre. A multiple of
               the mean is Davé's rule, as we recall it; the tenth and the floor are our choice.

    Result
        memberships  n x k. A row sums to 1 only together with its entry of `noise`.
        noise        Each point's membership u* in the noise cluster.
        labels       -1 for the points that are farther than delta from every centre.
        objective    J = Σ u^m d² + δ² Σ u*^m.
        delta        The noise distance that was used.
        centers, coinciding  As for `fuzzy_cmeans`.

    Phases: start, then reweigh and move in turn, then label.
    Cost: O(nkd) for each iteration.
    Reference: Davé (1991), Characterization and detection of noise in clustering.
    """
    delta = delta or default_delta(X, k, m)
    centers = yield from choose_centers(X, k, init, seed)
    fit = yield from alternate(X, centers, partial(noise_rule, delta=delta), m, max_iter, tol)
    return (yield from label_points(X, fit))


@traced(minimize="objective", summary=("labels", "centers", "delta", "objective"))
def ohashi(
    X: Points,
    k: ClusterCount,
    *,
    alpha: Alpha | None = None,
    m: Fuzzifier = 2.0,
    init: Start = "forgy",
    max_iter: Count = 300,
    tol: NonNegative = 1e-6,
    seed: Seed = None,
) -> Steps:
    """Charge alpha for squared distance and 1 - alpha for calling a point noise.

    Parameters
        X, k, m, init, max_iter, tol, seed, restarts  As for `fuzzy_cmeans`.
        alpha  Between 0 and 1. This is `noise_clustering` with δ² = (1 - α) / α, so the right α
               depends on the data's units. The default matches that method's default.

    Result
        objective  J = α Σ u^m d² + (1 - α) Σ u*^m, which is α times Davé's.
        labels, centers, memberships, noise, delta, coinciding  As for `noise_clustering`.

    Phases: start, then reweigh and move in turn, then label.
    Cost: O(nkd) for each iteration.
    Reference: Ohashi (1984), Fuzzy clustering and robust estimation.
    """
    delta = np.sqrt((1 - alpha) / alpha) if alpha else default_delta(X, k, m)
    rule = partial(noise_rule, delta=delta, alpha=1 / (1 + delta**2))
    centers = yield from choose_centers(X, k, init, seed)
    fit = yield from alternate(X, centers, rule, m, max_iter, tol)
    return (yield from label_points(X, fit))


def noise_rule(d2: Array, m: float, delta: float, alpha: float = 1.0) -> Steps:
    """J = Σ u^m d² + δ² Σ u*^m: fuzzy c-means with one more column. Ohashi's J is α times this."""
    to_noise = np.full(len(d2), delta**2)
    d2 = np.column_stack([d2, to_noise])
    u = fuzzy_memberships(d2, m)
    J = alpha * np.sum(u**m * d2)
    yield Step("reweigh", memberships=u[:, :-1], noise=u[:, -1], delta=delta, objective=J)
    return u, 1.0


def default_delta(X: Array, k: int, m: float) -> float:
    """δ² = a tenth of the mean d². The floor spares close clusters, and those in many columns."""
    d2 = pilot_distances(X, k, m)
    floor = max(2**2 * np.median(d2.min(axis=1)), least_squared_scale(X))
    return float(np.sqrt(max(d2.mean() / 10, floor)))
