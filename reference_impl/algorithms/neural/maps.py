"""The self-organising map, with batch updates."""

import numpy as np

from reference_impl.algorithms.geometry import (
    nearest_center,
    squared_distances,
    within_sum_of_squares,
)
from reference_impl.algorithms.neural.validation import Shape, Width, one_center_for_each_unit
from reference_impl.inputs import Array, Centers, Count, Points, Seed
from reference_impl.trace import Step, Steps, traced

NO_PULL = 1e-100  # a total weight below this is too near underflow to divide by


@traced(check=one_center_for_each_unit, summary=("objective",))
def som(
    X: Points,
    shape: Shape,
    *,
    sigma: Width | None = None,
    final_sigma: Width = 0.5,
    epochs: Count = 30,
    init: Centers | None = None,
    seed: Seed = None,
) -> Steps:
    """k-means with its centres tied into a grid: each is pulled by its neighbours' points too.

    Parameters
        X            n x d points.
        shape        The grid's (rows, columns), or the length of a chain. At most 2,500 units.
        sigma        The neighbourhood's first width, in grid steps: half the longer side.
        final_sigma  Its last width. It changes by the same factor in every epoch.
        epochs       How many updates to make. All are made: there is no test of convergence.
        init         A starting centre for each unit, row by row; otherwise random points.
        seed         An integer or a NumPy generator, for the start.

    Result
        labels     Each point's winner, the unit with the nearest centre, numbered row by row.
                   A unit may win no points.
        centers    Each unit's centre, or prototype.
        objective  J, as in k-means. It may rise, since the map also keeps neighbours together.

    Phases: start, epoch.
    Cost: O(nkd + k²) for each epoch, with k units.
    Reference: Kohonen (1982), Self-organized formation of topologically correct feature maps.
    """
    grid = grid_places(shape)
    centers = random_points(X, len(grid), seed) if init is None else init
    labels = nearest_center(X, centers)
    J = within_sum_of_squares(X, labels, centers)
    yield Step("start", centers=centers, labels=labels, objective=J)
    for width in np.geomspace(sigma or max(shape) / 2, final_sigma, epochs):
        h = neighborhood(grid, width)
        centers = shared_means(X, labels, h, centers)
        labels = nearest_center(X, centers)
        J = within_sum_of_squares(X, labels, centers)
        yield Step(
            "epoch", rule=shared_means, sigma=width, centers=centers, labels=labels, objective=J
        )


def grid_places(shape: tuple[int, int]) -> Array:
    """g_c: each unit's row and column."""
    return np.indices(shape).reshape(2, -1).T


def random_points(X: Array, k: int, seed: Seed) -> Array:
    return X[np.random.default_rng(seed).choice(len(X), k, replace=k > len(X))]


def neighborhood(grid: Array, sigma: float) -> Array:
    """h_ce = exp(−‖g_c − g_e‖² / 2σ²): how much a point that unit e wins counts for unit c."""
    return np.exp(-squared_distances(grid, grid) / (2 * sigma**2))


def shared_means(X: Array, labels: Array, h: Array, centers: Array) -> Array:
    """μ_c = Σ_i h_c,c(i) x_i / Σ_i h_c,c(i). A unit that nothing pulls stays where it is."""
    weights = h[:, labels]  # k x n: how much each point counts for each unit
    totals = weights.sum(axis=1, keepdims=True)
    return np.where(totals > NO_PULL, weights @ X / np.maximum(totals, NO_PULL), centers)


def share_in_order(X: Array, centers: Array, shape: tuple[int, int]) -> float:
    """The share of the points whose two nearest units touch on the grid, if only at a corner."""
    nearest_two = np.argsort(squared_distances(X, centers), axis=1, kind="stable")[:, :2]
    steps_apart = np.ptp(grid_places(shape)[nearest_two], axis=1).max(axis=1)
    return float(np.mean(steps_apart <= 1))
