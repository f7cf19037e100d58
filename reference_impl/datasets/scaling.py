"""Putting columns on one scale."""

import re
from typing import Any

import numpy as np

from reference_impl.inputs.arrays import numbers
from reference_impl.inputs.names import in_own_words, named, names_of

NOTE = "X is standardised: each column has mean 0 and standard deviation 1."

# Only a known unit is taken off a title: the brackets in "Weight (before)" must stay.
_UNIT = re.compile(r" \((mm|cm|km|g|kg|min|%|per 100,000|0 to \d+|standardised)\)$")


def standardize(X: Any) -> np.ndarray:
    """Give every column mean 0 and standard deviation 1, so that units no longer matter.

    The deviation divides by n, as scikit-learn's `StandardScaler` does. A constant column becomes
    zeros. The result is an array that keeps the names of X's rows and columns for pictures.
    """
    names = names_of(X)
    points = numbers("X", X).reshape(np.shape(X))
    span = np.ptp(points, axis=0)
    varies = span > 4 * np.finfo(float).eps * np.abs(points).max(axis=0)
    # Dividing by the span first keeps the squares in range, whatever the units.
    unit = np.where(varies, (points - points[0]) / np.where(varies, span, 1), 0)
    scores = (unit - unit.mean(axis=0)) / np.where(varies, unit.std(axis=0), 1)
    titles = names.columns and [f"{_UNIT.sub('', t)} (standardised)" for t in names.columns]
    return named(scores, columns=titles, rows=names.rows, about=in_own_words(X))
