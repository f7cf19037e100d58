"""The classical ellipsoid, against which the robust ones are judged."""

import numpy as np

from reference_impl.algorithms.robust.ellipsoids import (
    ELLIPSOID_SUMMARY,
    chi2_quantile,
    mean_and_covariance,
    squared_mahalanobis,
)
from reference_impl.algorithms.robust.validation import SolidPoints
from reference_impl.trace import Step, Steps, traced


@traced(summary=ELLIPSOID_SUMMARY)
def classical_ellipsoid(X: SolidPoints) -> Steps:
    """Flag the points that are far from the mean, as measured by the covariance of all of them.

    Parameters
        X  n x d points.

    Result
        center, covariance  The mean, and the covariance that divides by n - 1.
        d2        Each point's squared Mahalanobis distance D².
        inliers   A mask of the points whose D² is within the 97.5% chi-square quantile.
        flagged   How many are not.

    Phases: flag.
    Cost: O(nd²). A group of outliers can stretch the ellipsoid until it covers them.
    Reference: Rousseeuw and Leroy (1987), Robust Regression and Outlier Detection.
    """
    ellipsoid = mean_and_covariance(X)
    d2 = squared_mahalanobis(X, ellipsoid)
    inliers = d2 <= chi2_quantile(X.shape[1])
    yield Step("flag", **ellipsoid.fields, d2=d2, inliers=inliers, flagged=np.sum(~inliers))
