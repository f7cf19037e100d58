"""M-estimates of a line, by iteratively reweighted least squares."""

from typing import Annotated

from reference_impl.algorithms.robust.lines import Line, given_line, largest_move, least_squares
from reference_impl.algorithms.robust.lms import MAX_POINTS
from reference_impl.algorithms.robust.lts import lts_regression
from reference_impl.algorithms.robust.scale import robust_scale
from reference_impl.algorithms.robust.validation import (
    Flag,
    LossChoice,
    Predictors,
    line_start,
    search_is_affordable,
)
from reference_impl.algorithms.robust.weighing import choose_loss, some_weight, starting_scale
from reference_impl.algorithms.stopping import little_is_left
from reference_impl.inputs import Array, Count, NonNegative, Positive, Response, Seed
from reference_impl.trace import Step, Steps, drain, traced


@traced(max_points=MAX_POINTS, check=search_is_affordable, summary=("intercept", "slopes", "scale"))
def m_regression(
    X: Predictors,
    y: Response,
    *,
    loss: LossChoice = "huber",
    c: Positive | None = None,
    init: Annotated[str | Array, line_start("lts", "least-squares")] = "lts",
    scale: Positive | None = None,
    rescale: Flag = False,
    max_iter: Count = 300,
    tol: NonNegative = 1e-6,
    seed: Seed = None,
) -> Steps:
    """Weigh each point by its residual in units of the scale, refit by least squares, and repeat.

    Parameters
        X, y     n x d predictors and n responses, for at most 20,000 points.
        loss, c, rescale, max_iter, tol  As for `m_estimate`. A move is that of a fitted value.
        init     "lts", "least-squares", or the intercept followed by the slopes.
        scale    s. By default, 1.4826 times the start's median |residual|.
        seed     An integer or a NumPy generator, for the "lts" start.

    Result
        intercept, slopes, residuals  As for `ls_regression`.
        weights    Each point's w(t_i), where t_i = r_i / s.
        scale      s.
        objective  J, the sum of ρ(t_i).

    Phases: start, then reweigh and refit in turn.
    Cost: its start, then O(nd²) for each iteration.
    Reference: Huber (1981), Robust Statistics. The default start and frozen scale are our choice;
        init="least-squares" with rescale=True is what R's `rlm` does.
    """
    curves, c = choose_loss(loss, c)
    line = starting_line(X, y, init, seed)
    s = scale or starting_scale(line.residuals)
    t = line.residuals / s
    yield Step("start", **line.fields, scale=s, objective=curves.rho(t, c).sum())
    w = curves.weight(t, c)
    yield Step("reweigh", rule=curves.weight, weights=w)
    moved = 0.0
    for _ in range(max_iter):
        previous, line = line, least_squares(X, y, some_weight(w))
        s = robust_scale(line.residuals) if rescale else s
        t = line.residuals / s
        yield Step("refit", **line.fields, scale=s, objective=curves.rho(t, c).sum())
        w = curves.weight(t, c)
        yield Step("reweigh", rule=curves.weight, weights=w)
        earlier, moved = moved, largest_move(line, previous)
        if tol > 0 and little_is_left(moved, earlier, tol * s):
            return True
    return False


def starting_line(X: Array, y: Array, init: str | Array, seed: Seed) -> Line:
    """The line that `init` asks for."""
    if not isinstance(init, str):
        return given_line(X, y, init)
    if init == "least-squares":
        return least_squares(X, y)
    fit = drain(lts_regression.steps(X, y, seed=seed))
    return Line(fit.intercept, fit.slopes, fit.residuals)
