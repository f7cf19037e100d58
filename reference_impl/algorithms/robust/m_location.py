"""M-estimates of location, by iterative reweighting."""

from typing import Annotated

import numpy as np

from reference_impl.algorithms.robust.scale import robust_scale
from reference_impl.algorithms.robust.validation import Flag, LossChoice, point_start
from reference_impl.algorithms.robust.weighing import (
    choose_loss,
    distances_to,
    starting_scale,
    weighted_mean,
)
from reference_impl.algorithms.stopping import little_is_left
from reference_impl.inputs import Array, Count, NonNegative, Points, Positive
from reference_impl.trace import Step, Steps, traced


@traced(summary=("center", "scale"))
def m_estimate(
    X: Points,
    *,
    loss: LossChoice = "huber",
    c: Positive | None = None,
    init: Annotated[str | Array, point_start("median", "mean")] = "median",
    scale: Positive | None = None,
    rescale: Flag = False,
    max_iter: Count = 300,
    tol: NonNegative = 1e-6,
) -> Steps:
    """Weigh each point by its distance in units of the scale, move to the weighted mean, repeat.

    Parameters
        X         n values, or n x d points.
        loss      "huber", "tukey", "cauchy", or your own weight function of an array of |t| / c.
        c         Where the loss bends: 1.345, 4.685 and 2.385 by default, which are 95% efficient
                  on one Gaussian column, and 1 for your own function.
        init      "median" (of each column), "mean", or a point.
        scale     s. By default, 1.4826 times the median distance from the start.
        rescale   Estimate s again after every move. The objective may then rise.
        max_iter  The most moves to make.
        tol       Stop once the way still to go, judged by how fast the moves are shrinking, is
                  below tol times s. 0 makes all max_iter moves.

    Result
        center     The estimate μ.
        weights    Each point's w(t_i), where t_i = ‖x_i - μ‖ / s.
        scale      s.
        objective  J, the sum of ρ(t_i).

    Phases: start, then reweigh and move in turn.
    Cost: O(nd) for each iteration. Only Huber's loss is convex: for the others the start matters.
    Reference: Huber (1981), Robust Statistics. The default start and frozen scale are our choice.
    """
    curves, c = choose_loss(loss, c)
    center = starting_center(X, init)
    s = scale or starting_scale(distances_to(X, center))
    t = distances_to(X, center) / s
    yield Step("start", center=center, scale=s, objective=curves.rho(t, c).sum())
    w = curves.weight(t, c)
    yield Step("reweigh", rule=curves.weight, weights=w)
    moved = 0.0
    for _ in range(max_iter):
        previous, center = center, weighted_mean(X, w)
        s = robust_scale(distances_to(X, center)) if rescale else s
        t = distances_to(X, center) / s
        yield Step("move", center=center, scale=s, objective=curves.rho(t, c).sum())
        w = curves.weight(t, c)
        yield Step("reweigh", rule=curves.weight, weights=w)
        earlier, moved = moved, float(np.linalg.norm(center - previous))
        if tol > 0 and little_is_left(moved, earlier, tol * s):
            return True
    return False


def starting_center(X: Array, init: str | Array) -> Array:
    """The point that `init` asks for."""
    if isinstance(init, str):
        return np.median(X, axis=0) if init == "median" else X.mean(axis=0)
    return init
