"""Least trimmed squares, by refitting to the points that fit best."""

from typing import Annotated

import numpy as np

from reference_impl.algorithms.robust.lines import (
    LINE_SUMMARY,
    Line,
    centered,
    given_line,
    least_squares,
    line_from_middle,
)
from reference_impl.algorithms.robust.lms import (
    MAX_POINTS,
    just_over_half,
    slopes_through,
    subsets_to_try,
    thinnest_band,
)
from reference_impl.algorithms.robust.subsets import first_lowest, smallest
from reference_impl.algorithms.robust.validation import (
    SUBSETS,
    KeptCount,
    Predictors,
    line_start,
    search_is_affordable,
)
from reference_impl.inputs import Array, Count, Response, Seed
from reference_impl.trace import Step, Steps, drain, traced

FINALISTS = 50


@traced(max_points=MAX_POINTS, check=search_is_affordable, summary=LINE_SUMMARY)
def lts_regression(
    X: Predictors,
    y: Response,
    *,
    h: KeptCount | None = None,
    init: Annotated[str | Array, line_start("search", "least-squares")] = "search",
    n_subsets: Count = SUBSETS,
    max_iter: Count = 300,
    seed: Seed = None,
) -> Steps:
    """Keep the h points with the smallest residuals, fit least squares to them, and repeat.

    Parameters
        X, y, h, n_subsets, seed  As for `lms_regression`, with at most 20,000 points.
        init      "search" runs from the 50 most promising lines, and shows the run that ends
                  lowest. Otherwise "least-squares", or the intercept followed by the slopes.
        max_iter  The most refits to make.

    Result
        intercept, slopes, residuals  As for `ls_regression`.
        inliers    A mask of the h points that are kept.
        objective  J, the sum of the h smallest r_i².

    Phases: start, then trim and refit in turn.
    Cost: the search of `lms_regression`, then O(nd²) for each refit. It finds a local minimum.
    Reference: Rousseeuw and Leroy (1987), Robust Regression and Outlier Detection. The numbers of
        subsets and of runs are our choice.
    """
    h = h or just_over_half(X)
    line = starting_line(X, y, h, init, n_subsets, seed)
    yield Step("start", **line.fields)
    kept = smallest(line.residuals**2, h)
    yield Step("trim", inliers=kept, objective=np.sum(line.residuals[kept] ** 2))
    for _ in range(max_iter):
        line = least_squares(X, y, kept)
        yield Step("refit", **line.fields, objective=np.sum(line.residuals[kept] ** 2))
        previous, kept = kept, smallest(line.residuals**2, h)
        yield Step("trim", inliers=kept, objective=np.sum(line.residuals[kept] ** 2))
        if np.array_equal(kept, previous):
            return True
    return False


def starting_line(
    X: Array, y: Array, h: int, init: str | Array | Line, n_subsets: int, seed: Seed
) -> Line:
    """The line that `init` asks for. The search tries its finalists out, unrecorded."""
    if not isinstance(init, str):
        return init if isinstance(init, Line) else given_line(X, y, init)
    if init == "least-squares":
        return least_squares(X, y)
    lines = promising_lines(X, y, h, subsets_to_try(X, n_subsets, seed))
    ends = [drain(lts_regression.steps(X, y, h=h, init=line)).objective for line in lines]
    return lines[first_lowest(np.array(ends))]


def promising_lines(X: Array, y: Array, h: int, subsets: Array) -> list[Line]:
    """The lines with the lowest J, of those through a subset and of those along a thinnest band.

    Either kind alone misses minima that the other finds, on the stars for one.
    """
    dx, dy = centered(X), centered(y)
    through: list[tuple] = []
    along: list[tuple] = []
    for subset in subsets:
        slopes = slopes_through(X[subset], y[subset])
        heights = dy - dx @ slopes
        for kind, height in (through, heights[subset[0]]), (along, thinnest_band(heights, h)[0]):
            J = np.sort((heights - height) ** 2)[:h].sum()
            kind.append((J, height, slopes))
    best = [sorted(kind, key=lambda line: line[0])[: FINALISTS // 2] for kind in (through, along)]
    return [line_from_middle(X, y, height, slopes) for _, height, slopes in best[0] + best[1]]
