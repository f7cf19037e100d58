"""Least squares regression, against which the robust lines are judged."""

import numpy as np

from reference_impl.algorithms.robust.lines import LINE_SUMMARY, least_squares
from reference_impl.algorithms.robust.validation import Predictors
from reference_impl.inputs import Response
from reference_impl.trace import Step, Steps, traced


@traced(summary=LINE_SUMMARY)
def ls_regression(X: Predictors, y: Response) -> Steps:
    """Fit the line with the least sum of squared residuals: the classical answer, in one step.

    Parameters
        X  n x d predictors.
        y  n responses.

    Result
        intercept, slopes  The fit, y ≈ intercept + X @ slopes.
        residuals          r_i, each y less its fitted value.
        objective          J, the sum of r_i².

    Phases: fit.
    Cost: O(nd²). One point can carry the line anywhere.
    Reference: Rousseeuw and Leroy (1987), Robust Regression and Outlier Detection.
    """
    line = least_squares(X, y)
    yield Step("fit", **line.fields, objective=np.sum(line.residuals**2))
