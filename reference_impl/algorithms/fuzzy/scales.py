"""Where the robust methods get their starts and their scales from."""

import numpy as np

from reference_impl.algorithms.fuzzy.cmeans import fuzzy_cmeans
from reference_impl.algorithms.geometry import spread, squared_distances
from reference_impl.algorithms.kmeans.starts import choose_centers
from reference_impl.algorithms.robust.scale import madn
from reference_impl.inputs import Array, Seed
from reference_impl.trace import Step, Steps, drain


def fuzzy_start(X: Array, k: int, m: float, init: str | Array, restarts: int, seed: Seed) -> Steps:
    """Start from the best of several fuzzy c-means fits, unless `init` asks for another start."""
    if not (isinstance(init, str) and init == "fcm"):
        return (yield from choose_centers(X, k, init, seed))
    centers = fuzzy_cmeans(X, k, m=m, restarts=restarts, seed=seed, budget_mb=0).centers
    yield Step("start", centers=centers)
    return centers


def pilot_distances(X: Array, k: int, m: float) -> Array:
    """d² after one rough fuzzy c-means fit, from which a default scale can be read.

    Its seed is fixed: restarts can be compared by their objectives only if they share a scale.
    """
    pilot = drain(fuzzy_cmeans.steps(X, k, m=m, tol=1e-3, seed=0))
    return squared_distances(X, pilot.centers)


def least_squared_scale(X: Array) -> float:
    """The floor under every estimated squared scale, so that it is safe to divide by."""
    return max((1e-6 * spread(X)) ** 2, 1e-140)


def median_and_margin(d2: Array, floor: float) -> tuple[Array, Array]:
    """T_c = median(d²_ic) and B_c = 4 MADN(d²_ic), over the points i nearest to centre c.

    A centre that is nearest to no point uses them all.
    """
    nearest = d2.argmin(axis=1)
    own = [column[nearest == c] if c in nearest else column for c, column in enumerate(d2.T)]
    T = np.array([np.median(values) for values in own])
    B = np.array([4 * madn(values) for values in own])
    return np.maximum(T, floor), np.maximum(B, floor)
