"""The maximal density estimator: a centre and its scale, learned together."""

import math
from typing import Annotated

import numpy as np

from reference_impl.algorithms.robust.scale import GAUSSIAN_FACTOR, robust_scale
from reference_impl.algorithms.robust.validation import point_start
from reference_impl.algorithms.robust.weighing import distances_to, weighted_mean
from reference_impl.algorithms.stopping import little_is_left
from reference_impl.inputs import Array, Count, NonNegative, Points, Positive, Seed
from reference_impl.trace import Step, Steps, traced

FLOOR = 1e-6  # the least scale, as a share of the data's radius
MIN_WEIGHT = 10.0


@traced(maximize="log_density", summary=("center", "scale", "outcome"))
def mde(
    X: Points,
    *,
    init: Annotated[str | Array, point_start("random")] = "random",
    scale: Positive | None = None,
    min_weight: NonNegative = MIN_WEIGHT,
    max_iter: Count = 500,
    tol: NonNegative = 1e-5,
    seed: Seed = None,
) -> Steps:
    """Weigh by a bell curve, move to the weighted mean, fit the bell's width, and repeat.

    Parameters
        X           n x d points.
        init        "random" for a random row, or a point.
        scale       The starting σ. By default a tenth of the data's radius, or half the way to the
                    tenth nearest point if that is more.
        min_weight  A run whose weights sum to less has not found a cluster. A Gaussian cluster of
                    m points weighs m / 2^(d/2), so many columns need many points.
        max_iter    The most moves to make.
        tol         Stop once the way still to go for centre and σ, judged by how fast their changes
                    are shrinking, is below tol times σ. 0 never stops early.
        seed        An integer or a NumPy generator, for the start.
        restarts    How many starts to try: 10, or 1 if a point is given. The densest end wins.

    Result
        center       μ.
        scale        σ, a distance. On a round Gaussian cluster it estimates the standard deviation.
        weights      w_i = exp(-d²_i / 2σ²).
        objective    G = Σ w_i / σ^(d/2), which no step lowers.
        log_density  log(Σ w_i / σ^d), by which runs are ranked; or -inf if the run is too light, or
                     σ has collapsed onto one point.
        outcome      Which of the two it is, in words.

    Phases: start, then reweigh, move and rescale in turn.
    Cost: O(nd) for each iteration. It finds a local maximum of G, near its start.
    Reference: Nasraoui and Krishnapuram (1996), A robust estimator based on density and scale
    optimization. As we recall it, they use another objective and scale rule. The factor 2 / d,
    the objective G, the start and the ranking are our choice.
    """
    d, floor = X.shape[1], FLOOR * radius(X)
    center = X[np.random.default_rng(seed).integers(len(X))] if isinstance(init, str) else init
    sigma = max(scale or first_scale(X, center), floor)
    yield Step("start", center=center, scale=sigma)
    w = bell_weights(X, center, sigma)
    yield Step("reweigh", weights=w, **scores(w, sigma, d, floor, min_weight))
    moved = 0.0
    for _ in range(max_iter):
        old_center, center = center, weighted_mean(X, w)
        yield Step("move", center=center)
        old_sigma, sigma = sigma, max(bell_width(X, w, center), floor)
        yield Step("rescale", scale=sigma)
        w = bell_weights(X, center, sigma)
        yield Step("reweigh", weights=w, **scores(w, sigma, d, floor, min_weight))
        earlier, moved = moved, max(math.dist(center, old_center), abs(sigma - old_sigma))
        if tol > 0 and little_is_left(moved, earlier, tol * sigma):
            return True
    return False


def bell_weights(X: Array, center: Array, sigma: float) -> Array:
    """w_i = exp(−d²_i / 2σ²)."""
    d2 = ((X - center) ** 2).sum(axis=1)
    return np.exp(-d2 / (2 * sigma**2))


def bell_width(X: Array, w: Array, center: Array) -> float:
    """σ² = (2 / d) Σ w_i d²_i / Σ w_i, for d columns. The 2 makes up for what the bell hides."""
    d2 = ((X - center) ** 2).sum(axis=1)
    return np.sqrt(2 / X.shape[1] * (w @ d2) / w.sum())


def radius(X: Array) -> float:
    """The median distance from the columns' medians, which no single point can inflate."""
    return robust_scale(distances_to(X, np.median(X, axis=0))) / GAUSSIAN_FACTOR


def first_scale(X: Array, center: Array) -> float:
    """Small enough to see one cluster, and large enough to see more than one point."""
    return max(radius(X) / 10, np.sort(distances_to(X, center))[:11][-1] / 2)


def scores(w: Array, sigma: float, d: int, floor: float, min_weight: float) -> dict:
    """G = Σ w_i / σ^(d/2), and the density Σ w_i / σ^d that ranks one run against another."""
    with np.errstate(divide="ignore", over="ignore"):
        log_weight, log_volume = np.log(w.sum()), d * np.log(sigma)  # σ^d itself may overflow
        is_cluster = w.sum() >= min_weight and sigma > floor
        return {
            "objective": np.exp(log_weight - log_volume / 2),
            "log_density": log_weight - log_volume if is_cluster else -np.inf,
            "outcome": "a cluster" if is_cluster else "no cluster: too little weight, or no width",
        }
