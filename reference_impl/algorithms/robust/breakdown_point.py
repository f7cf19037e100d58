"""Two experiments on an estimate: replace ever more points, or add one and move it about."""

from collections.abc import Callable
from typing import Annotated

import numpy as np

from reference_impl.algorithms.robust.scale import madn
from reference_impl.inputs import Array, Centers, Points, checked, number
from reference_impl.trace import Step, Steps, traced

Anywhere = Annotated[float, number(at_least=-1e60, at_most=1e60)]


@traced(max_points=1000, summary=("corrupted",))
def breakdown(X: Points, *, far: Anywhere | None = None) -> Steps:
    """Replace one more point at each step by a wild value, and estimate again.

    Parameters
        X    n values, or n x d points, whose columns are each treated alone.
        far  The wild value. By default it lies five times the data's range above the largest.

    Result
        values        X as it now stands. The largest of the first column are replaced first.
        corrupted     How many points have been replaced.
        mean, median  The two estimates of location, for each column.
        std, madn     The two of spread: the standard deviation, and 1.4826 times the MAD.

    Phases: clean, then corrupt until more than half of the points are wild.
    Cost: O(n²d), so it takes at most 1,000 points.
    Reference: Rousseeuw and Leroy (1987), Robust Regression and Outlier Detection.
    """
    far = X.max() + 5 * np.ptp(X) if far is None else far
    values, corrupted = X.copy(), 0
    yield Step("clean", values=values, corrupted=corrupted, **estimates(values))
    largest_first = np.argsort(-X[:, 0], kind="stable")
    while corrupted <= len(X) / 2:
        values[largest_first[corrupted]] = far
        corrupted += 1
        afresh = estimates(values)
        yield Step("corrupt", rule=estimates, values=values, corrupted=corrupted, **afresh)


def estimates(values: Array) -> dict:
    """Location and spread, each in a classical and a robust way."""
    return {
        "mean": values.mean(axis=0),
        "median": np.median(values, axis=0),
        "std": values.std(axis=0),
        "madn": np.apply_along_axis(madn, 0, values),
    }


@checked
def sensitivity_curve(X: Points, estimator: Callable, at: Centers) -> Array:
    """(n + 1) times the change in `estimator(X)` when one point is added, for each point in `at`.

    With one column, the estimator is given a flat array, so `np.mean` and `np.median` will do.
    """
    if X.shape[1] == 1:
        X, at = X[:, 0], at[:, 0]
    with_one_more = np.array([estimator(np.concatenate([X, [x]])) for x in at])
    return (len(X) + 1) * (with_one_more - estimator(X))
