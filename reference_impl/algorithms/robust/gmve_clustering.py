"""The generalised minimum volume ellipsoid: clusters found and removed one at a time."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated, NamedTuple

import numpy as np
from scipy import special

from reference_impl.algorithms.robust.ellipsoids import (
    COVERAGE,
    Ellipsoid,
    chi2_quantile,
    gaussian_size,
    grown_to_cover,
    log_volume,
    mean_and_covariance,
    refit,
    squared_mahalanobis,
)
from reference_impl.algorithms.robust.gmve_search import best_subsets
from reference_impl.algorithms.robust.subsets import solid_subsets
from reference_impl.algorithms.robust.validation import SolidPoints, SubsetCount
from reference_impl.inputs import Array, NonNegative, Seed, number, whole
from reference_impl.trace import Step, Steps, traced


@traced(max_points=20_000, summary=("labels", "centers", "outcome"))
def gmve(
    X: SolidPoints,
    *,
    min_size: Annotated[int, whole(at_least=3)] = 20,
    min_p: Annotated[float, number(at_least=0, at_most=1)] = 0.05,
    min_density: NonNegative = 3.0,
    n_subsets: SubsetCount = 1500,
    seed: Seed = None,
) -> Steps:
    """Fit ellipsoids to many shares of the points, remove the largest Gaussian one, and repeat.

    Parameters
        X            n x d points, at most 20,000.
        min_size     The fewest points that make a cluster.
        min_p        The lowest Kolmogorov-Smirnov p that passes for Gaussian. It is only a score,
                     since the ellipsoid was fitted to the points that it is tested on.
        min_density  How many times denser a cluster must be than the remaining points would be,
                     spread over the box around X. 0 turns this guard off, which a single cluster
                     that fills its box needs, but uniform noise then passes too.
        n_subsets, seed  As for `mve`.

    Result
        labels       Each point's cluster, in the order found, or -1 for what is left over.
        centers      k x d, where k may be 0.
        covariances  k x d x d.
        outcome      How many clusters were found, in words.

    Phases: start; test for each h, then remove, until no candidate passes; stop.
    Cost: about that of `mve` for each cluster, and once more to find that none is left.
    Reference: Jolion, Meer and Bataouche (1991), Robust clustering with applications in computer
        vision. The search over h, the test and the removal are theirs. Every detail is our choice,
        the shares, the thresholds and the density guard among them.
    """
    rng, labels = np.random.default_rng(seed), np.full(len(X), -1)
    found: list[Ellipsoid] = []
    yield Step("start", labels=labels, **stacked(found, X))
    while np.sum(labels == -1) >= min_size:
        rest, passed = np.flatnonzero(labels == -1), []
        for h, ellipsoid in ellipsoids_by_share(X[rest], min_size, n_subsets, rng):
            candidate = examine(ellipsoid, X, rest)
            large, gaussian = len(candidate.rows) >= min_size, candidate.p >= min_p
            passes = large and gaussian and candidate.density >= min_density
            yield Step("test", h=h, candidate=candidate, passes=passes)
            if passes:
                passed.append(candidate)
        if not passed:
            break
        largest = max(passed, key=lambda candidate: len(candidate.rows))
        labels[largest.rows] = len(found)
        found.append(largest.ellipsoid)
        yield Step("remove", candidate=largest, labels=labels, **stacked(found, X))
    yield Step("stop", outcome=in_words(len(found)))


class Candidate(NamedTuple):
    """An ellipsoid, the rows within its cutoff, and the evidence that they are a cluster."""

    ellipsoid: Ellipsoid
    rows: Array
    gap: float
    p: float
    density: float


def ellipsoids_by_share(
    X: Array, min_size: int, n_subsets: int, rng: np.random.Generator
) -> Iterator[tuple[int, Ellipsoid]]:
    """The refitted MVE for h = 5%, 10%, ..., 50% of the points, each h taken as half a cluster."""
    n, d = X.shape
    if n < d + 2 or not len(subsets := solid_subsets(X, n_subsets, rng)):
        return
    hs = sorted({max(min_size // 2, d + 1, ceil(n * part / 20)) for part in range(1, 11)})
    for h, subset in zip(hs, best_subsets(X, subsets, hs), strict=True):
        rough = gaussian_size(grown_to_cover(X, mean_and_covariance(X[subset]), h), n)
        if ellipsoid := refit(X[squared_mahalanobis(X, rough) <= chi2_quantile(d)]):
            yield h, ellipsoid


def examine(ellipsoid: Ellipsoid, X: Array, rest: Array) -> Candidate:
    """Which of the remaining rows are inside, how Gaussian they look, and how dense they are."""
    d, d2 = X.shape[1], squared_mahalanobis(X[rest], ellipsoid)
    q = chi2_quantile(d)
    rows = rest[d2 <= q]
    gap = largest_gap(gaussian_share(np.sort(d2[d2 <= q]), d))
    log_room = np.log(np.ptp(X, axis=0)).sum() - log_volume(ellipsoid.times(q))
    density = len(rows) / len(rest) * np.exp(min(log_room, 700))  # exp overflows past 709
    return Candidate(ellipsoid, rows, gap, gap_p(gap, len(rows)), density)


def gaussian_share(d2: Array, d: int) -> Array:
    """Of a Gaussian's points within the cutoff, the share whose D² is at most each of these."""
    return special.chdtr(d, d2) / COVERAGE


def largest_gap(expected: Array) -> float:
    """The Kolmogorov-Smirnov statistic: the points' staircase against the shares expected."""
    m = len(expected)
    bottoms, tops = np.arange(m) / m, np.arange(1, m + 1) / m
    return float(max(np.max(tops - expected), np.max(expected - bottoms)))


def gap_p(gap: float, m: int) -> float:
    """The chance of so large a gap among m points, by Stephens' (1970) approximation."""
    return float(special.kolmogorov(gap * (np.sqrt(m) + 0.12 + 0.11 / np.sqrt(m))))


def stacked(found: list[Ellipsoid], X: Array) -> dict:
    """The clusters so far, as k x d centres and k x d x d covariances, even for k = 0."""
    d = X.shape[1]
    return {
        "centers": np.reshape([each.center for each in found], (-1, d)),
        "covariances": np.reshape([each.covariance for each in found], (-1, d, d)),
    }


def in_words(k: int) -> str:
    if k == 0:
        return "no cluster found, so every point is noise"
    return f"{k} cluster{'s' * (k > 1)} found"
