"""A fitted line (a plane, with more predictors), and least squares, on which the others build."""

from typing import Any, NamedTuple

import numpy as np

from reference_impl.inputs import Array

LINE_SUMMARY = ("intercept", "slopes", "objective")


class Line(NamedTuple):
    """y = intercept + X @ slopes + residuals."""

    intercept: float
    slopes: Array
    residuals: Array

    @property
    def fields(self) -> dict[str, Any]:
        return self._asdict()


def least_squares(X: Array, y: Array, w: Array | None = None) -> Line:
    """The line with the least Σ w_i r_i². A mask for w fits only the points that it keeps."""
    root = np.ones(len(X)) if w is None else np.sqrt(w, dtype=float)  # w r² is (√w r)²
    A = root[:, None] * np.column_stack([np.ones(len(X)), centered(X)])
    units = np.linalg.norm(A, axis=0)  # so that no column is lost beside a much larger one
    units[units == 0] = 1
    coefficients = np.linalg.lstsq(A / units, root * centered(y))[0] / units
    return line_from_middle(X, y, coefficients[0], coefficients[1:])


def centered(values: Array) -> Array:
    """Fits are measured from the medians, so that a large offset costs no digits."""
    return values - middle(values)


def middle(values: Array) -> Array:
    """The upper median of each column. It is one of the values, so it has no rounding error."""
    return np.sort(values, axis=0)[len(values) // 2]


def line_from_middle(X: Array, y: Array, height: float, slopes: Array) -> Line:
    """The line that passes `height` above the medians. Mere rounding error is no residual."""
    dx, dy = centered(X), centered(y)
    residuals = dy - height - dx @ slopes
    sizes = np.abs(dx) @ np.abs(slopes) + abs(height)
    residuals[np.abs(residuals) <= 1e-12 * (sizes + middle(sizes))] = 0
    return Line(middle(y) + height - middle(X) @ slopes, slopes, residuals)


def given_line(X: Array, y: Array, coefficients: Array) -> Line:
    """The line with this intercept, followed by these slopes."""
    intercept, slopes = coefficients[0], coefficients[1:]
    height = intercept + middle(X) @ slopes - middle(y)
    return line_from_middle(X, y, height, slopes)._replace(intercept=intercept)


def largest_move(line: Line, previous: Line) -> float:
    """The most that any fitted value has changed."""
    return float(np.abs(line.residuals - previous.residuals).max())
