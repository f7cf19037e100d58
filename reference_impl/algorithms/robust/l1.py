"""L1 regression, by iteratively reweighted least squares."""

import numpy as np

from reference_impl.algorithms.robust.l1_corner import best_corner
from reference_impl.algorithms.robust.lines import (
    LINE_SUMMARY,
    centered,
    largest_move,
    least_squares,
)
from reference_impl.algorithms.robust.scale import robust_scale
from reference_impl.algorithms.robust.validation import Predictors
from reference_impl.inputs import Array, Count, NonNegative, Response
from reference_impl.trace import Step, Steps, traced


@traced(summary=LINE_SUMMARY)
def l1_regression(
    X: Predictors, y: Response, *, max_iter: Count = 300, tol: NonNegative = 1e-3
) -> Steps:
    """Weigh each point by one over its residual's size, refit by least squares, and repeat.

    Parameters
        X, y      n x d predictors and n responses.
        max_iter  The most refits to make.
        tol       Once no fitted value moves by this share of y's robust scale, go straight to
                  the exact minimum. 0 makes all max_iter refits.

    Result
        intercept, slopes, residuals  As for `ls_regression`.
        weights    1 / |r_i|, capped where |r_i| is under a millionth of y's robust scale.
        objective  J, the sum of |r_i|. More than one line may share the least J.

    Phases: start, then reweigh and refit in turn, then land.
    Cost: O(nd²) for each iteration. It resists outliers in y, but not one far out in X.
    Reference: Rousseeuw and Leroy (1987), Robust Regression and Outlier Detection. The cap, the
        stopping rule and the landing are our choice.
    """
    unit = robust_scale(centered(y))
    line = least_squares(X, y)
    yield Step("start", **line.fields, objective=np.abs(line.residuals).sum())
    w = inverse_sizes(line.residuals, unit)
    yield Step("reweigh", weights=w)
    for _ in range(max_iter):
        previous, line = line, least_squares(X, y, w)
        yield Step("refit", **line.fields, objective=np.abs(line.residuals).sum())
        w = inverse_sizes(line.residuals, unit)
        yield Step("reweigh", weights=w)
        if largest_move(line, previous) < tol * unit:  # from here, refits would only creep
            line = best_corner(X, y, w, unit)
            w, J = inverse_sizes(line.residuals, unit), np.abs(line.residuals).sum()
            yield Step("land", **line.fields, weights=w, objective=J)
            return True
    return False


def inverse_sizes(residuals: Array, unit: float) -> Array:
    """w_i = 1 / |r_i|, so that w_i r_i² = |r_i|. The floor keeps a residual of 0 finite."""
    return 1 / np.maximum(np.abs(residuals), 1e-6 * unit)
