"""Least median of squares, by a search through exact fits."""

import numpy as np

from reference_impl.algorithms.geometry import in_blocks
from reference_impl.algorithms.robust.lines import LINE_SUMMARY, centered, line_from_middle
from reference_impl.algorithms.robust.subsets import (
    is_lower,
    require_some,
    smallest,
    solid_subsets,
    worth_showing,
)
from reference_impl.algorithms.robust.validation import KeptCount, Predictors, SubsetCount
from reference_impl.inputs import Array, Response, Seed
from reference_impl.trace import Step, Steps, traced

MAX_POINTS = 20_000
SUBSETS = 2000


@traced(max_points=MAX_POINTS, summary=LINE_SUMMARY)
def lms_regression(
    X: Predictors,
    y: Response,
    *,
    h: KeptCount | None = None,
    n_subsets: SubsetCount = SUBSETS,
    seed: Seed = None,
) -> Steps:
    """Try the slopes of many small subsets, and keep the thinnest band that holds h points.

    Parameters
        X, y       n x d predictors and n responses, for at most 20,000 points.
        h          How many points the band must hold: by default (n + d + 2) // 2, just over half.
        n_subsets  How many subsets of d + 1 points to try. If there are no more, all are tried.
                   n_subsets times d² may be at most 100 million: 223 columns, by default.
        seed       An integer or a NumPy generator, for the subsets.

    Result
        intercept, slopes, residuals  As for `ls_regression`.
        inliers    A mask of the h points in the band.
        objective  J, the h-th smallest r_i²: the square of half the band's height.

    Phases: try, and keep if it is the best so far. After the first four, only winners are shown.
    Cost: O(n log n + nd) for each subset.
    Reference: Rousseeuw and Leroy (1987), Robust Regression and Outlier Detection. The number of
        subsets is our choice.
    """
    h = h or just_over_half(X)
    subsets, slopes = exact_fits(X, y, n_subsets, seed)
    middles, scores = thinnest_bands(X, y, slopes, h)
    best = np.inf
    for j in worth_showing(scores):
        line, J = line_from_middle(X, y, middles[j], slopes[j]), scores[j]
        yield Step("try", tried=j + 1, subset=subsets[j], candidate=line, candidate_score=J)
        if is_lower(J, best):
            best, inliers = J, smallest(line.residuals**2, h)
            yield Step("keep", **line.fields, inliers=inliers, objective=best)


def just_over_half(X: Array) -> int:
    """The h that withstands the most outliers: (n + p + 1) // 2, for p = d + 1 coefficients."""
    n, d = X.shape
    return (n + d + 2) // 2


def exact_fits(X: Array, y: Array, n_subsets: int, seed: Seed) -> tuple[Array, Array]:
    """Subsets of d + 1 points, and the slopes of the line through each."""
    subsets = require_some(solid_subsets(X, n_subsets, np.random.default_rng(seed)))
    slopes = np.empty((len(subsets), X.shape[1]))
    for block in in_blocks(len(subsets), X.shape[1] ** 2):
        first, rest = subsets[block, :1], subsets[block, 1:]
        runs, rises = X[rest] - X[first], y[rest] - y[first]
        slopes[block] = np.linalg.solve(runs, rises[..., None])[..., 0]
    return subsets, slopes


def thinnest_bands(X: Array, y: Array, slopes: Array, h: int) -> tuple[Array, Array]:
    """For each row of slopes, the middle of the h closest-packed residuals, and J from there."""
    X, y = centered(X), centered(y)
    middles, halves = np.empty((2, len(slopes)))
    for block in in_blocks(len(slopes), len(X)):
        r = np.sort(y - slopes[block] @ X.T, axis=1)
        widths = r[:, h - 1 :] - r[:, : len(X) - h + 1]
        halves[block] = widths.min(axis=1) / 2
        middles[block] = r[np.arange(len(r)), widths.argmin(axis=1)] + halves[block]
    halves[halves <= 1e-12 * np.median(np.abs(y))] = 0  # an exact fit, but for rounding error
    return middles, halves**2
