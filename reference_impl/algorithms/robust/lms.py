"""Least median of squares, by a search through exact fits."""

import numpy as np

from reference_impl.algorithms.robust.lines import LINE_SUMMARY, centered, line_from_middle
from reference_impl.algorithms.robust.subsets import (
    ALWAYS_SHOWN,
    is_lower,
    require_some,
    smallest,
    solid_subsets,
)
from reference_impl.algorithms.robust.validation import SUBSETS, KeptCount, Predictors, SubsetCount
from reference_impl.inputs import Array, Response, Seed
from reference_impl.trace import Step, Steps, traced

MAX_POINTS = 20_000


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
    dx, dy = centered(X), centered(y)
    best = np.inf
    for tried, subset in enumerate(subsets_to_try(X, n_subsets, seed), start=1):
        slopes = slopes_through(X[subset], y[subset])
        height, J = thinnest_band(dy - dx @ slopes, h)
        if tried <= ALWAYS_SHOWN or is_lower(J, best):
            line = line_from_middle(X, y, height, slopes)
            inliers = smallest(line.residuals**2, h)
            J = J if line.residuals[inliers].any() else 0.0  # an exact fit, but for rounding
            yield Step("try", tried=tried, subset=subset, candidate=line, candidate_score=J)
            if is_lower(J, best):
                best = J
                yield Step("keep", **line.fields, inliers=inliers, objective=best)


def just_over_half(X: Array) -> int:
    """h = (n + d + 2) // 2, which withstands the most outliers."""
    n, d = X.shape
    return (n + d + 2) // 2


def subsets_to_try(X: Array, n_subsets: int, seed: Seed) -> Array:
    """Sets of d + 1 rows, each of which fixes a line. With one column, they are pairs."""
    return require_some(solid_subsets(X, n_subsets, np.random.default_rng(seed)))


def slopes_through(X: Array, y: Array) -> Array:
    """b = rise / run, from the first of these points to the others."""
    runs, rises = X[1:] - X[0], y[1:] - y[0]
    return np.linalg.solve(runs, rises)


def thinnest_band(heights: Array, h: int) -> tuple[float, float]:
    """The middle of the shortest interval that holds h heights, and J = (half its length)²."""
    heights = np.sort(heights)
    bottoms, tops = heights[: len(heights) - h + 1], heights[h - 1 :]
    shortest = (tops - bottoms).argmin()
    half = (tops[shortest] - bottoms[shortest]) / 2
    return bottoms[shortest] + half, half**2
