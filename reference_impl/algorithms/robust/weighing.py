"""What the reweighting methods share: distances, weighted means, scales and the choice of loss."""

import functools
from collections.abc import Callable

import numpy as np

from reference_impl.algorithms.robust.losses import LOSSES, Loss
from reference_impl.algorithms.robust.scale import robust_scale
from reference_impl.inputs import Array
from reference_impl.inputs.arrays import without_negative_rounding
from reference_impl.inputs.validation import warn


def distances_to(X: Array, center: Array) -> Array:
    """d_i = ‖x_i - μ‖: each point's distance from one centre."""
    return np.linalg.norm(X - center, axis=1)


def weighted_mean(X: Array, w: Array) -> Array:
    """μ = Σ w_i x_i / Σ w_i."""
    anchor = X[np.argmax(some_weight(w))]  # measured from a point, a far origin costs no digits
    return anchor + w @ (X - anchor) / w.sum()


def some_weight(w: Array) -> Array:
    """The weights, unless all are 0."""
    if not w.any():
        raise ValueError(
            "every point has weight 0, so there is nothing to fit: "
            "start nearer to the data, or raise scale (or c) to widen the weight curve"
        )
    return w


def starting_scale(residuals: Array) -> float:
    """s = 1.4826 × the median |residual|, with a warning if that is 0 and the guard stands in."""
    scale, exact = robust_scale(residuals), np.count_nonzero(residuals == 0)
    if len(residuals) / 2 < exact < len(residuals):
        warn(
            f"The start fits {exact} of the {len(residuals)} points exactly, so their MAD is 0. "
            f"The scale is {scale:.4g}, a quarter of the next residual: pass scale= to choose it."
        )
    return scale


def choose_loss(loss: str | Callable, c: float | None) -> tuple[Loss, float]:
    """The named loss, or the one that a weight function implies, and its constant c."""
    chosen = LOSSES[loss] if isinstance(loss, str) else loss_from_weight(loss)
    return chosen, c or chosen.c


def loss_from_weight(function: Callable) -> Loss:
    """ρ(t) is the integral of u w(u) from 0 to |t|, found numerically. c stretches the curve."""

    @functools.wraps(function)
    def weight(t: Array, c: float) -> Array:
        return without_negative_rounding(np.asarray(function(np.abs(t) / c), dtype=float))

    def rho(t: Array, c: float) -> Array:
        u = np.append(0, c * np.geomspace(1e-3, max(1e3, np.abs(t).max() / c), 4000))
        areas = weight((u[1:] + u[:-1]) / 2, c) * np.diff(u**2) / 2
        return np.interp(t**2, u**2, np.append(0, np.cumsum(areas)))

    return Loss("Your", rho, weight, 1.0)
