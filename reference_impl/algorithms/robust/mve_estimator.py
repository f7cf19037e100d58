"""The minimum volume ellipsoid, with one reweighting step."""

import numpy as np

from reference_impl.algorithms.robust.ellipsoids import (
    ELLIPSOID_SUMMARY,
    Ellipsoid,
    chi2_quantile,
    gaussian_size,
    grown_to_cover,
    log_volume,
    mean_and_covariance,
    refit,
    squared_mahalanobis,
)
from reference_impl.algorithms.robust.scale import robust_scale
from reference_impl.algorithms.robust.subsets import (
    ALWAYS_SHOWN,
    FLAT,
    are_flat,
    choose_subsets,
    is_lower,
    require_some,
)
from reference_impl.algorithms.robust.validation import SolidPoints, SubsetCount
from reference_impl.inputs import Array, Seed
from reference_impl.trace import Step, Steps, traced


@traced(max_points=100_000, summary=ELLIPSOID_SUMMARY)
def mve(X: SolidPoints, *, n_subsets: SubsetCount = 1500, seed: Seed = None) -> Steps:
    """Find the smallest ellipsoid that covers half the points, refit, and flag what lies outside.

    Parameters
        X          n x d points, at most 100,000. No half of them may lie on one line or plane.
        n_subsets  How many subsets of d + 1 points to try. If there are no more, all are tried.
                   A clean subset gets rarer as d grows, so raise this beyond about six columns.
                   n_subsets times d² may be at most 100 million: 258 columns, by default.
        seed       An integer or a NumPy generator, for the subsets.

    Result
        center, covariance  Robust estimates of the mean and covariance.
        d2          Each point's squared Mahalanobis distance D² under them.
        inliers     A mask of the points whose D² is within the 97.5% chi-square quantile.
        flagged     How many are not.
        log_volume  Of the smallest ellipsoid found that covers h = (n + d + 1) // 2 points.

    Phases: try, and keep if it is the smallest so far (after the first four, only winners are
        shown); then rescale, reweigh and flag.
    Cost: O(nd² + n log n) for each subset.
    Reference: Rousseeuw and Leroy (1987), Robust Regression and Outlier Detection. The allowance
        for a small sample is that of R's `cov.mve`; widening the refit for its lost tail is our
        choice.
    """
    n, d = X.shape
    h, q = (n + d + 1) // 2, chi2_quantile(d)  # just over half the points, and the cutoff for D²
    least = np.inf
    for tried, subset in enumerate(usable_subsets(X, h, n_subsets, seed), start=1):
        candidate = grown_to_cover(X, mean_and_covariance(X[subset]), h)
        size = log_volume(candidate)
        if tried <= ALWAYS_SHOWN or is_lower(size, least):
            yield Step("try", tried=tried, subset=subset, candidate=candidate)
        if is_lower(size, least):
            best, least = candidate, size
            yield Step("keep", **best.fields, log_volume=least)
    best = gaussian_size(best, n)
    inliers = squared_mahalanobis(X, best) <= q
    yield Step("rescale", rule=gaussian_size, **best.fields, inliers=inliers)
    best = refit_or_refuse(X[inliers])
    yield Step("reweigh", rule=refit, **best.fields)
    d2 = squared_mahalanobis(X, best)
    yield Step("flag", d2=d2, inliers=d2 <= q, flagged=np.sum(d2 > q))


def usable_subsets(X: Array, h: int, count: int, seed: Seed) -> Array:
    """Subsets that are not flat. A flat one may reveal h points that leave no volume to find."""
    subsets = choose_subsets(len(X), X.shape[1] + 1, count, np.random.default_rng(seed))
    flat = are_flat(X, subsets)
    units = np.apply_along_axis(robust_scale, 0, X - np.median(X, axis=0))
    for subset in subsets[flat][:100]:
        offsets = (X - X[subset[0]]) / units
        normal = np.linalg.svd(offsets[subset])[2][-1]
        if (on_it := np.count_nonzero(np.abs(offsets @ normal) <= FLAT)) >= h:
            raise no_volume(int(on_it))
    return require_some(subsets[~flat])


def refit_or_refuse(inside: Array) -> Ellipsoid:
    """`refit`, with an error if the points inside the cutoff enclose no volume."""
    if (ellipsoid := refit(inside)) is None:
        raise no_volume(len(inside))
    return ellipsoid


def no_volume(count: int) -> ValueError:
    return ValueError(
        f"{count} points of X, more than half, coincide or lie exactly on one line or plane (they "
        "are collinear), so the smallest ellipsoid has no volume: leave out a column that is "
        "mostly one value or follows from the others, or drop repeated rows"
    )
