"""Measures of spread that a minority of wild values cannot inflate."""

import numpy as np

from reference_impl.inputs import Array

GAUSSIAN_FACTOR = 1.4826  # half of a Gaussian lies within σ / 1.4826 of its middle


def mad(values: Array) -> float:
    """The median absolute deviation from the median. It is 0 if over half the values are equal."""
    return float(np.median(np.abs(values - np.median(values))))


def madn(values: Array) -> float:
    """The MAD, normalised so that it estimates σ on Gaussian data. It too can be 0."""
    return GAUSSIAN_FACTOR * mad(values)


def robust_scale(residuals: Array) -> float:
    """s = 1.4826 × the median |residual|, guarded so that it is safe to divide by.

    If over half are 0, the scale is a quarter of the smallest other one, which is our choice. If
    all are 0, any scale will do, and it is 1.
    """
    sizes = np.abs(residuals)
    if (middle := float(np.median(sizes))) > 0:
        return GAUSSIAN_FACTOR * middle
    others = sizes[sizes > 0]
    return float(others.min()) / 4 if len(others) else 1.0
